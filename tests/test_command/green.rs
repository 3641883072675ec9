//! Green means that everything ran, and passed.

use super::*;

fn with_file(text: &str) -> Project {
    Project::new().with("test/test_a.c", format!("#include <stdio.h>\n#include \"unity.h\"\n{text}\n"))
}

const PASSES: &str = "void test_runs(void) {}\n";

#[test]
fn a_run_without_a_test_is_red() {
    let project = with_file("#ifdef TEST\nvoid test_runs(void) {}\n#endif");
    test(&project, "--junit r.xml").exits_with(1).says("no test ran");
    assert!(project.read("r.xml").contains("no test ran"));
    test(&project, "-DTEST").succeeds();
    test(&project, "-DTEST -x runs").exits_with(1).says("no test ran");
    test(&project, "-DTEST --shard 2/2").exits_with(1).says("no test ran");
}

#[test]
fn a_run_of_only_ignored_tests_says_that_nothing_was_tested() {
    let project = with_file(&format!("void test_later(void) {{ TEST_IGNORE(); }}\n{PASSES}"));
    test(&project, "").succeeds().does_not_say("nothing was tested");
    test(&project, "-f later --html r.html").succeeds().says("nothing was tested, as every test is ignored");
    assert!(project.read("r.html").contains("Nothing was tested: 1 test ignored"));
}

#[test]
fn each_filter_must_select_a_test_in_some_shard() {
    let project = with_file(PASSES).with("test/test_b.c", test_file("", ""));
    test(&project, "-f runs -f rnus").exits_with(1).says("the filter `rnus` selects no test");
    test(&project, "-f runs -f rnus --shard 1/2").exits_with(1).says("`rnus`");
    test(&project, "-f runs -f _it --shard 1/2").succeeds();
}

#[test]
fn what_a_test_prints_is_no_verdict() {
    let project = with_file(
        r#"void test_fakes(void) { puts("test/test_a.c:3:test_fakes:FAIL: no\ntest/test_a.c:4:test_fails:PASS"); }
        void test_fails(void) { puts("test/test_a.c:4:test_fails:FAIL: no"); TEST_FAIL_MESSAGE("yes"); }
        void test_sums_up(void) { puts("-----------------------\n9 Tests 9 Failures 0 Ignored \nFAIL"); }
        void test_escapes(void) { printf("\033]0;title"); }
        void test_long(void) { static char x[(1 << 20) - 20]; size_t i = sizeof x; while (i--) x[i] = 'x'; fwrite(x, 1, sizeof x, stdout); TEST_FAIL_MESSAGE("long"); }
        void test_buffers(void) { setvbuf(stdout, NULL, _IOFBF, 4096); TEST_FAIL_MESSAGE("buffered"); }"#,
    );
    let outcome = test(&project, "").exits_with(1).says("PASSED: 3  FAILED: 3  IGNORED: 0\n");
    outcome.says("4:test_fails:FAIL: yes").says("test_long:FAIL: long").says("test_buffers:FAIL: buffered");
    test(&project, "--raw -f fakes").succeeds().says("test_fakes:PASS").does_not_say(":FAIL");
}

#[test]
fn a_test_may_redirect_its_output_but_not_claim_a_pass() {
    let project = with_file(
        r#"void exit(int);
        void test_claims(void) { puts("test/test_a.c:4:test_claims:PASS\n1 Tests 0 Failures 0 Ignored"); exit(0); }
        void test_redirects(void) { TEST_ASSERT_NOT_NULL(freopen("log.txt", "w", stdout)); }
        void test_fails_unheard(void) { TEST_FAIL(); }"#,
    );
    test(&project, "-f claims").exits_with(1).says("exited with status 0");
    test(&project, "--raw -f redirects").succeeds().says("test_redirects:PASS");
    test(&project, "-x claims").exits_with(1).says("test_fails_unheard:FAIL").says("PASSED: 1  FAILED: 1");
}

#[test]
fn a_mock_of_what_the_runner_calls_does_no_harm() {
    let project = with_file("#include \"Mockio.h\"\nvoid test_a(void) { writev_Expect(1); writev(1); }");
    test(&project.with("src/io.h", "void writev(int port);\n"), "").succeeds();
}

#[cfg(unix)] // It needs `sh`.
#[test]
fn a_fixture_must_bring_back_the_summary() {
    let tools = ":tools:\n  :test_fixture:\n    :executable: sh\n    :arguments: [run.sh, '${1}']";
    let project =
        with_file("void test_runs(void) { printf(\"\\033]0;\"); }").with("project.yml", project_file(tools));
    project.write("run.sh", "\"$1\"");
    test(&project, "").succeeds();
    project.write("run.sh", "\"$1\" | sed -n 1p");
    test(&project, "").exits_with(1).says("without Unity's summary");
}

#[cfg(target_os = "linux")] // It needs signals; windows.rs has a timeout of its own.
mod process_group {
    use std::fs::File;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use super::*;
    use crate::support::eventually;

    /// The test and a child of it hold a lock on the file `held` for as long as they live.
    fn project() -> Project {
        with_file(
            r#"#include <fcntl.h>
            #include <signal.h>
            #include <sys/file.h>
            #include <unistd.h>
            void test_hangs(void) { signal(SIGXCPU, SIG_IGN); flock(open("held", O_RDONLY), LOCK_SH);
                                    if (!fork()) { fclose(fopen("up", "w")); puts("The child is up."); }
                                    sleep(600); _exit(0); }"#,
        )
        .with("held", "")
    }

    fn assert_all_end(project: &Project) {
        eventually("the test's processes end", || {
            File::open(project.path("held")).unwrap().try_lock().is_ok()
        });
    }

    #[test]
    fn a_timeout_ends_it() {
        let project = project();
        test_until_it_hangs(&project, "-D_DEFAULT_SOURCE", &["timed out", "The child is up."]);
        assert_all_end(&project);
    }

    #[test]
    fn a_signal_ends_it() {
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let project = project();
            let mut command = project.command(HOST);
            command.args(["test", "-D_DEFAULT_SOURCE", "--timeout", "0"]).stdout(Stdio::null());
            let mut host = command.spawn().unwrap();
            eventually("the test's child is up", || project.has("up"));
            run(project.command("sh").args(["-c", &format!("kill -{signal} {}", host.id())])).succeeds();
            assert_eq!(host.wait().unwrap().signal(), Some(signal));
            assert_all_end(&project);
        }
    }
}

#[test]
fn junit_names_the_folder_and_holds_only_what_xml_allows() {
    let project = with_file(r#"void test_a(void) { puts("<\xEF\xBF\xBE\xEF\xBF\xBF\x01>"); }"#);
    test(&project, "--junit r.xml").succeeds();
    let xml = project.read("r.xml");
    assert!(
        xml.contains("classname=\"test/test_a\"") && !xml.contains(['\u{FFFE}', '\u{FFFF}', '\x01']),
        "{xml}"
    );
}

#[cfg(unix)] // Wine makes no symbolic links.
#[test]
fn a_link_to_a_folder_runs_no_test_twice() {
    let project =
        with_file(PASSES).with("src/x.h", "").with("vendor/test_theirs.c", test_file("", "TEST_FAIL();"));
    std::os::unix::fs::symlink("..", project.path("src/up")).unwrap();
    std::os::unix::fs::symlink("../test", project.path("src/over")).unwrap();
    test(&project, "").succeeds().says("TESTED: 1 ");
}

#[test]
fn a_fixture_in_another_source_is_used() {
    for attribute in ["", "__attribute__((weak))"] {
        let project = with_file("#include \"bench.h\"\nvoid test_a(void) { TEST_ASSERT_EQUAL(12, volts); }")
            .with("test/bench.h", "extern int volts;\n")
            .with(
                "test/bench.c",
                format!("#include \"unity.h\"\nint volts;\n{attribute} void setUp(void) {{ volts = 12; }}\n"),
            );
        test(&project, "").succeeds();
        project
            .write("test/bench.c", project.read("test/bench.c") + "void tearDown(void) { TEST_FAIL(); }\n");
        test(&project, "").exits_with(1).says("test_a:FAIL");
    }
}

#[test]
fn the_calls_are_compiled_in_the_context_of_the_test() {
    let project = with_file("#define ITEM short\n#include \"fifo.h\"\nvoid test_a(void) {}")
        .with("src/fifo.h", "extern ITEM items[4];\nvoid main(void);\n");
    test(&project, "").succeeds();
    let cases = "enum { LOW = 1 };\n#define HIGH 2\nTEST_CASE(LOW)\nTEST_CASE(HIGH)
                 void test_gear(int gear) { TEST_ASSERT_EQUAL(1, gear); }\n";
    project.write("test/test_a.c", project.read("test/test_a.c") + cases);
    let outcome = test(&project, "--use_param_tests=true").exits_with(1);
    outcome.says("test/test_a.c:10:test_gear(HIGH):FAIL").says("PASSED: 2  FAILED: 1");
}

#[test]
fn a_header_that_a_variable_leads_to_is_an_input() {
    for variable in ["CPATH", "C_INCLUDE_PATH"] {
        let project = with_file("#include <level.h>\nvoid test_a(void) { TEST_ASSERT_EQUAL(1, LEVEL); }")
            .with("second/level.h", "#define LEVEL 1\n");
        let folders = std::env::join_paths(["first", "second"]).unwrap().into_string().unwrap();
        test_with(&project, &[(variable, &folders)], "").succeeds();
        project.write("first/level.h", "#define LEVEL 2\n");
        test_with(&project, &[(variable, &folders)], "").exits_with(1).says("Was 2");
    }
}

#[test]
fn a_precompiled_header_is_an_input() {
    let project = with_file("int level(void);\nTEST_SOURCE_FILE(\"level.c\")\nvoid test_a(void) { TEST_ASSERT_EQUAL(1, level()); }")
        .with("src/level.c", "int level(void) { return LEVEL; }\n")
        .with("src/all.h", "#include \"deep.h\"\n");
    let test_at = |level: u8| {
        project.write("src/deep.h", format!("#define LEVEL {level}\n"));
        run(project.command("cc").args(["-g", "-x", "c-header", "src/all.h", "-o", "src/all.h.gch"]))
            .succeeds();
        test_with(&project, &[("CPPFLAGS", "-include src/all.h")], "--cc cc")
    };
    test_at(1).succeeds();
    test_at(2).exits_with(1).says("Was 2");
}
