//! No function or file that looks like a test is passed over in silence.

use super::*;

fn with_file(text: &str) -> Project {
    Project::new().with("test/test_a.c", format!("#include \"unity.h\"\n{text}\nvoid test_runs(void) {{}}\n"))
}

fn in_ceedling(project: Project) -> Project {
    project.with("src/none.h", "").with("project.yml", project_file(""))
}

const LOST: [(&str, &str); 10] = [
    ("latest_wins", "void latest_wins(void) { TEST_FAIL(); }"),
    ("tset_a", "void tset_a(void) { TEST_FAIL(); }"),
    ("Test_a", "void Test_a(void) {}"),
    ("test_a", "int test_a(void) { return test_a(); }"),
    ("setup", "void setup(void) {}"),
    ("Tear_Down", "void Tear_Down(void) {}"),
    ("adc_test", "static void check(void) { TEST_FAIL(); }\nvoid adc_test(void) { check(); }"),
    ("checks", "void checks(void);\n#include \"aids.h\"\nvoid checks(void) { CHECK(0); }"),
    ("expects", "#include \"Mockadc.h\"\nstatic void expects(void) { adc_start_Expect(); }"),
    ("test_more", "#include \"more.h\""),
];

#[test]
fn a_function_that_nothing_calls_is_an_error_or_under_ceedling_ignored() {
    for (name, text) in LOST {
        let project = with_file(text)
            .with("src/aids.h", "#define CHECK(x) TEST_ASSERT_TRUE(x)\n")
            .with("src/more.h", "void test_more(void) { TEST_FAIL(); }\n")
            .with("src/adc.h", "void adc_start(void);\n");
        test(&project, "").exits_with(1).says(&format!("`{name}` "));
        let outcome = test(&in_ceedling(project), "--raw --mock_prefix=Mock").succeeds();
        outcome.says(&format!(":{name}:IGNORE: It ")).says("2 Tests 0 Failures 1 Ignored");
    }
}

#[test]
fn a_static_test_runs_unless_it_is_a_helper() {
    let project = with_file(
        "static void test_helper(void) {}\nstatic void test_hidden(void) { test_helper(); TEST_FAIL(); }
        #ifdef BY_HAND\nint main(void) { RUN_TEST(test_hidden); }\n#endif",
    );
    test(&project, "").exits_with(1).says("test_hidden:FAIL").says("TESTED: 2 ");
    test(&in_ceedling(project), "").succeeds().says("test_hidden:IGNORE: It does not run, as it is `static`");
}

#[test]
fn a_test_that_is_set_aside_is_ignored() {
    let project = with_file("void xtest_a(void) { TEST_FAIL(); }\nvoid DISABLED_test_b(void) {}")
        .with("test/xtest_c.c", test_file("", "TEST_FAIL();"));
    test(&project, "").succeeds().says("test_a.c:2:xtest_a:IGNORE").says("PASSED: 1  FAILED: 0  IGNORED: 3");
}

#[test]
fn a_function_that_something_calls_is_left_alone() {
    let project = with_file(
        r#"#include "pump.h"
        void on_fault(void) { TEST_FAIL(); }
        void on_idle(void) { TEST_FAIL(); }
        static void on_done(int code) { TEST_ASSERT_EQUAL(0, code); }
        void (*handlers[])(int) = { on_done };
        __attribute__((constructor)) static void test_early(int count) { (void)count; }
        static void for_target(void) { TEST_FAIL(); }
        #ifdef ON_TARGET
        void test_on_target(void) { for_target(); }
        #endif"#,
    );
    let pump = "void on_fault(void);\n__attribute__((weak)) void on_idle(void) {}\nvoid pump(void) { on_fault(); on_idle(); }\n";
    let project = project.with("src/pump.h", "void pump(void);\n").with("src/pump.c", pump);
    test(&project, "").succeeds().says("TESTED: 1 ");
    test(&in_ceedling(project), "").succeeds().says("TESTED: 1 ");
}

#[test]
fn the_tests_are_those_that_the_compiler_sees() {
    let project = with_file(
        "#ifdef COMPILED\nvoid test_in(void) {}\n#else\nvoid test_out(void) { TEST_FAIL(); }\n#endif",
    );
    for preprocessor in ["none", "all"] {
        let sections = format!(
            ":project:\n  :use_test_preprocessor: :{preprocessor}\n:defines:\n  :test: [COMPILED]\n  :preprocess: [READ]"
        );
        project.write("project.yml", project_file(&sections));
        test(&project, "--raw").succeeds().says("test_in:PASS").does_not_say("test_out");
    }
}

#[test]
fn a_file_of_tests_with_another_name_is_reported() {
    let project = with_file("#include \"aids.h\"")
        .with("test/aids.h", "void should_be_idle(void);\n")
        .with("test/aids.c", "#include \"unity.h\"\nvoid should_be_idle(void) { TEST_FAIL(); }\n");
    test(&project, "").succeeds().says("TESTED: 1 ");
    project.write("test/adc/checks.c", test_file("", "TEST_FAIL();"));
    test(&project, "").exits_with(1).says("test/adc/checks.c is not named as a test file");
    test(&project, "test/test_a.c").succeeds();
    test(&project, "test/adc/checks.c").exits_with(1).says("test_it:FAIL");
    test(&in_ceedling(project), "").succeeds().says("checks.c:2:test_it:IGNORE");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_cpp_test_file_runs() {
    let text = "#include <string>\n#include \"unity.h\"\nextern \"C\" {\n#include \"gauge.h\"\n#include \"Mockadc.h\"\n}
        void test_reads() { adc_read_ExpectAndReturn(5); TEST_ASSERT_EQUAL_STRING(\"10\", std::to_string(gauge_read()).c_str()); }
        void test_forgets() { adc_read_ExpectAndReturn(5); }\n";
    let project = gauge_in("src")
        .with("test/test_a.cpp", text)
        .with("test/test_other.cpp", "#include <gtest/gtest.h>\n");
    let check = |project: &Project| {
        let outcome =
            test_with(project, &[("CFLAGS", "-std=c99 -Werror")], "--mock_prefix=Mock").exits_with(1);
        outcome.says("test_forgets:FAIL").says("PASSED: 1  FAILED: 1  IGNORED: 0\n");
    };
    check(&project);
    check(&in_ceedling(project));
}
