//! Ceedling's plugins: hooks, reports, dependencies, and those that cannot be run.

use super::*;

fn with_plugin(name: &str, more: &str) -> Project {
    gauge_in("src")
        .with("project.yml", project_file(&format!(":plugins: {{:enabled: [{name}]}}\n{more}")))
        .with("test/test_a.c", test_file("gauge.h Mockadc.h", WITH_MOCK))
}

#[cfg(unix)] // It needs `sh`; windows.rs has hooks for `cmd`.
#[test]
fn hooks_run_in_order_and_in_every_run() {
    let names = "pre_build pre_test_build pre_test pre_test_preprocess pre_mock_preprocess post_mock_generate \
        pre_runner_generate pre_link_execute post_test_fixture_execute post_test post_test_build post_build post_error";
    let hook =
        |name: &str| format!("  :{name}: {{:executable: echo, :arguments: [{name}, '${{1}}', '>> log']}}\n");
    let hooks: String = names.split_whitespace().map(hook).collect();
    let compiling = "  :post_compile_execute: [{:executable: echo, :arguments: [\"'${1}' >> sources\"]}]";
    let more = format!(":project: {{:use_test_preprocessor: :all}}\n:command_hooks:\n{hooks}{compiling}");
    let project = with_plugin("command_hooks", &more);
    let log = "pre_build \npre_test_build \npre_test test/test_a.c\npre_test_preprocess test/test_a.c\n\
        pre_mock_preprocess src/adc.h\npost_mock_generate src/adc.h\npre_runner_generate test/test_a.c\n\
        pre_link_execute build/test/out/test_a/test_a.out\npost_test_fixture_execute build/test/out/test_a/test_a.out\n\
        post_test test/test_a.c\npost_test_build \npost_build \n";
    for runs in 1..=2 {
        test(&project, "").succeeds();
        assert_eq!(project.read("log"), log.repeat(runs));
        assert_eq!(project.read("sources").matches("test/test_a.c\n").count(), runs);
    }
    project.write("src/gauge.c", "#error\n");
    test(&project, "").exits_with(1);
    assert!(project.read("log").ends_with("post_test_build \npost_error \n"));
}

#[cfg(unix)] // It needs `cp` and `grep`.
#[test]
fn a_hook_may_write_a_test_and_fail_the_run() {
    let writes = ":command_hooks: {:pre_build: {:executable: cp, :arguments: [new.in, 'test/test_$\\(b\\).c']}, \
        :post_test: {:executable: grep, :arguments: [-q, gauge, '${1}']}}";
    let project = with_plugin("command_hooks", writes).with("new.in", test_file("", ""));
    test(&project, "").exits_with(1).says("PASSED: 2").says("the hook `:post_test` failed").says("ERRORS: 1");
    test(&with_plugin("command_hooks", ":command_hooks: {:pre_built: {:executable: a}}"), "")
        .exits_with(1)
        .says("there is no hook `:pre_built`");
}

#[test]
fn no_green_report_outlives_a_red_run() {
    let reports =
        ":report_tests_log_factory: {:reports: [junit, json, cppunit, html], :junit: {:filename: j.xml}}";
    let project = with_plugin("report_tests_log_factory", reports);
    let files = ["j.xml", "tests_report.json", "cppunit_tests_report.xml", "tests_report.html"]
        .map(|name| format!("build/artifacts/test/{name}"));
    test(&project, "").succeeds();
    assert!(project.read(&files[1]).contains("\"passed\": 1"));

    project.write("test/test_a.c", test_file("", "TEST_FAIL_MESSAGE(\"a<b\");"));
    test(&project, "").exits_with(1);
    for (file, message) in files.iter().zip(["a&lt;b", "a<b", "<Message>a&lt;b", "\"message\">a&lt;b"]) {
        assert!(project.read(file).contains(message), "{file}");
    }
    test(&project, "absent").exits_with(1);
    assert!(!files.iter().any(|file| project.has(file)));
}

#[test]
fn a_plugin_that_cannot_be_run_is_named() {
    test(&with_plugin("gcov, beep, module_generator", ""), "").succeeds().does_not_say("WARNING");
    test(&with_plugin("house_rules", ""), "").succeeds().says("without the plugins: house_rules");
}

#[test]
fn a_project_with_the_fff_plugin_gets_fakes() {
    let project = Project::copy_of("tests/cases/clauses/ceedling_fff_plugin");
    test(&project, "").succeeds().says("PASSED: 1").does_not_say("WARNING");
    project.write("src/kettle.c", project.read("src/kettle.c").replace("80", "81"));
    test(&project, "").exits_with(1).says("Expected 80 Was 81");
}

#[test]
fn a_dependency_gives_its_headers_and_libraries_once_it_is_built() {
    let more = ":dependencies: {:deps: [{:name: crc, :paths: {:artifact: dep}, \
        :artifacts: {:includes: [inc/**], :static_libraries: [crc.o]}}]}";
    let project = with_plugin("dependencies", more)
        .with("dep/inc/crc.h", "int crc(void);\n")
        .with("dep/crc.c", "int crc(void) { return 7; }\n")
        .with("test/test_a.c", test_file("crc.h", "TEST_ASSERT_EQUAL_INT(7, crc());"));
    test(&project, "").exits_with(1).says("the dependency `crc` is not built");
    project.compile(["dep/crc.c", "-o", "dep/crc.o"]).succeeds();
    test(&project, "").succeeds();
}
