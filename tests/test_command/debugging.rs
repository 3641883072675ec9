//! `--list` and `--debug`, and the output that the manual shows.

use super::*;

/// Runs each `$ cmock-host test` of a page in its example. The lines below it must be in the output, in that order.
pub fn prints_what_the_page_shows(page: &str) {
    let project = Project::copy_of("docs/examples/debugging");
    let sessions =
        page.split("\n    $ cmock-host test").skip(1).map(|rest| rest.split("\n\n").next().unwrap());
    // Backtraces need Linux, and Windows has no last calls.
    let is_possible = |session: &&str| {
        (cfg!(target_os = "linux") || !session.contains("crashed"))
            && (cfg!(unix) || !session.contains("last calls"))
    };
    let sessions: Vec<_> = sessions.filter(is_possible).collect();
    assert!(!sessions.is_empty());
    for session in sessions {
        let (arguments, shown) = session.split_once('\n').unwrap();
        let output = test(&project, arguments).stdout.replace(HOST, "cmock-host").replace("test\\", "test/");
        let mut printed = output.lines().map(str::trim);
        for line in shown.lines().map(str::trim) {
            assert!(printed.any(|own| fits(own, line)), "`{line}` is not next in:\n{output}");
        }
    }
}

/// The manual has `0x...` for an address that changes from run to run.
fn fits(printed: &str, shown: &str) -> bool {
    shown
        .split_once("0x...")
        .map_or(printed == shown, |(start, end)| printed.starts_with(start) && printed.ends_with(end))
}

#[test]
fn the_manual_shows_real_output() {
    prints_what_the_page_shows(include_str!("../../docs/debugging.md"));
}

fn two_files() -> Project {
    let tests = "#include \"unity.h\"\nvoid test_on(void) { TEST_FAIL(); }\nvoid test_one(void) {}\n";
    Project::new()
        .with("test/test_a.c", format!("{tests}#if 0\nvoid test_never(void) {{}}\n#endif\n"))
        .with("test/test_b.c", test_file("", "this does not compile"))
}

#[test]
fn a_list_has_the_active_tests_and_builds_none() {
    let project = two_files();
    let listed = test(&project, "--list").succeeds().stdout.replace('\\', "/");
    assert_eq!(listed, "test/test_a.c:2:test_on\ntest/test_a.c:3:test_one\ntest/test_b.c:2:test_it\n");
    assert!(!project.files().iter().any(|file| file.ends_with(".o")));
    test(&project, "--list -f test_on --exact").succeeds().says("test_on").does_not_say("test_one");
    test(&project, "--list -f nothing").exits_with(1).says("no test is selected");

    project.write("test/test_b.c", test_file("Mockabsent.h", ""));
    test(&project, "--list").exits_with(1).says("test_one").says("cannot find absent.h");
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine is too old for --coverage")]
fn a_list_leaves_reports_and_objects_as_they_are() {
    let reports =
        ":plugins:\n  :enabled: [report_tests_log_factory]\n:report_tests_log_factory:\n  :reports: [json]";
    let project =
        Project::new().with("project.yml", project_file(reports)).with("test/test_a.c", test_file("", ""));
    test(&project, "--coverage").succeeds();
    test(&project, "").succeeds();
    let before = project.files();
    assert!(before.iter().any(|file| file.ends_with("tests_report.json")));
    test(&project, "--list").succeeds();
    assert_eq!(project.files(), before);
    test(&project, "").succeeds().says("compiled 0, linked 0");
}

#[test]
fn a_debugger_takes_just_one_test_that_builds() {
    let project = two_files();
    test(&project, "--debug -f _on").exits_with(1).says("2 are selected").says("test_a.c:3:test_one");
    test(&project, "--debug -f nothing").exits_with(1).says("no test is selected");
    test(&project, "--debug -f test_it").exits_with(1).says("test_b.c:2");
    test(&project, "--debug=no-such-debugger -f test_on").exits_with(1).says("cannot run no-such-debugger");
}

#[cfg(target_os = "linux")] // It needs `sh`.
fn debugged(debugger: &str, commands: &str) -> Outcome {
    let project = Project::copy_of("docs/examples/debugging").with("commands", commands);
    let script = format!("'{HOST}' test --debug{debugger} -f dim < commands");
    run(project.command("sh").args(["-c", &script]))
}

#[cfg(target_os = "linux")] // It needs `sh`.
#[test]
#[ignore = "needs gdb"]
fn gdb_stops_in_the_one_test() {
    let outcome = debugged("", "continue\n").says("Breakpoint 1, test_dim_without_a_lamp () at ");
    outcome.says("SIGSEGV").says("lamp.c:22").says("--tests 0 0");
}

#[cfg(target_os = "linux")] // It needs `sh`.
#[test]
#[ignore = "needs lldb"]
fn lldb_stops_in_the_one_test() {
    debugged("=lldb", "").says("stop reason = breakpoint 1").says("test_dim_without_a_lamp at test_lamp.c:7");
}
