//! Under CTest too, green means that everything ran and passed.

use super::cmake::{BUILD, Tree};
use super::{edit, tool};
use crate::support::{Outcome, Project};

const ONE_TEST: &str = "cmock_add_test(a TEST test_a.c)\n";

pub fn with_test(text: &str) -> Project {
    Project::new()
        .with("test_a.c", format!("#include <stdio.h>\n#include <stdlib.h>\n#include \"unity.h\"\n{text}\n"))
}

pub fn configured(project: Project, lists: &str) -> Tree {
    let tree = Tree::new(project, "Ninja", lists);
    tree.configure().succeeds();
    tree
}

/// The lines in which CTest gives each entry's verdict, as `name verdict`.
fn verdicts(outcome: &Outcome) -> Vec<String> {
    let lines = outcome.stdout.lines().filter(|line| line.contains(" Test ") && line.ends_with(" sec"));
    let verdict = |line: &str| {
        let (name, rest) = line.split_once(": ")?.1.split_once(" .")?;
        Some(format!("{name} {}", rest.trim_start_matches(['.', '*', ' ']).split(' ').next()?))
    };
    lines.filter_map(verdict).collect()
}

#[test]
#[ignore = "needs cmake and ninja"]
fn each_test_has_an_entry_with_its_own_verdict() {
    let project = with_test(
        r#"static int must_exit;
        void tearDown(void) { if (must_exit) exit(0); }
        void test_fails_and_exits(void) { must_exit = 1; TEST_FAIL(); }
        void test_prints(void) { puts("test_a.c:1:test_prints:FAIL"); TEST_ASSERT_EQUAL_STRING("1", getenv("MODE")); }
        void test_waits(void) { TEST_IGNORE(); }
        static void test_static(void) { TEST_FAIL(); }
        #define LOCAL "a;]$"
        TEST_CASE(LOCAL) TEST_CASE("${b};\"]") void test_case(const char *text) { TEST_ASSERT_EQUAL('a', *text); }
        void xtest_later(void) {}"#,
    );
    let lists = "cmock_add_test(a TEST test_a.c OPTIONS --use_param_tests=true PROPERTIES ENVIRONMENT MODE=1)
                 target_compile_definitions(a PRIVATE UNITY_SUPPORT_TEST_CASES)";
    let tree = configured(project, lists);
    tree.ctest().fails().says("a_NOT_BUILT");
    let expected = [
        "a.test_fails_and_exits Failed",
        "a.test_prints Passed",
        "a.test_waits Skipped",
        "a.test_static Failed",
        "a.test_case(LOCAL) Passed",
        r#"a.test_case("${b};\"]") Failed"#,
        "a.xtest_later Skipped",
    ];
    assert_eq!(verdicts(&tree.test().fails()), expected);
}

#[test]
#[ignore = "needs cmake and ninja"]
fn an_emulator_must_bring_back_results_and_the_summary() {
    let project = with_test("void test_passes(void) {}\nvoid test_fails(void) { TEST_FAIL(); }");
    let lists = "set(CMAKE_CROSSCOMPILING_EMULATOR sh ${CMAKE_SOURCE_DIR}/run.sh)\n";
    let tree = configured(project.with("run.sh", "\"$@\"; exit 0"), &[lists, ONE_TEST].concat());
    assert_eq!(verdicts(&tree.test()), ["a.test_passes Passed", "a.test_fails Failed"]);
    tree.project.write("run.sh", "\"$@\" | sed -n 1p");
    assert_eq!(verdicts(&tree.ctest().says("without Unity's summary"))[0], "a.test_passes Failed");
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_test_that_would_not_run_is_never_green() {
    let project =
        with_test("void on_fault(void) { TEST_FAIL(); }\n#ifdef NEVER\nvoid test_a(void) {}\n#endif")
            .with("pump.c", "void on_fault(void);\nvoid pump(void) { on_fault(); }\n");
    let tree =
        configured(project, "add_library(pump pump.c)\ncmock_add_test(a TEST test_a.c LIBRARIES pump)");
    tree.test().fails().says("no test of");
    edit(&tree.project, "test_a.c", "#ifdef NEVER", "void tset_b(void) { TEST_FAIL(); }\n#if 1");
    tree.build().fails().says("`tset_b` has assertions").does_not_say("on_fault`");
    tree.build().fails();
    assert_eq!(verdicts(&tree.ctest()), ["a.test_a Passed", "a.tset_b Failed"]);
}

#[test]
#[ignore = "needs cmake, ninja and make"]
fn every_flag_of_the_compiler_counts() {
    let ways =
        ["TARGET_FLAGS", "SOURCE_DEFINITIONS", "SOURCE_OPTIONS", "PRECOMPILED", "FORCED", "LATE", "__PIC__"];
    let tests = ways.map(|way| format!("#ifdef {way}\nvoid test_{way}(void) {{}}\n#endif\n")).concat();
    let checks = "#include \"Mockpump.h\"
        void test_member(void) { rate_t a = { 1, 2 }, b = { 1, 3 }; pump_Expect(a); pump(b); }";
    let lists = r#"cmock_add_mock(m HEADERS pump.h)
        target_compile_options(m PUBLIC "SHELL:-include ${CMAKE_SOURCE_DIR}/forced.h")
        cmock_add_test(a TEST test_a.c MOCKS m)
        set_target_properties(a PROPERTIES COMPILE_FLAGS "-DTARGET_FLAGS -fPIC")
        set_source_files_properties(test_a.c PROPERTIES COMPILE_DEFINITIONS SOURCE_DEFINITIONS COMPILE_OPTIONS -DSOURCE_OPTIONS)
        target_precompile_headers(a PRIVATE precompiled.h)
        string(APPEND CMAKE_C_FLAGS " -DLATE")"#;
    for generator in ["Ninja", "Unix Makefiles"] {
        let project = with_test(&[&tests, checks].concat())
            .with("pump.h", "typedef struct {\nint litres;\n#if defined LATE && defined FORCED\nint hours;\n#endif\n} rate_t;\nvoid pump(rate_t rate);\n")
            .with("forced.h", "#define FORCED\n")
            .with("precompiled.h", "#define PRECOMPILED\n");
        let tree = Tree::new(project, generator, lists);
        tree.configure().succeeds();
        tree.test().says("rate.hours").says("1 tests failed out of 8");
    }
}

#[test]
#[ignore = "needs cmake and ninja"]
fn each_configuration_has_its_own_mocks_and_tests() {
    let project = with_test(
        "#include \"Mocklog.h\"\n#ifdef NDEBUG\nvoid test_quick(void) { log_short_Expect(); log_short(); }\n\
         #else\nvoid test_slow(void) { log_long_Expect(); log_long(); }\n#endif",
    );
    let project =
        project.with("log.h", "#ifdef NDEBUG\nvoid log_short(void);\n#else\nvoid log_long(void);\n#endif\n");
    let lists =
        "cmock_add_mock(m HEADERS log.h OPTIONS --preprocess)\ncmock_add_test(a TEST test_a.c MOCKS m)";
    let tree = Tree::new(project, "Ninja Multi-Config", lists);
    tree.configure().succeeds();
    let build = |name| tool(&tree.project, "cmake", &["--build", BUILD, "--config", name]).succeeds();
    let ctest = |name| verdicts(&tool(&tree.project, "ctest", &["--test-dir", BUILD, "-C", name]));
    build("Debug");
    build("Release");
    build("Debug").does_not_say("Generating");
    assert_eq!([ctest("Debug"), ctest("Release")], [["a.test_slow Passed"], ["a.test_quick Passed"]]);
    tool(&tree.project, "ctest", &["--test-dir", BUILD]).fails();
}

#[test]
#[ignore = "needs cmake and ninja"]
fn a_fixture_in_a_source_or_a_library_is_used() {
    let project = with_test("extern int volts;\nvoid test_a(void) { TEST_ASSERT_EQUAL(12, volts); }")
        .with("up.c", "int volts;\n__attribute__((weak)) void setUp(void) { volts = 12; }\n")
        .with("down.c", "#include <stdio.h>\nvoid tearDown(void) { puts(\"powered down\"); }\n")
        .with("empty.c", "int nothing;\n");
    let lists = "add_library(deep down.c)\nadd_library(middle empty.c)\nadd_library(top empty.c)
        target_link_libraries(middle PRIVATE deep)\ntarget_link_libraries(top PRIVATE middle)
        cmock_add_test(a TEST test_a.c SOURCES up.c)\ntarget_link_libraries(a PRIVATE top)";
    configured(project, lists).test().succeeds().says("powered down");
}
