//! Choosing tests, and what is said of them.

use cmock_host::config::Config;
use cmock_host::suite::{Request, Suite, Verdict};

use super::*;

const MIXED: &str = r#"#include <stdio.h>
#include "unity.h"
void test_passes(void) { puts("a <b> & \1\377"); }
void test_fails(void) {
    TEST_ASSERT_EQUAL_INT_MESSAGE(1, 2, "<&\">");
}
void test_waits(void) { TEST_IGNORE_MESSAGE("later"); }
"#;

#[test]
fn the_report_points_at_each_failure() {
    let project =
        Project::new().with("test/test_a.c", MIXED).with("test/test_empty.c", "#include \"unity.h\"\n");
    test(&project, "")
        .exits_with(1)
        .says("FAIL  test/test_a.c (1 passed, 1 failed, 1 ignored)")
        .says("\ntest/test_a.c:5:test_fails:FAIL: Expected 1 Was 2")
        .says("\ntest/test_a.c:7:test_waits:IGNORE: later")
        .says("test_empty_warning:IGNORE")
        .says("TESTED: 4  PASSED: 1  FAILED: 1  IGNORED: 2");
    test(&project, "--raw test_a")
        .exits_with(1)
        .says("test/test_a.c:3:test_passes:PASS")
        .says("3 Tests 1 Failures 1 Ignored")
        .does_not_say("TESTED");
}

#[test]
fn filters_choose_tests_and_spare_other_files_the_compiler() {
    let project = Project::new().with("test_a.c", MIXED).with("test_b.c", test_file("", "broken"));
    test(&project, "-f pass -f w*ts").succeeds().says("TESTED: 2  PASSED: 1");
    test(&project, "-x fails -x _it -x waits").succeeds().says("TESTED: 1  PASSED: 1");
}

#[test]
fn shards_run_each_file_once() {
    let names = ["test_a.c", "test_b.c", "test_c.c"];
    let project = names.iter().fold(Project::new(), |project, name| project.with(name, test_file("", "")));
    let output: String =
        (1..=2).map(|number| test(&project, &format!("--shard {number}/2")).succeeds().stdout).collect();
    assert_eq!(names.map(|name| output.matches(name).count()), [1; 3]);
    test(&project, "--shard 0/2").exits_with(2);
}

#[test]
fn junit_has_every_outcome_with_text_escaped() {
    let project = Project::new().with("test_a.c", MIXED).with("test_b.c", test_file("", "broken"));
    test(&project, "--junit out/report.xml").exits_with(1);
    let xml = project.read("out/report.xml");
    for wanted in [
        r#"tests="4""#,
        r#"failures="1" errors="1""#,
        "&lt;&amp;&quot;&gt;",
        "a &lt;b&gt; &amp;",
        "<skipped",
        "cannot compile test_b.c",
        r#"line="5""#,
    ] {
        assert!(xml.contains(wanted), "{wanted} should be in\n{xml}");
    }
    assert!(!xml.contains('\u{1}'));
    test(&project, "--junit out/report.xml --when_ptr=x").exits_with(1);
    assert!(!project.has("out/report.xml"));
}

#[test]
fn the_library_gives_results_as_data() {
    let project = Project::new().with("test_a.c", MIXED);
    let request = Request {
        paths: vec![project.root().into()],
        build_root: Some(project.path("out")),
        ..Request::new(Config::default())
    };
    let report = Suite::find(request).unwrap().run(&[]).unwrap();
    let verdicts: Vec<_> = report.files[0].results.iter().map(|result| result.verdict).collect();
    assert_eq!(verdicts, [Verdict::Passed, Verdict::Failed, Verdict::Ignored]);
    assert!(!report.is_success());
}
