//! Projects for Ceedling 0.31.

use super::*;

fn old_project(more: &str) -> String {
    format!(":project:\n  :use_test_preprocessor: TRUE\n{more}\n")
}

const PATHS: &str = ":paths: {:test: [test], :source: [src]}";

#[test]
fn every_folder_holds_headers_and_sources() {
    let paths = ":paths: {:test: [+:test/**, -:test/support], :source: [src/g*.c], :include: [src], :support: [test/support]}";
    let project = gauge_in("src")
        .with("project.yml", old_project(&format!("{paths}\n:unity: {{:defines: [UNITY_INCLUDE_CONFIG_H]}}")))
        .with("test/unity_config.h", "")
        .with("test/support/rig.c", "#error nothing includes its header\n")
        .with("test/test_a.c", test_file("gauge.h", WITH_REAL) + "TEST_FILE(\"adc.c\")\n");
    test(&project, "").succeeds().says("PASSED: 1").does_not_say("WARNING");
}

#[test]
fn old_keys_in_a_newer_project_do_not_make_it_old() {
    let keys = ":project: {:use_auxiliary_dependencies: TRUE, :ceedling_version: 0.31.1";
    let paths = ":paths: {:test: [test], :support: [support]}";
    let project = Project::new()
        .with("project.yml", format!("{keys}}}\n{paths}"))
        .with("support/rig.c", "#error always linked\n")
        .with("test/test_a.c", test_file("", ""));
    test(&project, "").succeeds();
    project.write("project.yml", format!("{keys}, :use_test_preprocessor: :all}}\n{paths}"));
    test(&project, "").exits_with(1).says("always linked");
}

#[test]
fn defines_go_by_test_and_flags_by_file() {
    let more = r#"
:import: [more.yml]
:defines:
  :use_test_definition: TRUE
  :test: [LEVEL=1, 'TEXT="\"a b\""']
  :test_preprocess: [UNUSED]
  :test_b: [LEVEL=2]
:flags: {:test: {:compile: {'*': [-DOWN=1], :own: [-DOWN=2], 'test_[b]': [-DOWN=3]}}}
"#;
    let a = r#"TEST_ASSERT_EQUAL_INT(11121, TEST_A * 10000 + IMPORTED * 1000 + LEVEL * 100 + own() * 10 + OWN);
        TEST_ASSERT_EQUAL_STRING("a b", TEXT);"#;
    let project = Project::new()
        .with("project.yml", old_project(&format!("{PATHS}{more}")))
        .with("more.yml", ":defines: {:test: [IMPORTED]}")
        .with("src/own.h", "int own(void);\n")
        .with("src/own.c", "int own(void) { return OWN; }\n")
        .with(
            "test/test_a.c",
            test_file("own.h", a) + "#ifdef LEVEL\nvoid test_seen(void) { TEST_FAIL(); }\n#endif\n",
        )
        .with(
            "test/test_b.c",
            test_file("", "TEST_ASSERT_EQUAL_INT(23, LEVEL * 10 + OWN);") + "#ifdef TEXT\n#error\n#endif\n",
        );
    test(&project, "").exits_with(1).says("test_seen:FAIL").says("PASSED: 2  FAILED: 1");
}

#[test]
fn exceptions_deep_links_and_reports_have_their_old_switches() {
    let switches =
        "  :use_exceptions: TRUE\n  :use_deep_dependencies: TRUE\n  :auto_link_deep_dependencies: TRUE";
    let throws = "adc_read_ExpectAndThrow(3); gauge_read();";
    let project = gauge_in("src")
        .with(
            "project.yml",
            old_project(&format!("{switches}\n{PATHS}\n:plugins: {{:enabled: [junit_tests_report]}}")),
        )
        .with("test/test_deep.c", test_file("gauge.h", WITH_REAL))
        .with("test/test_throws.c", test_file("gauge.h Mockadc.h", throws));
    test(&project, "").exits_with(1).says("Unhandled Exception").says("PASSED: 1  FAILED: 1");
    assert!(project.read("build/artifacts/test/report.xml").contains("failures=\"1\""));
}

#[cfg(unix)] // It needs `false`.
#[test]
fn a_hook_among_the_tools_runs_or_is_an_error() {
    let hooked = format!(
        "{PATHS}\n:plugins: {{:enabled: [command_hooks]}}\n:tools: {{:pre_build: {{:executable: 'false'}}}}"
    );
    let project = gauge_in("src").with("project.yml", &hooked).with("test/test_a.c", test_file("", ""));
    test(&project, "").exits_with(1).says("the hook `:pre_build` failed");
    project.write("project.yml", hooked + "\n:project: {:ceedling_version: 1.0.1}");
    test(&project, "").exits_with(1).says("no section `:command_hooks:`");
}
