//! `--sanitize`, and sanitizers that the user's own flags switch on.
#![cfg(target_os = "linux")] // gcc for Windows has no sanitizers, and macOS finds no leaks.

use super::*;

const OVERFLOW: &str = "most += 1;";
const USE_AFTER_FREE: &str = "char *volatile bytes = malloc(4); free(bytes); bytes[0] = 1;";
const LEAK: &str = "kept = malloc(7); kept = NULL;";

/// `test_0`, `test_1` and so on, each on the line that is 10 more than its number.
fn tests_of(bodies: &[&str]) -> Project {
    let start = "#define _POSIX_C_SOURCE 200809L\n#include <stdio.h>\n#include <stdlib.h>\n#include <sys/wait.h>\n\
                 #include <unistd.h>\n#include \"unity.h\"\nvolatile int most = 2147483647;\nvoid *volatile kept;\n\n";
    let tests =
        bodies.iter().enumerate().map(|(number, body)| format!("void test_{number}(void) {{ {body} }}\n"));
    Project::new().with("my tests/test_a.c", start.to_owned() + &tests.collect::<String>())
}

fn sanitize(project: &Project, variables: &[(&str, &str)], arguments: &str) -> Outcome {
    let mut command = project.command(HOST);
    command.envs(variables.iter().copied()).args(["test", "my tests"]).args(arguments.split_whitespace());
    run(&mut command)
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn the_manual_shows_what_is_printed_and_the_mended_code_passes() {
    let project = Project::copy_of("docs/examples/sanitizers");
    test(&project, "").succeeds();
    assert_shown(
        "docs/sanitizers.md",
        "$ cmock-host test --sanitize",
        &test(&project, "--sanitize").exits_with(1),
    );
    test(&project, "").succeeds().says(NO_WORK);
    test(&project, "--sanitize").exits_with(1).says(NO_WORK);

    let mended = project
        .read("src/beacon.c")
        .replace("* 1000000", "* 1000")
        .replace("return -1", "free(packet); return -1");
    project.write("src/beacon.c", mended);
    test(&project, "--sanitize").succeeds().says("PASSED: 3");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn each_report_fails_its_own_test_whatever_the_environment_says() {
    let project = tests_of(&[OVERFLOW, "", OVERFLOW, USE_AFTER_FREE, LEAK, "free(malloc(1));", LEAK]);
    let lenient = "exitcode=0:halt_on_error=0:log_path=/dev/null:print_summary=0:leak_check_at_exit=0";
    for options in ["", lenient] {
        let variables = ["ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, options));
        sanitize(&project, &variables, "--sanitize --junit out.xml")
            .exits_with(1)
            .says("test_0:FAIL: UndefinedBehaviorSanitizer: signed integer overflow")
            .says("test_2:FAIL: UndefinedBehaviorSanitizer: signed integer overflow")
            .says("test_3:FAIL: AddressSanitizer: heap-use-after-free\n")
            .says("freed here:\n    my tests/test_a.c:13: in test_3\n")
            .says("test_4:FAIL: LeakSanitizer: 7 byte(s) leaked in 1 allocation(s)")
            .says("test_6:FAIL: LeakSanitizer: 7 byte(s) leaked in 1 allocation(s)")
            .says("PASSED: 2  FAILED: 5  IGNORED: 0\n");
        assert!(project.read("out.xml").contains("test_a.c:13: in test_3"));
    }
    sanitize(&project, &[], "--sanitize --raw").exits_with(1).says("Shadow bytes").says("7 Tests 5 Failures");
    sanitize(&project, &[], "--sanitize=undefined").exits_with(1).says("PASSED: 5  FAILED: 2");
    sanitize(&project, &[], "--sanitize=leak -x test_3").exits_with(1).says("PASSED: 4  FAILED: 2");
    let no_leaks = [("ASAN_OPTIONS", "detect_leaks=0")];
    sanitize(&project, &no_leaks, "--sanitize -f test_4").succeeds().says("leaks are not looked for");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn a_float_that_its_integer_cannot_hold_is_reported_by_either_compiler() {
    let project = tests_of(&["most = (int)(most * 2.0f);", "most = (int)(most * 0.5f);"]);
    let outcome = sanitize(&project, &[], "--sanitize").exits_with(1).says("PASSED: 1  FAILED: 1");
    outcome.says("test_0:FAIL: UndefinedBehaviorSanitizer");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn a_report_is_found_in_a_child_and_while_output_is_redirected() {
    let redirect =
        "if (!freopen(\"/dev/null\", \"w\", stderr) || !freopen(\"/dev/null\", \"w\", stdout)) return;";
    let in_child = |fault| format!("if (!fork()) {{ {fault} _exit(0); }} wait(NULL);");
    let redirected = [OVERFLOW, USE_AFTER_FREE, LEAK].map(|fault| format!("{redirect} {fault}"));
    let project = tests_of(&[
        &redirected[0],
        &redirected[1],
        &redirected[2],
        &in_child(OVERFLOW),
        &in_child(USE_AFTER_FREE),
        "",
    ]);
    sanitize(&project, &[], "--sanitize")
        .exits_with(1)
        .says("test_0:FAIL: UndefinedBehaviorSanitizer: signed")
        .says("    my tests/test_a.c:10: ")
        .says("test_1:FAIL: AddressSanitizer: heap-use-after-free")
        .says("test_2:FAIL: LeakSanitizer")
        .says("test_3:FAIL: UndefinedBehaviorSanitizer: signed")
        .says("test_4:FAIL: AddressSanitizer: heap-use-after-free")
        .says("PASSED: 1  FAILED: 5  IGNORED: 0\n");
    sanitize(&project, &[], "--sanitize --raw -f test_4").exits_with(1).says("1 Tests 1 Failures");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn a_free_that_a_failure_skips_is_nobodys_leak() {
    let failing = format!("{LEAK} TEST_FAIL_MESSAGE(\"own\");");
    let project = tests_of(&[&failing, "", LEAK, &failing]);
    let outcome =
        sanitize(&project, &[], "--sanitize").exits_with(1).says("PASSED: 1  FAILED: 3  IGNORED: 0\n");
    outcome
        .says("test_0:FAIL: own\n")
        .says("test_2:FAIL: LeakSanitizer: 7 byte(s)")
        .says("test_3:FAIL: own\n");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn a_leak_that_shows_only_at_exit_is_an_error_of_its_file() {
    let project = tests_of(&["kept = malloc(7);"]);
    sanitize(&project, &[], "--sanitize").succeeds();
    let forgets = "__attribute__((destructor)) static void forget(void) { kept = NULL; }\n\
                   int suiteTearDown(int failures) { kept = NULL; return failures; }\n";
    project.write("my tests/test_a.c", project.read("my tests/test_a.c") + forgets);
    let outcome = sanitize(
        &project,
        &[("ASAN_OPTIONS", "exitcode=0:leak_check_at_exit=0")],
        "--sanitize --graceful-fail",
    );
    outcome.exits_with(1).says("outside any test, LeakSanitizer: 7 byte(s)").says("test_a.c:10: in test_0");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn a_pointer_that_a_mock_has_seen_hides_no_leak() {
    for (arguments, set_up) in [
        ("--plugins=ignore", "give_ExpectAndReturn(malloc(9)); take_Ignore();"),
        ("--plugins=ignore;expect_any_args", "give_IgnoreAndReturn(malloc(9)); take_ExpectAnyArgs();"),
        ("--syntax=fluent", "MOCK_DEFAULT(give, MOCK_RETURNS(malloc(9))); MOCK_EXPECT(take);"),
        ("--syntax=fluent --trace", "MOCK_DEFAULT(give, MOCK_RETURNS(malloc(9))); MOCK_EXPECT(take);"),
        ("--plugins=fff", "give_fake.return_val = malloc(9);"),
    ] {
        let project =
            app("#include <stdlib.h>\nvoid *give(void);\nvoid take(void *bytes);", "", "take(give()), 0")
                .with("test/test_app.c", test_file("app.h Mockdev.h", &format!("{set_up} app();")));
        let outcome = test(&project, &format!("--sanitize {arguments}")).exits_with(1);
        outcome.says("test_it:FAIL: LeakSanitizer: 9 byte(s)");
    }
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn undefined_behaviour_under_the_users_own_flags_fails_its_test() {
    let project = tests_of(&[OVERFLOW, "", OVERFLOW]);
    let variables = [("CFLAGS", "-fsanitize=undefined"), ("UBSAN_OPTIONS", "halt_on_error=0:exitcode=0")];
    sanitize(&project, &variables, "-f test_1").succeeds();
    let outcome = sanitize(&project, &variables, "").exits_with(1).says("PASSED: 1  FAILED: 2");
    outcome.says("test_2:FAIL: UndefinedBehaviorSanitizer").says("test_a.c:12: in test_2");

    project.write("flags.txt", "-fsanitize=undefined");
    sanitize(&project, &[("CFLAGS", "@flags.txt")], "")
        .exits_with(1)
        .says("PASSED: 1  FAILED: 2")
        .says("overflow");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn the_users_suppressions_apply() {
    let project = tests_of(&[OVERFLOW, LEAK, LEAK])
        .with("undefined.txt", "signed-integer-overflow:test_a.c\n")
        .with("leaks.txt", "leak:test_1\n");
    let variables =
        [("UBSAN_OPTIONS", "suppressions=undefined.txt"), ("LSAN_OPTIONS", "suppressions=leaks.txt")];
    let outcome = sanitize(&project, &variables, "--sanitize").exits_with(1);
    outcome.says("PASSED: 2  FAILED: 1").says("test_2:FAIL: LeakSanitizer: 7 byte(s)");
    sanitize(&project, &variables, "--sanitize -x test_2").succeeds().does_not_say("Suppressions");
}

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn a_report_fails_its_test_under_a_fixture_too() {
    let project = tests_of(&["", OVERFLOW])
        .with("project.yml", ":paths: {:test: [my tests]}\n:tools: {:test_fixture: {:executable: env}}");
    sanitize(&project, &[], "--sanitize").exits_with(1).says("test_1:FAIL: UndefinedBehaviorSanitizer");
}

#[test]
#[ignore = "needs the sanitizers' libraries and gcov"]
fn it_goes_together_with_coverage_under_strict_flags() {
    let project = Project::copy_of("docs/examples/charger");
    let strict = [("CFLAGS", "-std=c89 -pedantic -Wall -Wextra -Werror")];
    test_with(&project, &strict, "--sanitize --coverage").succeeds().says("src/charger.c");
}

#[test]
fn text_that_only_reads_like_a_report_fails_nothing() {
    let project = tests_of(&["puts(\"script.lua:1:2: runtime error: expected\");"]);
    sanitize(&project, &[], "").succeeds().says("runtime error: expected");
    sanitize(&project, &[], "--sanitize=").exits_with(2);
}
