//! `cmock-host runner`: each runner is generated, compiled and run.

use crate::support::{Outcome, Project, runtime_folder};
use cmock_host::base::source::Source;
use cmock_host::c::CFile;
use cmock_host::runner::{Drive, Runner, RunnerOptions, TestPlace, selection_arguments};
use cmock_host::test_file::TestFile;

const PARAMETERISED: &str = "-DUNITY_SUPPORT_TEST_CASES";

const DRIVE: Drive<'_> = Drive {
    is_hosted: true,
    sends_progress: true,
    reports_crashes: true,
    shares_driver: false,
    traces: false,
    test: TestPlace::Apart,
    has_default_fixtures: true,
};

const THREE_TESTS: &str =
    "void test_one(void) {}\nvoid test_two(void) {}\nvoid test_one_more(void) { TEST_FAIL(); }";

/// A project whose `test_a.c` has this text from its second line on.
fn project(text: &str) -> Project {
    Project::new().with("test_a.c", format!("#include \"unity.h\"\n{text}\n"))
}

/// Generates the runner with `flags`, and builds it with further sources and compiler flags.
#[track_caller]
fn run(project: &Project, flags: &[&str], more: &[&str]) -> Outcome {
    project.host([&["runner", "test_a.c"], flags].concat()).succeeds();
    project.build_and_run([more, &["test_a.c", "test_a_Runner.c"]].concat())
}

/// The names of the tests that ran, in order.
fn ran(outcome: &Outcome) -> String {
    let results =
        outcome.stdout.lines().filter(|line| line.starts_with("test_a.c:") && !line.contains(":INFO"));
    results.filter_map(|line| line.split(':').nth(2)).collect::<Vec<_>>().join(" ")
}

#[test]
fn reports_each_test_and_exits_with_the_number_of_failures() {
    let project = project(
        "void test_passes(void) {}\nvoid spec_fails() {\n TEST_ASSERT_EQUAL(1, 0); }
        void should_wait(void) { TEST_IGNORE_MESSAGE(\"later\"); } void testing(void) { TEST_FAIL(); }",
    );
    let outcome = run(&project, &[], &["-std=c89", "-pedantic", "-Wno-long-long"]).exits_with(2);
    assert_eq!(
        outcome.stdout.replace('\r', ""),
        "test_a.c:2:test_passes:PASS\ntest_a.c:4:spec_fails:FAIL: Expected 1 Was 0\n\
         test_a.c:5:should_wait:IGNORE: later\ntest_a.c:5:testing:FAIL\n\n\
         -----------------------\n4 Tests 2 Failures 1 Ignored \nFAIL\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine takes no UTF-8 in names")]
fn verifies_a_mock_whose_name_is_no_plain_word() {
    let project = project("#include \"Mockcol·lect-2.h\"\nvoid test_unmet(void) { gather_Expect(); }")
        .with("col·lect-2.h", "void gather(void);");
    project.host(["--mock_path=.", "col·lect-2.h"]).succeeds();
    run(&project, &[], &["Mockcol·lect-2.c"]).exits_with(1).says("Called fewer times than expected");
}

#[test]
fn fixtures_surround_the_tests() {
    let project = project(
        r#"static int count;
        void suiteSetUp(void) { printf("<suite>"); }
        int suiteTearDown(int failures) { printf("</suite>"); return 40 + failures; }
        void setUp(void) { printf("<up>"); TEST_ASSERT(++count != 2); }
        void tearDown(void) { printf("<down>"); }
        void test_a(void) { printf("<a>"); }
        void test_b(void) { printf("<b>"); }
        void test_c(void) { resetTest(); printf("<c>"); }"#,
    );
    let outcome = run(&project, &[], &[]).exits_with(41).does_not_say("<b>");
    outcome.says("<suite><up><a><down>").says("FALSE<down>").says("<up><down><up><c><down>").says("</suite>");
}

#[test]
fn mocks_are_verified_and_reset_around_each_test() {
    let project = project(
        "#include \"hal/mock_pump-2.h\"
        void test_missed(void) { on_Expect(); }
        void test_starts_afresh(void) { on_Expect(); off_Expect(); on(); off(); }
        void test_order(void) { on_Expect(); off_Expect(); off(); on(); }
        void test_verifies_midway(void) { on_Expect(); verifyTest(); on(); }",
    )
    .with("pump-2.h", "void on(void); void off(void);\n")
    .with("hal/pump-2.h", "void on(void); void off(void);\n")
    .with("cmock.yml", ":cmock:\n  :mock_prefix: mock_\n  :subdir: hal\n  :enforce_strict_ordering: true\n");
    project.host(["-ocmock.yml", "pump-2.h"]).succeeds();
    run(&project, &["cmock.yml"], &["mocks/hal/mock_pump-2.c"])
        .exits_with(3)
        .says("test_missed:FAIL")
        .says("Function on:Called fewer times")
        .says("test_starts_afresh:PASS")
        .says("test_order:FAIL")
        .says("Function off:Called earlier")
        .says("test_verifies_midway:FAIL");
}

#[cfg(target_os = "linux")] // It needs the weak references of ELF.
#[test]
fn a_mock_behind_a_helper_is_verified_if_it_is_linked() {
    let project =
        project("#include \"help.h\"\nvoid test_unmet(void) { on_Expect(); }\nvoid test_next(void) {}")
            .with("help.h", "#include \"more.h\"\n#ifdef OFF\n#include \"MockAbsent.h\"\n#endif\n")
            .with("more.h", "#include \"MockPump.h\"\n")
            .with("Pump.h", "void on(void);\n");
    project.host(["Pump.h"]).succeeds();
    run(&project, &[], &["mocks/MockPump.c"]).exits_with(1).says("test_unmet:FAIL").says("test_next:PASS");

    project.write("test_a.c", "#include \"unity.h\"\nvoid arm(void);\nvoid test_unmet(void) { arm(); }\n");
    project.write("arm.c", "#include \"MockPump.h\"\nvoid arm(void);\nvoid arm(void) { on_Expect(); }\n");
    run(&project, &["--possible-mock", "MockPump.h"], &["arm.c", "mocks/MockPump.c"]).exits_with(1);
}

#[test]
fn an_uncaught_exception_fails_its_test() {
    let project = project(
        "#include \"CException.h\"\nstatic int throws_late;
        void tearDown(void) { if (throws_late) { Throw(2); } }
        void test_throws(void) { Throw(1); }\nvoid test_calm(void) {}\nvoid test_late(void) { throws_late = 1; }",
    );
    for flag in ["-cexception", "--plugins=cexception"] {
        run(&project, &[flag], &[])
            .exits_with(2)
            .says("test_a.c:5:test_throws:FAIL: Expected 0x5A5A5A5A Was 0x00000001")
            .says("Unhandled Exception!")
            .says("test_calm:PASS")
            .says("test_late:FAIL: Expected 0x5A5A5A5A Was 0x00000002");
    }
}

#[test]
fn a_file_without_tests_says_so() {
    run(&project(""), &[], &[])
        .succeeds()
        .says(":test_empty_warning:IGNORE")
        .says("1 Tests 0 Failures 1 Ignored");
}

#[test]
fn each_case_of_a_parameterised_test_runs() {
    let project = project(
        r#"#ifndef TEST_MATRIX
#undef TEST_CASE
#undef TEST_RANGE
#define TEST_CASE(...)
#define TEST_RANGE(...)
#define TEST_MATRIX(...)
#endif
TEST_CASE(3, "a,b")
TEST_MATRIX([1, 2], ["x", "\\"])
void test_length(int length, const char *text)
{
    TEST_ASSERT_EQUAL_CHAR('\0', text[length < 3 ? 1 : 3]);
    TEST_ASSERT_NOT_EQUAL(2, length);
}

TEST_RANGE([1, 3, 2], <0, 1, 0.5>)
void test_sum(int whole, double part)
{
    TEST_ASSERT_TRUE(whole + part < 3.5);
}"#,
    );
    let outcome = run(&project, &["--use_param_tests=1"], &[PARAMETERISED]).exits_with(3);
    assert_eq!(
        ran(&outcome),
        r#"test_length(3, "a,b") test_length(1, "x") test_length(1, "\\") test_length(2, "x") test_length(2, "\\") "#
            .to_owned()
            + "test_sum(1, 0.0) test_sum(1, 0.5) test_sum(3, 0.0) test_sum(3, 0.5)"
    );
    outcome.says("test_sum(3, 0.5):FAIL");
    project.host(["runner", "test_a.c"]).fails().says("test_a.c:11").says(":use_param_tests: true");
}

#[test]
fn a_test_with_parameters_and_no_case_is_ignored_aloud() {
    let project = project("void test_bare(int level) { TEST_ASSERT(level); }");
    project.host(["runner", "test_a.c"]).succeeds().says("WARNING").says("test_a.c:2");
    run(&project, &[], &[]).says("test_bare:IGNORE");
}

#[test]
fn many_failures_never_give_the_status_of_none() {
    let project = project(
        "#undef TEST_RANGE\n#define TEST_RANGE(...)\nTEST_RANGE([1, 256, 1])\nvoid test_n(int n) { TEST_ASSERT(!n); }",
    );
    run(&project, &["--use_param_tests=1"], &[]).exits_with(255).says("256 Failures");
}

#[test]
fn names_and_code_come_from_the_configuration() {
    let options = "
:unity:
  :test_prefix: check|test
  :setup_name: test_prepare
  :teardown_name: clean
  :test_reset_name: again
  :main_name: :auto
  :includes: [shared.h]
  :defines: [START=7]
  :suite_setup: level = START;
  :suite_teardown: return num_failures + level;
  :header_file: tests.h
";
    let project = project(
        "#include \"shared.h\"\nint level; void again(void);
        void test_prepare(void) { level++; }
        void check_level(void) { again(); TEST_ASSERT_EQUAL(9, level); }
        void spec_other(void) { TEST_FAIL(); }",
    )
    .with("shared.h", "extern int level;\n")
    .with("unity.yml", options)
    .with("main.c", "#include \"tests.h\"\nint main_test_a(void);\nint main(void) { (void)check_level; return main_test_a(); }\n");
    // Unity's own default runner calls `setUp`.
    project.write("fixtures.c", "void setUp(void) {}\nvoid tearDown(void) {}\n");
    let outcome = run(&project, &["-o", "unity.yml"], &["main.c", "fixtures.c"]).exits_with(9);
    assert_eq!(ran(&outcome), "check_level");
}

#[test]
fn the_command_line_lists_and_filters() {
    let project = project(THREE_TESTS).with_cflags(["-DUNITY_USE_COMMAND_LINE_ARGS"]);
    assert_eq!(ran(&run(&project, &["--cmdline_args=1"], &[])), "test_one test_two test_one_more");
    let listing = project.run_program(&["-l"]).succeeds().stdout.replace('\r', "");
    assert_eq!(listing, "test_a.\n  test_one\n  test_two\n  test_one_more\n");
    assert_eq!(ran(&project.run_program(&["-f", "one"])), "test_one test_one_more");
    assert_eq!(ran(&project.run_program(&["-f=two,more"])), "test_two test_one_more");
    assert_eq!(ran(&project.run_program(&["-f", "test_a:one", "-x", "more"])), "test_one");
    assert_eq!(ran(&project.run_program(&["-n", "test_two"])), "test_two");
    project.run_program(&["-z"]).fails().says("Unknown Option z");
}

#[test]
fn shuffling_runs_every_test_once() {
    let project = project(&(0..9).map(|n| format!("void test_{n}(void) {{}}\n")).collect::<String>());
    let order = ran(&run(&project, &["--shuffle_tests=1", "--rng_seed=5"], &[]).says("9 Tests"));
    let mut names: Vec<_> = order.split(' ').collect();
    assert!(!names.is_sorted());
    names.sort_unstable();
    names.dedup();
    assert_eq!(names.len(), 9);
    assert_eq!(ran(&project.run_program(&[])), order);
}

#[test]
fn a_driven_runner_runs_the_selected_tests() {
    let fixtures = "void setUp(void) {}\nvoid tearDown(void) {}";
    let project =
        project(&format!("#include \"app.h\"\n{fixtures}\n{THREE_TESTS}")).with("app.h", "int main(void);\n");
    let options = RunnerOptions::default();
    let source = Source::new("test_a.c", project.read("test_a.c"));
    let file = TestFile::scan(&CFile::new(&source), &options.conventions).unwrap();
    project.write(
        "runner.c",
        Runner {
            file: &file,
            options: &options,
            mocks: &[],
            drive: Some(DRIVE),
            templates: &Default::default(),
        }
        .source()
        .unwrap(),
    );
    assert_eq!(ran(&project.build_and_run(["test_a.c", "runner.c"])), "test_one test_two test_one_more");
    let selected = |indices: &[usize]| {
        ran(&project
            .run_program(&selection_arguments(indices).iter().map(String::as_str).collect::<Vec<_>>()))
    };
    assert_eq!(selected(&[0, 2]), "test_one test_one_more");
    assert_eq!(selected(&[1, 2]), "test_two test_one_more");
    assert_eq!(selected(&[]), "");
}

#[test]
fn preprocessing_keeps_the_active_tests_and_their_lines() {
    let project = project(
        r#"#include "level.h"
#undef TEST_CASE
#define TEST_CASE(...)
#define SMOKE(name) TEST_CASE(NULL) void test_##name(const void *p) { TEST_ASSERT_NULL(p); }
#ifdef OFF
#include "MockMissing.h"
void test_off(void) {}
#endif
SMOKE(made)
#if LEVEL > 1
TEST_CASE("a\"\\")
#else
TEST_CASE("low")
#endif
void test_text(const char *text) { TEST_ASSERT_EQUAL_STRING("a\"\\", text); }"#,
    )
    .with("level.h", "#define LEVEL 2\nvoid test_in_header(void);\n");
    let include = format!("-I{}", runtime_folder().display());
    let outcome = run(&project, &["--preprocess", "--use_param_tests=1", &include], &[]).succeeds();
    outcome
        .says("test_a.c:10:test_made(NULL):PASS")
        .says(r#"test_a.c:16:test_text("a\"\\"):PASS"#)
        .says("2 Tests");
}

#[test]
fn preprocessing_needs_no_mock_to_exist() {
    let project = project("#include \"MockPump.h\"\n#if HAS_PUMP\nvoid test_pump(void) {}\n#endif");
    project.write("Pump.h", "#define HAS_PUMP 1\n");
    let include = format!("-I{}", runtime_folder().display());
    project.host(["runner", "--preprocess", &include, "test_a.c"]).succeeds();
    let runner = project.read("test_a_Runner.c");
    assert!(runner.contains("\"test_pump\", 4") && runner.contains("MockPump_Verify();"), "{runner}");
}

#[test]
fn tests_that_a_macro_defines_are_never_lost() {
    let project = project(
        "#include \"board.h\"\n#define CHECK(n) void test_##n(void)\nCHECK(made) { TEST_FAIL(); }
        #ifdef ONLY_WHEN_COMPILING\nvoid test_plain(void) {}\n#endif",
    )
    .with("inc/board.h", "");
    let include = format!("-I{}", runtime_folder().display());
    project.host(["runner", &include, "test_a.c"]).fails().says("board.h").says("`-I`");
    assert!(!project.has("test_a_Runner.c"));
    let outcome = run(&project, &[&include, "-Iinc"], &["-Iinc", "-DONLY_WHEN_COMPILING"]).exits_with(1);
    assert_eq!(ran(&outcome), "test_made test_plain");
}

#[test]
fn fixtures_that_a_macro_defines_run_with_its_tests() {
    let project = project(
        "#define SUITE(n) void setUp(void) {} int suiteTearDown(int n) { return n + 7; } void test_##n(void)
        SUITE(made) {}",
    );
    run(&project, &[&format!("-I{}", runtime_folder().display())], &[]).exits_with(7);
}

#[test]
fn a_mock_that_a_macro_names_is_verified() {
    let project = project("#define PUMP \"MockPump.h\"\n#include PUMP\n#include \"board.h\"\nvoid test_a(void) { on_Expect(); }")
        .with("Pump.h", "void on(void);\n")
        .with("inc/board.h", "");
    project.host(["Pump.h"]).succeeds();
    project.host(["runner", "test_a.c"]).fails().says("seems to name a mock");
    let include = format!("-I{}", runtime_folder().display());
    run(&project, &[&include, "-I.", "-Imocks", "-Iinc", "--depfile", "a.d"], &["-Iinc", "mocks/MockPump.c"])
        .exits_with(1)
        .says("Called fewer times");
    let rule = project.read("a.d");
    assert!(
        rule.contains("test_a_Runner.c") && rule.contains("test_a.c") && rule.contains("board.h"),
        "{rule}"
    );
}

#[test]
fn another_include_that_a_macro_names_needs_no_flags() {
    let project = project("#include BOARD\nvoid test_a(void) {}");
    project.host(["runner", "test_a.c"]).succeeds().says("WARNING").says("test_a.c:2");
    run(&project, &[], &["-DBOARD=<stddef.h>"]).succeeds().says("test_a:PASS");
}

#[test]
fn odd_file_names_stay_text() {
    let project =
        Project::new().with("a dir/test_%s é.c", "\u{feff}#include \"unity.h\"\r\nvoid test_a(void) {}\r\n");
    project.host(["runner", "a dir/test_%s é.c", "out/main.c"]).succeeds();
    project
        .build_and_run(["a dir/test_%s é.c", "out/main.c"])
        .says(r"a dir/test_%s \xC3\xA9.c:2:test_a:PASS");
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let project = project("TEST_RANGE([3, 1, 1])\nvoid test_a(int a) {}").with("test_b.c", THREE_TESTS);
    project.host(["runner", "--use_param_tests=1", "test_a.c"]).fails().says("test_a.c:2").says("no values");
    project.host(["runner", "test_b.c", "test_a.c"]).fails().says("would be overwritten");
    project.host(["runner", "test_b.c", "test_b.c"]).fails().says("would be overwritten");
    project.host(["runner", "test_b.c", "x.c", "y.c"]).fails().says("once for each test file");
    project.host(["runner", "--setup_name=a b", "test_b.c"]).fails().says("the name of a C function");
    project.host(["runner", "--depfile", "test_b.c", "test_b.c"]).fails().says("would be overwritten");
    project.host(["runner", "missing.c"]).fails().says("cannot read missing.c");
    assert_eq!(project.files(), ["test_a.c", "test_b.c"]);
    assert_eq!(project.read("test_b.c"), THREE_TESTS);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_runner_compiles_as_cpp() {
    let project = project(THREE_TESTS);
    run(&project, &[], &["-x", "c++", "-std=c++11", "-fno-exceptions", "-Wno-error"]).exits_with(1);
}

#[test]
fn a_runner_reads_as_in_its_snapshot() {
    let project = project(
        "#include <stdint.h>\n#include \"MockValve.h\"\nvoid setUp(void) {}\nvoid test_opens(void) {}\n\
         TEST_CASE(1, \"a\")\nTEST_RANGE([2, 3, 1], [0, 0, 1])\nvoid test_rate(int rate, const char *name) {}",
    );
    project.host(["runner", "--use_param_tests=1", "test_a.c"]).succeeds();
    insta::assert_snapshot!("runner", project.read("test_a_Runner.c"));
}

#[test]
fn options_and_includes_are_chosen_as_by_unitys_script() {
    let project = project(
        "#include <math.h>\n#include \"my_unity_aids.h\"\n#include \"Mockcommunity.h\"\nvoid test_a(void) {}",
    );
    let cmock = ":cmock:\n  :includes: [extra.h]\n  :setup_name: prepare\n";
    let runner = |config: &str| {
        project.write("c.yml", config);
        project.host(["runner", "c.yml", "test_a.c"]).succeeds();
        let text = project.read("test_a_Runner.c");
        ["extra.h", "prepare", "math.h", "aids", "Mockcommunity.h"].map(|word| text.contains(word))
    };
    assert_eq!(runner(cmock), [true, true, true, false, true]);
    assert_eq!(
        runner(&format!("{cmock}:unity:\n  :use_system_files: false\n")),
        [false, false, false, false, true]
    );
}
