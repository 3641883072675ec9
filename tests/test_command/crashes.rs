//! Where a test was when it crashed or hung.

use super::*;

const HEADERS: &str = "#include <signal.h>\n#include <stdlib.h>\n#include <string.h>\n";

/// `app`, on line 6 of `src/app.c`, has this expression. The definitions are on line 5, and the test on line 3.
fn crashing(definitions: &str, expression: &str) -> Project {
    app("", &format!("{HEADERS}{definitions}"), expression)
        .with("test/test_app.c", test_file("app.h", "app();"))
}

const CALLERS: &str = "    src/app.c:6: in app\n    test/test_app.c:3: in test_it\n    Run it alone: ";

#[test]
fn each_kind_of_crash_has_its_frames_and_its_cause() {
    for (definitions, expression, said) in [
        ("int *volatile none;", "none[2]", "The address was 0x8. A null pointer was used."),
        ("char *volatile none;", "(int)strlen(none)", "A null pointer was used."),
        ("int (*none)(void);", "none()", "A null function pointer was called."),
        ("", "*(volatile int *)0x40023800", "`:memory_map: [{:address: 0x40020000, :size: 64K}]`"),
        ("char *volatile text = \"a\";", "*text = 0", "Is it a string literal"),
        ("", "abort(), 0", "SIGABRT"),
        ("", "raise(SIGSEGV)", "SIGSEGV)).\n    src/app.c"),
        ("", "exit(0), 0", "Test exited with status 0."),
    ] {
        test(&crashing(definitions, expression), "").exits_with(1).says(said).says(CALLERS);
    }
}

#[test]
fn a_stack_overflow_lists_its_recursion_once() {
    let project =
        crashing("volatile int on = 1; static int down(void) { return on ? down() + 1 : 0; }", "down()");
    let outcome = test(&project, "").exits_with(1).says("The stack overflowed.").says(CALLERS);
    assert!(outcome.says(" times)\n").stdout.matches("in down").count() <= 2);
}

#[test]
fn a_hang_says_where_unless_it_blocks_signals() {
    let spin = "volatile int on = 1; static int spin(void) { while (on) {} return 0; }";
    test_until_it_hangs(&crashing(spin, "spin()"), "", &[" s.\n    src/app.c:5: in spin\n", CALLERS]);
    let deaf = crashing(spin, "signal(SIGXCPU, SIG_IGN), spin()");
    test_until_it_hangs(&deaf, "", &["timed out after ", " s.\n    Run it alone: "]);
}

#[test]
fn the_rerun_command_keeps_the_options_and_runs_just_that_test() {
    let tests = "#include <stdlib.h>\n#include \"unity.h\"\nvoid test_a(void) { if (N == 2) abort(); }\nvoid test_ab(void) {}\n";
    let project = Project::new().with("my fw/test/test_a.c", tests).with("my fw/test/test_b.c", tests);
    let outcome = project.host([
        "test",
        "my fw",
        "-D",
        "N=1 + 1",
        "-x",
        "other",
        "--mock_prefix",
        "m",
        "--junit=r.xml",
    ]);
    let command = outcome.stdout.lines().find_map(|line| line.strip_prefix("    Run it alone: ")).unwrap();
    assert!(
        command.ends_with(" test -D 'N=1 + 1' --mock_prefix=m 'my fw/test/test_a.c' -f test_a --exact"),
        "{command}"
    );
    run(project.command("sh").args(["-c", command])).exits_with(1).says("TESTED: 1  PASSED: 0  FAILED: 1");
    assert!(project.read("r.xml").contains("test_a.c:3: in test_a"));
}

#[test]
fn mocks_of_signal_functions_neither_see_the_report_nor_stop_it() {
    let declarations = "int sigaction(int, const void *, void *); int raise(int); int getpid(void); \
                        long write(int, const void *, unsigned long);";
    let project = app(declarations, "int *volatile none;", "raise(1) + *none")
        .with("test/test_app.c", test_file("app.h Mockdev.h", "raise_ExpectAndReturn(1, 0); app();"));
    test(&project, "").exits_with(1).says("src/app.c:3: in app\n").does_not_say("more times");

    let project = app("int sigaltstack(const void *, void *);", "", "0");
    test(&project.with("test/test_app.c", test_file("app.h Mockdev.h", "app();")), "").succeeds();
}

#[test]
fn own_handlers_and_dying_children_work_as_without_us() {
    let caught = "static void note(int number) { (void)number; } ";
    test(&crashing(caught, "signal(SIGFPE, note), raise(SIGFPE)"), "").succeeds();

    let child =
        "int status; if (!fork()) abort(); wait(&status); TEST_ASSERT_EQUAL_INT(SIGABRT, WTERMSIG(status));";
    let includes = "signal.h stdlib.h unistd.h sys/wait.h";
    let project = Project::new().with("test_a.c", test_file(includes, child));
    test(&project, "").succeeds();
    project.write("test_a.c", test_file(includes, &format!("{child}\nraise(SIGILL);")));
    test(&project, "").exits_with(1).says("SIGILL)).\n    test_a.c:7: in test_it\n    Run");
}

#[test]
fn a_crash_after_the_last_test_has_its_frames_too() {
    let after = "int suiteTearDown(int failures) { abort(); return failures; }\n";
    let project = Project::new().with("test_a.c", test_file("stdlib.h", "") + after);
    test(&project, "").exits_with(1).says("after its last test").says("test_a.c:4: in suiteTearDown");
}

#[test]
fn code_without_debugging_information_is_told_so() {
    test_with(&crashing("", "abort(), 0"), &[("CFLAGS", "-g0")], "")
        .exits_with(1)
        .says("compiled with `-g`?");
}
