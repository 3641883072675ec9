//! Folders without a project file.

use super::*;

#[test]
fn a_flat_folder_needs_no_configuration() {
    let project = gauge_in(".")
        .with("test_mocked.c", test_file("gauge.h adc.h Mockadc.h", WITH_MOCK))
        .with("real_test.c", test_file("gauge.h adc.h", WITH_REAL))
        .with("test_mocked_Runner.c", "#error left by another tool\n");
    test(&project, "").succeeds().says("TESTED: 2  PASSED: 2");
    project.write("test_mocked.c", test_file("gauge.h Mockadc.h", "adc_read_ExpectAndReturn(5);"));
    test(&project, "test_mocked").exits_with(1).says("Called fewer times").says("TESTED: 1");
}

#[test]
fn leaving_tear_down_early_does_not_skip_verification() {
    for leave in ["TEST_PASS();", "MOCK_EXPECT(adc_read, MOCK_END_TEST()); adc_read();"] {
        let file = test_file("Mockadc.h Mockgauge.h", "MOCK_EXPECT(gauge_read);");
        let project =
            gauge_in("src").with("test/test_a.c", format!("{file}void tearDown(void) {{ {leave} }}\n"));
        test(&project, "--syntax=fluent").exits_with(1).says("Called fewer times").says("FAILED: 1");
    }
}

#[test]
fn the_usual_folders_are_searched_and_cmock_yml_is_read() {
    let project = gauge_in("src/my sensors")
        .with("cmock.yml", ":cmock: {:mock_prefix: mock_, :syntax: :fluent}")
        .with("tests/test_helpers.h", "int test_ten(void);\n")
        .with("tests/test_helpers.c", "int test_ten(void) { return 10; }\n")
        .with(
            "tests/unit/TestGauge.c",
            test_file(
                "gauge.h mock_adc.h test_helpers.h",
                "MOCK_EXPECT(adc_read, MOCK_RETURNS(5)); TEST_ASSERT_EQUAL_INT(test_ten(), gauge_read());",
            ),
        );
    for arguments in ["", "tests/unit", "./tests/unit/TestGauge.c"] {
        test(&project, arguments).succeeds().says("TESTED: 1  PASSED: 1");
    }
}

#[test]
fn a_test_elsewhere_gets_the_sources_around_it_and_no_strangers() {
    let project = gauge_in("fw/src")
        .with("fw/test/test_a.c", test_file("gauge.h adc.h util.h", WITH_REAL))
        .with("fw/test/util.h", "")
        .with("fw/src/other/util.h", "")
        .with("fw/src/other/util.c", "#error\n");
    for arguments in ["fw", "fw/test", "fw/test/test_a.c"] {
        test(&project, arguments).succeeds().says("TESTED: 1  PASSED: 1");
    }
}

#[test]
fn finding_nothing_is_no_pass() {
    let project = gauge_in(".");
    test(&project, "").exits_with(1).says("found no test files");
    project.write("test_gauge.c", test_file("", ""));
    test(&project, "test_gage.c").exits_with(1).says("did you mean `test_gauge.c`");
    test(&project, "-f nothing").exits_with(1).says("selects no test");
}

#[test]
fn mock_all_mocks_what_the_sources_reach_and_nothing_that_is_linked() {
    let project = gauge_in(".")
        .with("gauge.h", "#include \"board.h\"\nint gauge_read(void);\n")
        .with("board.h", "#include \"led.h\"\n#ifdef ON_TARGET\n#include \"registers.h\"\n#endif\nint in_test(void);\nvoid board_reset(void);\n")
        .with("registers.h", "#error not for the host\nvoid registers_init(void);\n")
        .with("led.h", "void led_on(void);\n")
        .with("test_all.c", test_file("gauge.h MockAll.h", &format!("{WITH_MOCK} board_reset_Expect(); board_reset();")) + "int in_test(void) { return 1; }\n")
        .with("test_real.c", test_file("gauge.h adc.h MockAll.h", WITH_REAL))
        .with("test_unmet.c", test_file("gauge.h MockAll.h", "led_on_Expect();"));
    test(&project, "").exits_with(1).says("PASSED: 2  FAILED: 1").says("led_on");

    project.write("All.h", "void all_stop(void);\n");
    project.write("test_all.c", test_file("MockAll.h", "all_stop_Expect(); all_stop();"));
    test(&project, "test_all.c").succeeds();
}

#[test]
fn only_active_tests_and_includes_count() {
    let text = format!(
        "#include \"unity.h\"\n#include \"gauge.h\"\n#ifdef REAL\n#include \"adc.h\"\nvoid test_real(void) {{ {WITH_REAL} }}\n#else\n#include \"Mockadc.h\"\nvoid test_mocked(void) {{ {WITH_MOCK} }}\n#endif\n"
    );
    let project = gauge_in(".").with("test_gauge.c", text);
    test(&project, "--raw").succeeds().says("test_gauge.c:8:test_mocked:PASS").does_not_say("test_real");
    test(&project, "--raw -DREAL")
        .succeeds()
        .says("test_gauge.c:5:test_real:PASS")
        .does_not_say("test_mocked");
}

#[test]
fn a_mock_under_a_condition_may_be_named_from_the_current_folder() {
    let text = test_file("./Mockadc.h", "adc_read_ExpectAndReturn(5);");
    let project = gauge_in(".").with("test_a.c", format!("#ifndef SKIP\n{text}#endif\n"));
    test(&project, "").exits_with(1).says("Called fewer times");
}

#[test]
fn tests_that_a_header_brings_or_renames_are_found() {
    let header = "#define CASE(name) void test_##name(void)\n#define NAMED test_named\n";
    let project = Project::new().with("cases.h", header);
    for hidden in ["CASE(made) { TEST_FAIL(); }", "void NAMED(void) { TEST_FAIL(); }"] {
        project.write("test_a.c", test_file("cases.h", "") + hidden);
        test(&project, "").exits_with(1).says("PASSED: 1  FAILED: 1");
    }
}

#[test]
fn a_build_root_among_the_users_files_is_refused() {
    let project =
        Project::new().with("test/mocks/test_a/mine.h", "").with("test/test_a.c", test_file("", ""));
    for root in [".", "test/..", project.root().to_str().unwrap()] {
        project.host(["test", "--build-root", root]).exits_with(1).says("another build root");
        assert!(project.has("test/mocks/test_a/mine.h"));
    }
}

#[test]
fn a_vendored_checkout_in_the_build_root_is_left_alone() {
    let project = Project::new().with("vendor/cmock-host/Cargo.toml", "").with("test_a.c", test_file("", ""));
    test(&project, "--build-root .").succeeds();
    assert!(project.has("vendor/cmock-host/Cargo.toml"));
}

#[test]
fn an_inline_function_beside_its_user_is_mocked() {
    let header = "#ifndef ADC_H\n#define ADC_H\nstatic inline int adc_read(void) { return 1; }\n#endif\n";
    let project = gauge_in(".")
        .with("adc.h", header)
        .with("test_gauge.c", test_file("gauge.h adc.h Mockadc.h", WITH_MOCK));
    test(&project, "--treat_inlines=include").succeeds();
}

#[test]
fn expectations_are_checked_before_compiling() {
    let project =
        gauge_in(".").with("test_gauge.c", test_file("Mockadc.h", "MOCK_EXPECT(adc_reed, MOCK_RETURNS(1));"));
    test(&project, "--syntax=fluent")
        .exits_with(1)
        .says("test_gauge.c:3:")
        .says("adc_read")
        .says("compiled 0");
}

#[test]
fn exceptions_bring_their_library() {
    let statements = "adc_read_ExpectAndThrow(3); gauge_read();";
    let project = gauge_in(".").with("test_gauge.c", test_file("gauge.h Mockadc.h", statements));
    test(&project, "--plugins cexception").exits_with(1).says("Unhandled Exception!");
}

#[test]
fn a_file_that_cannot_be_built_stops_no_other() {
    let project = gauge_in(".")
        .with("test_compile.c", test_file("", "undeclared = 1;"))
        .with("test_good.c", test_file("", ""))
        .with("test_link.c", test_file("gauge.h", WITH_REAL))
        .with("test_mock.c", test_file("Mockadcc.h", ""))
        .with("test_source.c", test_file("", "") + "TEST_SOURCE_FILE(\"absent.c\")\n");
    test(&project, "")
        .exits_with(1)
        .says("cannot compile test_compile.c")
        .says("cannot link test_link.c")
        .says("cannot find adcc.h")
        .says("cannot find the source absent.c")
        .says("PASSED: 1  FAILED: 0  IGNORED: 0  FILES WITH ERRORS: 4");
}

#[test]
fn missing_tools_get_a_plain_message() {
    let project = Project::new().with("test_a.c", test_file("", ""));
    test_with(&project, &[("CC", "no-such-cc -m32")], "")
        .exits_with(1)
        .says("cannot find the C compiler `no-such-cc`");
    test_with(&project, &[("UNITY_DIR", "absent")], "").exits_with(1).says("UNITY_DIR").says("unity.c");
}

#[test]
fn odd_paths_and_flags_reach_the_compiler_as_text() {
    let statements = "TEST_ASSERT_EQUAL_STRING(\"a; $(b) `c`\", TEXT); TEST_FAIL();";
    let project = Project::new().with("test/é $x #1/test_ü;a.c", test_file("", statements));
    test_with(&project, &[("CFLAGS", "'-DTEXT=\"a; $(b) `c`\"'")], "")
        .exits_with(1)
        .says("test/é $x #1/test_ü;a.c:2:test_it:FAIL\n");
    test_with(&project, &[("CFLAGS", "'-DTEXT=\"a; $(b) `c`\"'")], "").exits_with(1).says("compiled 0");
}

#[test]
fn a_test_that_is_named_like_a_runner_runs() {
    let project = Project::new().with("test_task.c", test_file("", ""));
    project.host(["runner", "test_task.c"]).succeeds();
    test(&project, "").succeeds().says("TESTED: 1 ");
    project.write(
        "test_task_Runner.c",
        "#include \"unity.h\"\nvoid setUp(void) {}\nint main(void) { return 0; }\n",
    );
    test(&project, "").succeeds().says("TESTED: 1 ");
    project.write("test_task_Runner.c", test_file("", "TEST_FAIL();"));
    test(&project, "").exits_with(1).says("PASSED: 1  FAILED: 1");
}

#[test]
fn a_test_with_a_header_of_its_own_runs_and_a_helper_does_not() {
    let project = Project::new()
        .with("test_a.c", test_file("test_help.h", "test_help();"))
        .with("test_help.h", "void test_help(void);\n")
        .with("test_help.c", "#include \"unity.h\"\nvoid test_help(void) { TEST_ASSERT(1); }\n")
        .with("cases.h", "#define CASE(name) void test_##name(void)\n");
    for (header, head) in [
        ("", "#define MADE(name) void test_##name(void)\nMADE(b)"),
        ("#define MADE(name) void test_##name(void)\n", "MADE(b)"),
        ("#include \"cases.h\"\n", "CASE(b)"),
        ("void test_b(void);\n", "void test_b(void)"),
    ] {
        project.write("test_b.h", header);
        project.write(
            "test_b.c",
            format!("#include \"unity.h\"\n#include \"test_b.h\"\n{head} {{ TEST_FAIL(); }}\n"),
        );
        test(&project, "").exits_with(1).says("TESTED: 2  PASSED: 1  FAILED: 1");
    }
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine takes no UTF-8 in names")]
fn a_name_may_hold_any_letter() {
    let project = Project::new();
    for more in [
        "#ifndef SKIP\nvoid test_größe(void) { TEST_FAIL(); }\n#endif\n",
        "void test_gr\\u00f6\\u00dfe(void) { TEST_FAIL(); }\n",
    ] {
        project.write("test_a.c", test_file("", "") + more);
        test(&project, "").exits_with(1).says("test_größe:FAIL").says("PASSED: 1  FAILED: 1");
    }
}

#[test]
fn tests_in_an_included_file_run_or_are_reported() {
    let cases = "void setUp(void) {}\n\n\n\nvoid test_far(void) { TEST_FAIL(); }\n";
    let project = Project::new()
        .with("test/cases.inc", format!("{cases}void test_last(void) {{}}\n"))
        .with("test/test_a.c", test_file("", "") + "#include \"cases.inc\"\nvoid test_after(void) {}\n");
    test(&project, "--raw")
        .exits_with(1)
        .says("test_far:FAIL")
        .says(":3:test_last:PASS")
        .says(":4:test_after:PASS")
        .does_not_say("does not run");

    project.write("test/cases.h", "void test_far(void) { TEST_FAIL(); }\n");
    project.write("src/mode.c", "void test_mode(void) {}\n");
    project.write("test/test_a.c", test_file("cases.h mode.c", ""));
    test(&project, "").exits_with(1).says("`test_far` is in an included file").does_not_say("test_mode");

    project.write("test/cases.inc", project.read("test/cases.h"));
    project.write("test/cases.h", "#include \"cases.inc\"\n");
    test(&project, "").exits_with(1).says("`test_far` is in an included file");

    project.write("project.yml", project_file(""));
    project.write("test/test_a.c", test_file("cases.inc", ""));
    test(&project, "").says("test_far:IGNORE: It is in an included file");
    project.host(["runner", "test/test_a.c", "runner.c"]).succeeds().says("test/cases.inc:1");
    project.write("test/test_a.c", test_file("cases.inc", "") + "void test_far(void);\n");
    test(&project, "").exits_with(1).says("test_far:FAIL").does_not_say("does not run");
}

#[test]
fn a_mock_that_was_made_beforehand_is_verified() {
    let sources = "TEST_SOURCE_FILE(\"Mockadc.c\")\nTEST_SOURCE_FILE(\"mock_clock.c\")\n";
    let project = gauge_in("src")
        .with("test/help.h", "#include \"Mockadc.h\"\n")
        .with("test/mock_clock.c", "int ticks;\n")
        .with("test/test_a.c", test_file("help.h", "adc_read_ExpectAndReturn(5);") + sources);
    project.host(["--mock_path=test", "src/adc.h"]).succeeds();
    test(&project, "").exits_with(1).says("Called fewer times");
    project.write("test/test_a.c", test_file("Mockadc.c", "adc_read_ExpectAndReturn(5);"));
    test_with(&project, &[("CFLAGS", "-Wall -Werror")], "").exits_with(1).says("Called fewer times");
}

#[test]
fn what_we_add_to_a_test_suits_any_flags() {
    let project = Project::new().with("test_a.c", format!("#ifndef SKIP\n{}#endif\n", test_file("", "")));
    for flags in ["-std=c89 -pedantic -Werror", "-std=c89 -pedantic-errors", "-Wunused-macros -Werror", "-P"]
    {
        test_with(&project, &[("CFLAGS", flags)], "").succeeds().says("PASSED: 1");
    }
    test_with(&project, &[("CC", "cc -P")], "").succeeds().says("PASSED: 1");
}

#[test]
fn a_main_of_the_tests_own_is_explained() {
    let main =
        "#ifndef TEST\nint main(void) { UNITY_BEGIN(); RUN_TEST(test_it); return UNITY_END(); }\n#endif\n";
    let project = Project::new().with("test_a.c", test_file("", "") + main);
    test(&project, "").exits_with(1).says("remove your own `main`");
    test(&project, "-DTEST").succeeds().says("PASSED: 1");
}
