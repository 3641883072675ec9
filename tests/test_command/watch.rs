//! `--watch`. The wrong pass here is a green result that a change has outdated.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use super::{WITH_MOCK, WITH_REAL, gauge_in, project_file, test, test_file};
use crate::support::{HOST, Outcome, PATIENCE, Project, eventually};

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(project: &Project, folder: &str, arguments: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = project.command(HOST);
        command
            .current_dir(project.path(folder))
            .args(["test", "--watch"])
            .args(arguments.split_whitespace());
        let child =
            command.stdin(Stdio::piped()).stderr(writer.try_clone().unwrap()).stdout(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The output of the next run that says `text`. On a crowded machine, one save may be heard of in parts.
    #[track_caller]
    fn until(&self, text: &str) -> Outcome {
        let (mut all, mut run) = (String::new(), String::new());
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no run says `{text}`:\n{all}{run}")
            };
            run += &format!("{}\n", line.replace('\\', "/"));
            if line.contains("Waiting for a change") {
                if run.contains(text) {
                    return Outcome { command: "--watch".into(), status: Some(0), stdout: run, stderr: all };
                }
                all += &std::mem::take(&mut run);
            }
        }
    }

    #[track_caller]
    fn turns_red(&self) -> Outcome {
        self.until("FAILED: 1")
    }

    #[track_caller]
    fn turns_green(&self) -> Outcome {
        self.until("FAILED: 0  IGNORED: 0\n")
    }

    fn press_enter(&mut self) {
        self.child.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// As careful editors do. The file aside is hidden, so that one save is one change however slow the machine is.
fn save(project: &Project, name: &str, content: impl AsRef<[u8]>) {
    let aside = project.path(name).with_file_name(".aside");
    // This opens the folder too. Wine reports changes only in folders that have been opened.
    project.write(&aside, content);
    // Windows refuses this while a run has the file open.
    eventually("the file is replaced", || fs::rename(&aside, project.path(name)).is_ok());
}

fn two_tests() -> Project {
    gauge_in("src")
        .with("test/test_mocked.c", test_file("gauge.h Mockadc.h", WITH_MOCK))
        .with("test/test_real.c", test_file("gauge.h adc.h", WITH_REAL))
}

/// Its test passes while `LIMIT` is 1.
fn with_limit(test: &str, include: &str) -> Project {
    Project::new().with(test, test_file(include, "TEST_ASSERT_EQUAL_INT(1, LIMIT);"))
}

#[test]
fn a_save_runs_only_its_tests_and_every_failure_stays_in_the_summary() {
    let project = two_tests();
    let mut watch = Watching::start(&project, ".", "");
    watch.turns_green().says("PASSED: 2");

    save(&project, "src/adc.c", "int adc_read(void) { return 2; }\n");
    watch.turns_red().says("Changed: src/adc.c").says("FAIL  test/test_real.c").does_not_say("test_mocked.c");

    save(&project, "test/test_mocked.c", project.read("test/test_mocked.c") + "/* The same program. */\n");
    let outcome = watch.until("PASS  test/test_mocked.c").does_not_say("FAIL  test/test_real.c");
    let outcome = outcome.says("test/test_real.c:4:test_it:FAIL").says("PASSED: 1  FAILED: 1");
    let last_line = outcome.stdout.lines().last().unwrap();
    assert!(last_line.starts_with("1 test file") && include_str!("../../docs/watch.md").contains(last_line));

    // No lock is held between runs.
    test(&project, "").exits_with(1).says("compiled 0, linked 0");
    watch.press_enter();
    watch.until("Running all").says("PASS  test/test_mocked.c").says("FAIL  test/test_real.c");
}

#[test]
fn a_file_that_does_not_build_is_shown_until_it_is_mended() {
    let project = two_tests().with("src/adc.c", "int adc_read(void) { return one; }\n");
    let watch = Watching::start(&project, ".", "");
    watch.until("FILES WITH ERRORS: 1");
    save(&project, "test/test_mocked.c", test_file("gauge.h Mockadc.h", ""));
    watch.until("PASS  test/test_mocked.c").says("cannot compile src/adc.c").says("FILES WITH ERRORS: 1");
    save(&project, "src/adc.c", "int adc_read(void) { return 1; }\n");
    watch.turns_green().says("PASSED: 2");
}

#[test]
fn files_and_folders_may_come_and_go() {
    let project = Project::new();
    let watch = Watching::start(&project, ".", "");
    watch.until("found no test files");
    project.write("test/test_a.c", test_file("", ""));
    watch.turns_green();
    project.write("test/new/deep/test_b.c", test_file("", "TEST_FAIL();"));
    watch.turns_red().says("PASSED: 1");
    fs::rename(project.path("test/new"), project.path("attic")).unwrap();
    watch.turns_green().says("TESTED: 1");
    fs::rename(project.path("build"), project.path(".old-build")).unwrap();
    save(&project, "test/test_a.c", test_file("", "TEST_FAIL();"));
    watch.turns_red();
    fs::remove_file(project.path("test/test_a.c")).unwrap();
    watch.until("found no test files");
}

#[test]
fn a_new_header_that_hides_another_is_seen() {
    let project = with_limit("test/test_a.c", "limit.inc").with("src/limit.inc", "#define LIMIT 1\n");
    let watch = Watching::start(&project, ".", "");
    watch.turns_green();
    project.write("test/limit.inc", "#define LIMIT 2\n");
    watch.turns_red();
    fs::remove_file(project.path("test/limit.inc")).unwrap();
    watch.turns_green();
}

#[test]
fn a_header_outside_the_project_is_seen_even_if_it_never_compiled() {
    let project = with_limit("fw/test/test_a.c", "../../common/limit.h").with("common/limit.h", "no C;\n");
    let watch = Watching::start(&project, "fw", "");
    watch.until("FILES WITH ERRORS: 1");
    save(&project, "common/limit.h", "#define LIMIT 1\n");
    watch.turns_green();
    fs::remove_dir_all(project.path("common")).unwrap();
    watch.until("FILES WITH ERRORS: 1");
    project.write("common/limit.h", "#define LIMIT 2\n");
    watch.turns_red();
    save(&project, "common/limit.h", "#define LIMIT 1\n");
    watch.turns_green();
}

#[test]
fn a_project_and_its_mixin_are_read_again_and_may_be_broken() {
    let limit = |value: u8| format!(":defines:\n  :test: [LIMIT={value}]\n");
    let project = with_limit("fw/test/test_a.c", "")
        .with("fw/project.yml", ":paths: [")
        .with("mixins/limit.yml", limit(1));
    let watch = Watching::start(&project, ".", "fw --mixin mixins/limit.yml");
    watch.until("is not valid YAML");
    save(&project, "fw/project.yml", project_file(""));
    watch.turns_green();
    save(&project, "mixins/limit.yml", limit(2));
    watch.turns_red();
    save(&project, "mixins/limit.yml", ":defines: {");
    watch.until("is not valid YAML");
    save(&project, "mixins/limit.yml", limit(1));
    watch.turns_green();
}

#[test]
fn a_change_of_the_environment_runs_the_same_program_again() {
    let body = "TEST_ASSERT_EQUAL_STRING(\"a\", getenv(\"BOARD\"));";
    let board = |name: &str| project_file(&format!(":environment:\n  - :board: {name}"));
    let project =
        Project::new().with("test/test_a.c", test_file("stdlib.h", body)).with("project.yml", board("a"));
    let watch = Watching::start(&project, ".", "");
    watch.turns_green();
    save(&project, "project.yml", board("b"));
    watch.turns_red();
}

#[test]
fn plugins_templates_and_helpers_are_seen() {
    let plugin = |value: u8| {
        format!(
            "return {{ name = 'limit', api_version = 1, generate = function() return {{ declarations = '#define LIMIT {value}' }} end }}"
        )
    };
    let options = ":cmock:\n  :plugins: [../tools/limit.lua]\n  :templates: ../templates\n  :unity_helper_path: ../helper/helper.h\n  :includes: [helper.h]\n";
    let project = with_limit("fw/test_a.c", "Mockadc.h")
        .with("fw/adc.h", "void adc_off(void);\n")
        .with("fw/cmock.yml", options)
        .with("helper/helper.h", "")
        .with("templates/banner.hbs", "/* Ours. */")
        .with("tools/limit.lua", plugin(1));
    let watch = Watching::start(&project, "fw", "");
    watch.turns_green();
    save(&project, "tools/limit.lua", plugin(2));
    watch.turns_red();
    save(&project, "templates/epilogue.hbs", "#undef LIMIT\n#define LIMIT 1\n");
    watch.turns_green();
    save(&project, "helper/helper.h", "#error from the helper\n");
    watch.until("from the helper").says("FILES WITH ERRORS: 1");
}

#[test]
fn a_save_during_a_run_brings_another() {
    // The test itself saves the header, as a quick user might.
    let body = "if (LIMIT == 1) { FILE *file = fopen(\"src/limit.h\", \"w\"); fputs(\"#define LIMIT 2\\n\", file); fclose(file); }
                TEST_ASSERT_EQUAL_INT(1, LIMIT);";
    let project = Project::new()
        .with("test/test_a.c", test_file("stdio.h limit.h", body))
        .with("src/limit.h", "#define LIMIT 1\n");
    let watch = Watching::start(&project, ".", "");
    watch.turns_green();
    watch.turns_red().says("Changed: src/limit.h");
}

#[test]
fn a_data_file_runs_the_tests_that_name_it_or_its_folder() {
    let reads = |path: &str| {
        let body = format!(
            "char path[40]; FILE *file; int first; sprintf(path, {path}); file = fopen(path, \"r\"); \
                            first = fgetc(file); fclose(file); TEST_ASSERT_EQUAL_INT('1', first);"
        );
        test_file("stdio.h", &body)
    };
    let project = Project::new()
        .with("test/test_whole.c", reads("\"reading.txt\""))
        .with("test/test_joined.c", reads("\"captures/%d.bin\", 7"))
        .with("project.yml", project_file(":flags: {:test: {:compile: [-O2, -g0]}}"))
        .with("reading.txt", "1")
        .with("captures/7.bin", "1");
    let watch = Watching::start(&project, ".", "");
    watch.turns_green();
    project.write("NOTES.md", "Nothing reads this.");
    save(&project, "reading.txt", "2");
    watch.turns_red().says("FAIL  test/test_whole.c").does_not_say("test_joined").does_not_say("NOTES");
    save(&project, "captures/7.bin", "2");
    watch.until("FAILED: 2").does_not_say("FAIL  test/test_whole.c");
}

#[test]
fn a_data_file_that_is_saved_during_a_run_is_not_taken_for_an_output() {
    // As a quick user might, the first run saves one file, and the run which that brings saves another.
    let body = r#"FILE *file; int has_first, has_second;
        if ((has_first = (file = fopen("first.txt", "r")) != NULL)) fclose(file);
        if ((has_second = (file = fopen("second.txt", "r")) != NULL)) fclose(file);
        TEST_ASSERT_FALSE(has_second);
        fclose(fopen(has_first ? "second.txt" : "first.txt", "w"));"#;
    let project = Project::new().with("test/test_a.c", test_file("stdio.h", body));
    Watching::start(&project, ".", "").turns_red().says("second.txt");
}

#[test]
fn a_test_that_writes_a_new_file_each_time_starts_no_endless_series() {
    let body = r#"char name[20]; FILE *file; int number = 0;
        while (sprintf(name, "test/%d.log", ++number), (file = fopen(name, "r")) != NULL) fclose(file);
        fclose(fopen(name, "w"));"#;
    let project = Project::new().with("test/test_a.c", test_file("stdio.h", body));
    let watch = Watching::start(&project, ".", "");
    while !watch.lines.recv_timeout(PATIENCE).unwrap().contains("taken for an output") {
        assert!(!project.has("test/20.log"));
    }
}

#[test]
#[cfg(unix)] // Its hook needs `sh`.
fn what_tests_and_hooks_write_starts_no_endless_series() {
    let body =
        "FILE *file = fopen(\"out.log\", \"a\"); fputs(\"run\\n\", file); fclose(file); TEST_ASSERT(BUILD);";
    let hooks =
        ":plugins: {:enabled: [command_hooks]}\n:command_hooks:\n  :pre_build: {:executable: sh stamp.sh}";
    let project = Project::new()
        .with("project.yml", project_file(hooks))
        .with("stamp.sh", "echo \"#define BUILD $$\" > src/build.h")
        .with("src/build.h", "")
        .with("test/test_a.c", test_file("stdio.h build.h", body));
    let watch = Watching::start(&project, ".", "");
    watch.turns_green();
    watch.until("Changed: out.log");
    assert!(watch.lines.recv_timeout(PATIENCE).unwrap().starts_with("out.log changes in each run"));
    save(&project, "test/test_a.c", test_file("", "TEST_FAIL();"));
    assert_eq!(watch.turns_red().stderr, "");
    assert_eq!(project.read("out.log"), "run\nrun\n");
}

#[test]
#[cfg(unix)] // Its hook needs `cp`.
fn a_project_that_is_saved_while_its_first_hook_runs_is_read_again() {
    let hooks = ":plugins: {:enabled: [command_hooks]}\n:command_hooks:\n  :pre_build: {:executable: cp next project.yml}";
    let project = with_limit("test/test_a.c", "")
        .with("project.yml", project_file(&format!(":defines: {{:test: [LIMIT=1]}}\n{hooks}")))
        .with("next", project_file(":defines: {:test: [LIMIT=2]}"));
    let watch = Watching::start(&project, ".", "");
    watch.turns_green();
    watch.turns_red();
}

#[test]
#[ignore = "needs gcov"]
fn coverage_is_of_every_test_in_each_run() {
    let project = two_tests();
    let watch = Watching::start(&project, ".", "--fail-under 100");
    watch.turns_green();
    let whole = project.read("build/cmock-host/coverage/lcov.info");
    save(&project, "test/test_mocked.c", project.read("test/test_mocked.c") + "\n");
    watch.until("Changed: test/test_mocked.c").says("PASS  test/test_real.c");
    assert_eq!(project.read("build/cmock-host/coverage/lcov.info"), whole);
}

#[test]
fn reports_hold_the_files_that_did_not_run_again() {
    let project = two_tests();
    let watch = Watching::start(&project, ".", "--junit results.xml");
    watch.turns_green();
    save(&project, "test/test_real.c", test_file("", "TEST_FAIL();"));
    watch.turns_red();
    assert!(project.read("results.xml").contains("tests=\"2\""));
}
