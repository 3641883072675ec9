//! `--html`, and the same page as a project's report.

use super::*;

const HOSTILE: &str = "</pre><script>document.title='run'</script><img src=x onerror=alert(1)>";

/// A failure with markup in its message, its output, its source, its calls and the name of its file.
fn failing_with_markup() -> Project {
    let statements =
        format!("puts(\"{HOSTILE}\"); MOCK_EXPECT(say); app(); TEST_FAIL_MESSAGE(\"{HOSTILE}\");");
    let name = if cfg!(windows) { "test/test_&amp;.c" } else { "test/test_<b>&amp;.c" };
    app(
        "#include <stdio.h>\nvoid say(const char *text);",
        &format!("/* {HOSTILE} */"),
        "say(\"<script>\"), 0",
    )
    .with(name, test_file("app.h Mockdev.h", &statements))
}

#[track_caller]
fn assert_holds(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(
            page.contains(part),
            "the page should hold `{part}`\n{}",
            &page[page.find("<body").unwrap_or(0)..]
        );
    }
}

#[test]
fn a_green_run_and_a_red_one_read_so() {
    let project = Project::copy_of("docs/examples/charger");
    test(&project, "--html out/report.html").succeeds();
    let page = project.read("out/report.html");
    assert_holds(&page, &["All 2 tests passed", "<header class=\"passed\">", "test_charges_a_low_cell"]);
    assert!(!page.contains("id=\"failures\"") && !page.contains("id=\"coverage\""));
    assert!(
        !page.contains("src=") && !page.contains("url(") && !page.contains("://"),
        "it needs another file"
    );

    project.write("src/charger.c", project.read("src/charger.c").replace("< 4200)", "<= 4200)"));
    test(&project, "--html out/report.html").exits_with(1);
    let page = project.read("out/report.html");
    let marked = "<tr class=\"marked\"><th>16<td>    relay_set_Expect(0);";
    assert_holds(&page, &["1 of 2 tests failed", "<header class=\"failed\">", marked]);
    // Windows has no last calls to draw.
    #[cfg(unix)]
    assert_holds(
        &page,
        &[
            "<div><span>adc.h</span></div><div><span>relay.h</span></div>",
            "style=\"--to: 1; --depth: 0\"><span><b>adc_millivolts</b>(<i>channel=</i>1)</span>",
            "class=\"step answer\" style=\"--to: 1; --depth: 0\"><span>4200</span>",
            "style=\"--to: 2; --depth: 0\"><span><b>relay_set</b>(<i>is_closed=</i>1) <em>did not return</em>",
        ],
    );
}

#[test]
fn a_run_that_fails_without_a_failed_test_is_not_green() {
    let project =
        Project::new().with("test_a.c", test_file("", "")).with("test_b.c", test_file("", "no_such = 1;"));
    test(&project, "--html out.html").exits_with(1);
    assert_holds(
        &project.read("out.html"),
        &["1 test file had errors", "<header class=\"failed\">", "no_such"],
    );
    test(&project, "--html out.html test_a.c -f test_it -f absent").exits_with(1);
    assert_holds(&project.read("out.html"), &["<header class=\"failed\">", "selects no test"]);
    // No page of an earlier run outlives one that cannot start.
    test(&project, "--html out.html no_such_test").exits_with(1);
    assert!(!project.has("out.html"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_crash_shows_its_frames_and_their_lines() {
    let project =
        app("", "int *volatile none;", "*none").with("test/test_app.c", test_file("app.h", "app();"));
    test(&project, "--html out.html").exits_with(1);
    let parts = [
        "A null pointer was used.",
        "<b>app</b> <span class=\"place\">src/app.c:3<",
        "marked\"><th>3<td>int app",
    ];
    assert_holds(&project.read("out.html"), &parts);
}

#[test]
fn only_a_report_is_replaced() {
    let own_page = "<!DOCTYPE html>\n<title>Mine</title>\n";
    let project = Project::new().with("test_a.c", test_file("", "")).with("index.html", own_page);
    for file in ["index.html", "test_a.c", "new.c"] {
        test(&project, &format!("--html {file}")).exits_with(1).says("is no file for `--html`");
    }
    assert_eq!(project.read("index.html"), own_page);
    assert_eq!(project.files(), ["index.html", "test_a.c"]);
}

#[test]
fn a_projects_html_report_is_this_page_and_users_text_stays_text() {
    let sections = ":plugins: {:enabled: [report_tests_log_factory]}\n:report_tests_log_factory: {:reports: [html]}\n\
                    :cmock: {:syntax: :fluent}";
    let project = failing_with_markup().with("project.yml", project_file(sections));
    test(&project, "").exits_with(1);
    let page = project.read("build/artifacts/test/tests_report.html");
    assert_holds(&page, &["1 of 1 test failed", "&lt;/pre&gt;&lt;script&gt;", "&amp;amp;.c"]);
    assert_eq!((page.matches("<script").count(), page.matches("<img").count()), (1, 0));
}

#[test]
#[ignore = "needs gcov"]
fn sources_are_coloured_by_line() {
    let project = Project::copy_of("docs/examples/charger");
    test(&project, "--html out.html --fail-under 90").exits_with(1);
    assert_holds(
        &project.read("out.html"),
        &[
            "No test failed, but the run did",
            "<tr class=\"run\"><th>7<th>2<th><td>    int millivolts",
            "<tr class=\"partly\"><th>9<th>2<th>2/4<td>",
            "<tr class=\"missed\"><th>10<th>0<th><td>        relay_set(0);",
            "no test links it",
        ],
    );
}

/// What Chromium has made of a page, once its scripts have run.
#[cfg(unix)] // Wine has no Chromium.
fn loaded(project: &Project, page: &str) -> String {
    let mut chromium = project.command("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", project.path("profile").display()));
    if run(project.command("id").arg("-u")).stdout.trim() == "0" {
        // It does not start as root otherwise.
        chromium.arg("--no-sandbox");
    }
    run(chromium.arg(format!("file://{}", project.path(page).display()))).succeeds().stdout
}

#[test]
#[cfg(unix)] // Wine has no Chromium.
#[ignore = "needs Chromium and gcov"]
fn a_browser_shows_markup_in_a_message_as_text() {
    let project = failing_with_markup();
    test(&project, "--html out.html --coverage --syntax=fluent").exits_with(1);
    let document = loaded(&project, "out.html");
    let as_text = HOSTILE.replace('<', "&lt;").replace('>', "&gt;");
    let message = format!("<span class=\"message\">{as_text}</span>");
    assert_holds(
        &document,
        &[
            &message,
            &format!("/* {as_text} */"),
            ": 1 of 1 test failed</title>",
            "<i>text=</i>\"&lt;script&gt;\")",
        ],
    );
    assert_eq!((document.matches("<script").count(), document.matches("<img").count()), (1, 0));
    // Our own script has run, so one of the test's would have too.
    assert_holds(&document, &["aria-label=\"Filter the tests\">"]);
}
