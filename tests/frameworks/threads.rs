//! Several threads under Unity. The adapters' tests run the same scenarios.

#[cfg(target_os = "linux")]
use super::scenarios::{CUSTOM, Program, UNITY};
use crate::support::Project;

fn portable_tests_hold_with(flags: &str) {
    let project = Project::copy_of("tests/frameworks/portable");
    let threads = if cfg!(unix) { "-pthread" } else { "" };
    project.write("test.c", format!("// cflags: {threads} {flags}\n{}", project.read("test.c")));
    project.holds();
}

#[test]
fn threads_work_while_the_functions_for_them_are_mocked() {
    portable_tests_hold_with("");
}

#[test]
fn a_failure_after_the_last_test_fails_the_run() {
    let test = "#include <stdlib.h>\n#include \"Mockpump.h\"\nvoid test_it(void) { atexit(pump_stop); }\n";
    let project = Project::new().with("pump.h", "void pump_stop(void);\n").with("test_pump.c", test);
    project
        .host(["test", "test_pump.c"])
        .exits_with(1)
        .says("pump_stop:Called more times")
        .says("outside any test");
}

#[test]
#[cfg(target_os = "linux")] // Its RTOS is made of POSIX threads.
fn the_users_lock_takes_the_place_of_the_engines() {
    portable_tests_hold_with("-include rtos_config.h -DRTOS_LOCK_NESTS=0");
}

#[test]
#[cfg(target_os = "linux")] // Its RTOS is made of POSIX threads.
fn the_tasks_of_an_rtos_need_only_a_lock() {
    let bare_metal = "-U__unix__ -include rtos_config.h -DRTOS_LOCK_NESTS=1";
    portable_tests_hold_with(bare_metal);
    portable_tests_hold_with(&format!("{bare_metal} -DCMOCK_THREAD_ID=rtos_task"));
}

#[test]
#[cfg(target_os = "linux")] // The scenarios use `fork`.
fn threads_and_children_under_unity() {
    Program::new(&UNITY, &[]).holds_everywhere();
}

#[test]
#[cfg(target_os = "linux")] // The scenarios use `fork`.
#[ignore = "needs ThreadSanitizer"]
fn thread_sanitizer_is_silent() {
    for framework in [&UNITY, &CUSTOM] {
        Program::new(framework, &["-g", "-fsanitize=thread"]).holds_in("threads.c");
    }
}

#[test]
#[cfg(target_os = "linux")] // The scenarios use `fork`.
#[ignore = "needs a quarter of a minute"]
fn four_threads_are_counted_exactly_in_fifty_runs() {
    let program = Program::new(&UNITY, &[]);
    for _ in 0..50 {
        program.run("every_call_is_counted").succeeds();
    }
}
