//! What only Windows can get wrong. Here every project is in a folder whose name has a space and an umlaut.

use crate::support::{HOST, Outcome, Project, run};

/// `gauge_read` doubles what `adc_read` gives.
fn gauge_in(folder: &str) -> Project {
    let test = "#include \"gauge.h\"\n#include \"Mockadc.h\"
        void test_it(void) { adc_read_ExpectAndReturn(5); TEST_ASSERT_EQUAL_INT(10, gauge_read()); }\n";
    let source =
        "#include \"gauge.h\"\n#include \"adc.h\"\nint gauge_read(void) { return FACTOR * adc_read(); }\n";
    Project::new()
        .with(format!("{folder}/src/adc.h"), "int adc_read(void);\n")
        .with(format!("{folder}/src/gauge.h"), "#define FACTOR 2\nint gauge_read(void);\n")
        .with(format!("{folder}/src/gauge.c"), source)
        .with(format!("{folder}/test/test_a.c"), test)
}

fn test_statements(statements: &str) -> Outcome {
    let test = format!(
        "#include <stdlib.h>\n#include \"unity.h\"\nint deep(int n) {{ return n ? deep(n + 1) + 1 : 0; }}
        void test_it(void) {{ {statements} }}\n"
    );
    Project::new().with("test_a.c", test).host(["test"])
}

#[test]
fn a_name_with_an_umlaut_reaches_the_compiler_and_comes_back() {
    let project = gauge_in("Gerät 1");
    let test = || project.host(["test", "--preprocess", "Gerät 1"]);
    test().succeeds().says("PASS  Gerät 1/test/test_a.c");
    test().succeeds().says("compiled 0, linked 0");
    project.write("Gerät 1/src/gauge.h", "#define FACTOR 3\nint gauge_read(void);\n");
    test().exits_with(1).says("Expected 10 Was 15");
    project.write("Gerät 1/src/gauge.h", "#error stop\n");
    test().exits_with(1).says("Gerät 1/src/gauge.h:1");
}

#[test]
fn a_partial_is_made_from_outside_a_folder_with_an_umlaut() {
    let test = "#include \"unity.h\"\n#include \"ceedling.h\"\n#include TEST_PARTIAL_PRIVATE_MODULE(sum)
        void test_it(void) { TEST_ASSERT_EQUAL_INT(4, twice(2)); }\n";
    let project = Project::new()
        .with("Gerät/src/sum.h", "int sum(int n);\n")
        .with("Gerät/src/sum.c", "#include \"sum.h\"\nstatic int twice(int n) { return 2 * n; }\nint sum(int n) { return twice(n); }\n")
        .with("Gerät/test/test_a.c", test);
    project.host(["test", "Gerät"]).succeeds();
    project.host(["test".as_ref(), project.path("Gerät").as_os_str()]).succeeds();
}

#[test]
fn wildcards_are_expanded() {
    let project = gauge_in(".");
    project.host([r"src\*.h"]).succeeds();
    assert!(project.has("mocks/Mockadc.c") && project.has("mocks/Mockgauge.c"));
}

#[test]
fn a_compiler_may_be_a_batch_file() {
    let project = gauge_in(".").with("tools/mycc.cmd", "@echo.>>runs.txt\r\n@gcc %*\r\n");
    let folders = format!("tools;{}", std::env::var("PATH").unwrap());
    run(project.command(HOST).env("PATH", folders).args(["test", "--cc", "mycc", "-j1"])).succeeds();
    assert!(project.has("runs.txt"));
}

#[test]
fn a_command_may_be_longer_than_windows_allows() {
    let libraries = vec![format!("'-Wl,--defsym={}=1'", "x".repeat(300)); 120].join(", ");
    let settings = format!(
        ":paths: {{:test: [test], :source: [src], :include: [src]}}\n:cmock: {{:mock_prefix: Mock}}
:flags: {{:test: {{:link: [{libraries}]}}}}\n"
    );
    gauge_in(".").with("project.yml", settings).host(["test"]).succeeds();
}

#[test]
fn a_crash_is_named() {
    test_statements("abort();").exits_with(1).says("Test crashed (abort(), or an exit with status 3)");
    test_statements("deep(1);").exits_with(1).says("Test crashed (stack overflow");
    test_statements("*(volatile int *)8 = 1;").exits_with(1).says("Test crashed (access violation");
}

#[test]
fn made_up_addresses_are_told_from_real_ones_wherever_the_program_is_loaded() {
    for (case, base) in [("low", "0x400000"), ("high", "0x140000000")] {
        let project = Project::copy_of(format!("tests/cases/verdicts/loaded_{case}"));
        let test = project.read("test.c");
        let (_, after_flags) = test.split_once('\n').unwrap();
        project.with("test.c", format!("// cflags: -Wl,--image-base={base}\n{after_flags}")).holds();
    }
}

#[test]
fn a_function_from_a_dll_does_not_run_in_place_of_its_mock() {
    let project = Project::new()
        .with(
            "src/system.h",
            "#ifndef API\n#define API __declspec(dllimport)\n#endif\nAPI unsigned long GetLogicalDrives(void);\n",
        )
        .with(
            "test/test_a.c",
            "#include \"drives.h\"\n#include \"Mocksystem.h\"\nvoid test_it(void) { MOCK_NEVER(GetLogicalDrives); drives(); }\n",
        )
        .with("src/drives.h", "void drives(void);\n")
        .with("src/drives.c", "#include \"system.h\"\nvoid drives(void) { GetLogicalDrives(); }\n");
    project
        .host(["test", "--syntax=fluent"])
        .exits_with(1)
        .says("`GetLogicalDrives` is declared `dllimport`");
    project.host(["test", "--syntax=fluent", "-DAPI="]).exits_with(1).says("test_it:FAIL");
}

#[test]
fn hooks_run_in_cmd() {
    let hooks = r#":paths: {:test: [test], :source: [src], :include: [src]}
:cmock: {:mock_prefix: Mock}
:plugins: {:enabled: [command_hooks]}
:command_hooks:
  :pre_build: {:executable: tools/start.cmd, :arguments: ['%OS%']}
  :pre_test: {:executable: copy, :arguments: ['${1}', plain.txt]}
  :post_test: {:executable: type, :arguments: ['"${1}"', '> quoted.txt']}
"#;
    let project =
        gauge_in(".").with("project.yml", hooks).with("tools/start.cmd", "@echo %1> started.txt\r\n");
    std::fs::rename(project.path("test/test_a.c"), project.path("test/test_a b.c")).unwrap();
    project.host(["test"]).succeeds();
    assert_eq!(project.read("started.txt").trim(), "Windows_NT");
    assert!(project.read("plain.txt").contains("test_it") && project.read("quoted.txt").contains("test_it"));
    project.write("tools/start.cmd", "@exit 1\r\n");
    project.host(["test"]).exits_with(1).says("the hook `:pre_build` failed");
}

/// It holds for the gcc that runs under Wine.
#[test]
fn what_the_compiler_cannot_do_is_said() {
    let project = gauge_in(".");
    project.host(["test", "--coverage"]).exits_with(1).says("coverage needs gcc 9 or later");
    project.host(["test", "--sanitize"]).exits_with(1).says("gcc for Windows has none");
}

#[test]
fn a_function_of_a_system_header_reaches_its_mock() {
    let source = "#include <stdio.h>\nint tidy(void) { return remove(\"precious\"); }\n";
    let test = "#include \"tidy.h\"\n#include \"Mockstdio.h\"
        void test_it(void) { MOCK_EXPECT(remove, MOCK_RETURNS(1)); TEST_ASSERT_EQUAL(1, tidy()); }
        void test_never(void) { MOCK_NEVER(remove); tidy(); }\n";
    let project = Project::new()
        .with("src/tidy.h", "int tidy(void);\n")
        .with("src/tidy.c", source)
        .with("test/test_a.c", test)
        .with("precious", "");
    for level in ["-O0", "-O2"] {
        let outcome = run(project.command(HOST).env("CFLAGS", level).args(["test", "--syntax=fluent"]));
        outcome.exits_with(1).says("test_never:FAIL").says("PASSED: 1  FAILED: 1");
    }
    assert!(project.has("precious"));

    // MinGW defines this one inline. It is refused or mocked, and never runs for real.
    project.write("src/tidy.c", "#include <time.h>\nint tidy(void) { return (int)time(0); }\n");
    project.write(
        "test/test_a.c",
        "#include \"tidy.h\"\n#include \"Mocktime.h\"\nvoid test_it(void) { MOCK_NEVER(time); tidy(); }\n",
    );
    project.host(["test", "--syntax=fluent"]).exits_with(1).says("time");
}

#[test]
fn a_weak_function_links_and_gives_way() {
    let project = gauge_in(".")
        .with(
            "src/adc.c",
            "__attribute__((weak)) int offset = 1;\n__attribute__((weak)) int adc_read(void) { return 2; }\n",
        )
        .with(
            "test/test_b.c",
            "#include \"unity.h\"\n#include \"gauge.h\"\n#include \"adc.h\"\nextern int offset;
            void test_real(void) { TEST_ASSERT_EQUAL(5, gauge_read() + offset); }\n",
        );
    project.write("test/test_a.c", project.read("test/test_a.c") + "TEST_SOURCE_FILE(\"adc.c\")\n");
    project.host(["test"]).succeeds().says("PASSED: 2");
}

#[test]
fn a_timeout_ends_what_the_test_has_started() {
    let test = r#"#include <process.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include "unity.h"
        void test_hangs(void) {
            if (!getenv("IS_CHILD")) { _putenv("IS_CHILD=1"); _spawnl(_P_WAIT, _pgmptr, "child", NULL); }
            else if (fopen("held", "w")) { for (;;) {} }
        }"#;
    let project = Project::new().with("test_a.c", test);
    // On a crowded machine the time may run out before the child has started.
    let has_started = |limit: &&str| {
        project.host(["test", "--timeout", limit]).exits_with(1).says("timed out");
        project.has("held")
    };
    assert!(["5", "20", "80"].iter().any(has_started));
    // Windows refuses this for as long as a program has the file open.
    crate::support::eventually("the child ends", || std::fs::remove_file(project.path("held")).is_ok());
}
