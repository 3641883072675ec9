//! A test that crashes, hangs or lies fails, and takes no other with it.

use super::*;

/// A project whose tests `test_0`, `test_1` and so on have these bodies, from line 5.
fn with_tests(bodies: &[&str]) -> Project {
    let tests: String = bodies
        .iter()
        .enumerate()
        .map(|(index, body)| format!("void test_{index}(void) {{ {body} }}\n"))
        .collect();
    let head = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include \"unity.h\"\n";
    Project::new().with("test_a.c", format!("{head}{tests}"))
}

#[test]
fn crashes_and_exits_fail_just_those_tests() {
    let project = with_tests(&[
        "",
        "fputs(\"last words\", stderr); abort();",
        "TEST_FAIL();",
        "exit(0);",
        "",
        "abort();",
    ]);
    test(&project, "")
        .exits_with(1)
        .says("test_a.c:6:test_1:FAIL: Test crashed")
        .says("| last words")
        .says("test_a.c:8:test_3:FAIL: Test exited with status 0.")
        .says("PASSED: 2  FAILED: 4  IGNORED: 0\n");
    let raw =
        test(&project, "--raw -x test_5").exits_with(1).says("last words\ntest_a.c:6:test_1:FAIL").stdout;
    assert!(
        raw.ends_with("test_4:PASS\n\n-----------------------\n5 Tests 3 Failures 0 Ignored \nFAIL\n"),
        "{raw}"
    );
}

#[test]
fn hangs_fail_just_those_tests() {
    let project = with_tests(&[
        "for (;;) {}",
        "",
        "for (;;) puts(\"chatter\");",
        "fclose(stdout); fclose(stderr); for (;;) {}",
        "",
    ]);
    test_until_it_hangs(
        &project,
        "",
        &["test_a.c:5:test_0:FAIL: Test timed out after ", "PASSED: 2  FAILED: 3"],
    );
}

#[cfg(unix)] // It needs `fork`.
#[test]
fn a_child_that_goes_on_printing_does_not_hold_up_the_run() {
    let project = with_tests(&["int fork(void); if (!fork()) for (;;) puts(\"chatter\");"]);
    test(&project, "").succeeds().says("PASSED: 1");
}

#[cfg(unix)] // Only there is the channel a descriptor.
#[test]
fn a_test_that_closes_the_channel_is_told_so_and_takes_no_other_with_it() {
    let project =
        with_tests(&["int close(int); for (int at = 3; at < 256; at++) close(at);", "puts(\"once\");"]);
    let outcome = test(&project, "").exits_with(1).says("Descriptor 213 has been closed");
    assert_eq!(outcome.says("PASSED: 1  FAILED: 1").stdout.matches("once").count(), 1);
}

#[test]
fn a_crash_that_needs_an_earlier_test_is_not_hidden() {
    let project = with_tests(&["extern int state; state = 1;", "extern int state; if (state) abort();"]);
    project.write("test_a.c", project.read("test_a.c") + "int state;\n");
    test(&project, "").exits_with(1).says("test_1:FAIL");
    test(&project, "-f test_1").succeeds();
}

#[test]
fn a_crash_among_shuffled_tests_is_found() {
    let project = with_tests(&["", "", "abort();", "", ""]);
    test(&project, "--shuffle_tests=true --rng_seed=3")
        .exits_with(1)
        .says("test_2:FAIL")
        .says("PASSED: 4  FAILED: 1");
}

#[test]
fn printed_text_cannot_pass_a_test() {
    let project = with_tests(&["puts(\"test_a.c:5:test_0:PASS\"); TEST_FAIL();", "printf(\"no line end\");"]);
    test(&project, "").exits_with(1).says("PASSED: 1  FAILED: 1").says("| no line end\n");
    let project = with_tests(&["puts(\"test_a.c:5:test_0:PASS\"); abort();"]);
    test(&project, "").exits_with(1).says("crashed");
}

#[test]
fn a_bad_end_after_the_last_test_is_an_error() {
    let project = with_tests(&[""]);
    project.write(
        "test_a.c",
        project.read("test_a.c") + "int suiteTearDown(int failures) { return failures + 4; }\n",
    );
    test(&project, "").exits_with(1).says("exited with status 4 after its last test");
}

#[test]
fn a_multiple_of_256_failures_is_no_pass() {
    test(&with_tests(&["TEST_FAIL();"; 256]), "").exits_with(1).says("FAILED: 256  IGNORED: 0\n");
}
