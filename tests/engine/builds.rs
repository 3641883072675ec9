//! The engine under the options and in the kinds of build that users have.

use crate::support::{Project, run, runtime_folder};

const PUMP: &str = "int pump_run(int speed);\nvoid pump_stop(void);\n";

/// A `test.c` whose one test fails with `failure`.
fn failing_test(flags: &str, failure: &str, body: &str) -> String {
    format!(
        "// cflags: {flags}\n#include \"Mockpump.h\"\nvoid setUp(void) {{}}\nvoid tearDown(void) {{}}\n\
         // fails: {failure}\nvoid test_it(void) {{ {body} }}\n"
    )
}

const MAIN: &str = r#"#include "Mockpump.h"
void setUp(void) {}
void tearDown(void) {}
static void passes(void) { pump_run_ExpectAndReturn(1, 2); TEST_ASSERT_EQUAL_INT(2, pump_run(1)); Mockpump_Verify(); }
static void differs(void) { pump_run_ExpectAndReturn(1, 2); pump_run(3); }
static void surplus(void) { pump_stop(); }
int main(void) { UnityBegin("main.c"); RUN_TEST(passes); RUN_TEST(differs); RUN_TEST(surplus); return UnityEnd(); }
"#;

fn mocked_pump() -> Project {
    let project = Project::new().with("pump.h", PUMP).with("main.c", MAIN);
    project.host(["pump.h"]).succeeds();
    project
}

#[test]
fn blocks_never_overlap_and_all_room_comes_back() {
    let project = Project::copy_of("tests/engine/programs");
    for options in [
        &["-DCMOCK_MEM_SIZE=4096"][..],
        &["-DCMOCK_MEM_SIZE=4096", "-DCMOCK_MEM_ALIGN=6"],
        &["-DCMOCK_MEM_SIZE=4096", "-DCMOCK_MEM_ALIGN=0"],
        &["-DCMOCK_MEM_SIZE=256", "-DCMOCK_MEM_DYNAMIC"],
        &["-DCMOCK_MEM_SIZE=1000000"],
        &["-DCMOCK_MEM_SIZE=1000000", "-DCMOCK_MEM_ALIGN=6"],
    ] {
        let unity = runtime_folder().join("unity.c");
        run(project
            .compiler()
            .args(options)
            .arg("-w")
            .arg("churn.c")
            .arg(unity)
            .args(["-lm", "-o", "test.out"]))
        .succeeds();
        project.run_program(&[]).succeeds().says("used 0, often 1, bounded 1\nwhole 1");
    }
}

#[test]
fn a_hundred_thousand_expectations_fit_a_large_pool_in_order() {
    let body = "int i; for (i = 0; i < 100000; i++) pump_run_ExpectAndReturn(i, -i); \
                for (i = 0; i < 99999; i++) TEST_ASSERT_EQUAL_INT(-i, pump_run(i)); pump_run(0);";
    let test = failing_test("-DCMOCK_MEM_SIZE=9000000", "Expected 99999 Was 0", body);
    Project::new()
        .with("pump.h", PUMP)
        .with("cmock.yml", ":cmock:\n  :enforce_strict_ordering: true\n")
        .with("test.c", test)
        .holds();
}

#[test]
fn the_order_that_is_chosen_before_the_first_test_holds_in_each() {
    let test = "#include \"Mockpump.h\"\nvoid suiteSetUp(void) { MOCK_ENFORCE_ORDER(); }
        static void swap(void) { MOCK_EXPECT(pump_run); MOCK_EXPECT(pump_stop); pump_stop(); pump_run(1); }
        void test_relaxed(void) { MOCK_ALLOW_ANY_ORDER(); swap(); }\nvoid test_next(void) { swap(); }\n";
    let project = Project::new()
        .with("pump.h", PUMP)
        .with("cmock.yml", ":cmock:\n  :syntax: :fluent\n")
        .with("test_pump.c", test);
    let outcome = project.host(["test", "--raw", "test_pump.c"]).exits_with(1);
    outcome.says("test_relaxed:PASS").says("test_next:FAIL:Function pump_stop:Called earlier");
}

#[test]
fn without_details_a_failure_has_no_names() {
    let body = "pump_run_ExpectAndReturn(1, 0); pump_run(2);";
    let test = failing_test("-DUNITY_EXCLUDE_DETAILS", "FAIL: Expected 1 Was 2:Function called with", body);
    Project::new().with("pump.h", PUMP).with("test.c", test).holds();
}

#[test]
fn a_terse_failure_has_no_values() {
    let body = "pump_run_ExpectAndReturn(1, 0); pump_run(2);";
    let test = failing_test("-DCMOCK_TERSE=1", "Function pump_run Argument speed:Function called with", body);
    Project::new().with("pump.h", PUMP).with("test.c", test).holds().does_not_say("Expected");
}

#[test]
fn without_setjmp_a_failure_returns_and_still_counts() {
    let project = mocked_pump().with_cflags(["-DUNITY_EXCLUDE_SETJMP_H"]);
    project.host(["--exclude_setjmp_h=true", "pump.h"]).succeeds();
    let outcome = project.build_and_run(["main.c", "mocks/Mockpump.c"]).fails();
    outcome.says("passes:PASS").says("Expected 1 Was 3").says("Called more times").says("3 Tests 2 Failures");
}

#[test]
fn with_its_own_copying_the_engine_needs_nothing_from_the_c_library() {
    let project = mocked_pump().with(
        "own.h",
        "void own_copy(void *, const void *, unsigned long); void own_set(void *, int, unsigned long);
         #define CMOCK_MEMCPY own_copy\n#define CMOCK_MEMSET own_set",
    );
    let engine = runtime_folder().join("cmock.c");
    run(project.compiler().args(["-include", "own.h", "-E", "-o", "engine.i"]).arg(engine)).succeeds();
    let text = project.read("engine.i");
    assert!(
        text.contains("own_copy(")
            && !text.contains("memcpy(")
            && !text.contains("malloc(")
            && !text.contains("strlen(")
    );
}

#[test]
#[cfg(target_os = "linux")] // Only ELF lets a library leave the engine undefined.
fn a_mock_works_as_a_shared_library() {
    let project = mocked_pump().with_cflags(["-fPIC"]);
    run(project.compiler().args(["-shared", "mocks/Mockpump.c", "-o", "libmock.so"])).succeeds();
    let outcome = project.build_and_run(["main.c", "./libmock.so", "-rdynamic"]).fails();
    outcome.says("passes:PASS").says("Expected 1 Was 3").says("3 Tests 2 Failures");
}

#[test]
fn a_mock_refuses_another_cmock_h() {
    let project = mocked_pump().with("cmock.h", "#define CMOCK_VERSION_MAJOR 2\n");
    project.compile(["mocks/Mockpump.c"]).fails().says("cmock-host runtime DIR");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_engine_and_a_mock_compile_as_cpp() {
    let project = mocked_pump();
    for source in [runtime_folder().join("cmock.c"), project.path("mocks/Mockpump.c")] {
        let mut command = project.command("c++");
        command.args([
            "-x",
            "c++",
            "-std=c++11",
            "-pedantic",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-fsyntax-only",
            "-I.",
            "-I",
        ]);
        run(command.arg(runtime_folder()).arg(source)).succeeds();
    }
}
