//! What becomes of users' files, and what they are told.

use std::fs;

use super::{CONFIGURATION, HEADER, INCLUDES, counts, project};
use crate::support::{HOST, Project, run};

const SIMPLE: &str =
    "void test_it(void) { dev_get_ExpectAndReturn(4); TEST_ASSERT_EQUAL_INT(4, dev_get()); }\n";

const UNTIDY: &str = r#"
static int on = 1, kept;

void test_comments(void)
{
	int reading = 7, dummy;

	// before
	dev_read_ExpectAndReturn(/* channel */ 1, &dummy /* unused */, 0); // beside
	/* above the waiver */
	dev_read_IgnoreArg_sample(); // beside the waiver
	dev_set_Expect(1, // level
	               on << 8);
	reading = 8;
	dev_read_ReturnThruPtr_sample(&reading);
	dev_read(1, &kept), dev_set(1, 0);
}

void test_spaces( void )
{
    dev_say_Ignore();
    dev_say_StopIgnore();
    dev_say_Expect( "a long text, which with the name of its clause and the rest of the statement needs two lines" );
    dev_read_ExpectAnyArgsAndReturn( 0 ); dev_read_ReturnThruPtr_sample( &on ); dev_read( 0, &kept );
    if( on ) dev_set_Expect( 1,
                             2 );
#if 0
    dev_get_ExpectAndReturn( 1 );
#endif
    dev_say( "a long text, which with the name of its clause and the rest of the statement needs two lines" );
    dev_set( 1, 2 );
    dev_get_IgnoreAndReturn( 1 );
    dev_get_IgnoreAndReturn( 2 ); /* from then on */
}
"#;

#[test]
fn the_manual_shows_what_is_printed() {
    let project = Project::copy_of("docs/examples/migrate");
    let (before, outcome) = (project.read("test_adc.c"), project.host(["migrate", "test_adc.c"]).succeeds());
    let page = include_str!("../../docs/migrate.md");
    for line in outcome.text().lines().filter(|line| line.starts_with(['+', '-', 'n', 't'])) {
        assert!(page.contains(line), "the page should show `{line}`");
    }
    assert_eq!((project.read("test_adc.c"), project.files().len()), (before, 3));
    project.host(["migrate", "--write", "."]).succeeds().says("rewrote 4 of 6");
    project.host(["test"]).succeeds().says("PASSED: 2");
}

#[test]
fn comments_and_layout_are_kept_and_nothing_new_draws_a_warning() {
    let project = project([INCLUDES, UNTIDY].concat());
    let diff = project.host(["migrate", "test_dev.c"]).succeeds().stdout;
    project.host(["migrate", "--write", "test_dev.c"]).succeeds();
    insta::assert_snapshot!("untidy", [project.read("test_dev.c"), diff].join("\n"));
    run(project.command(HOST).arg("test").env("CFLAGS", "-std=c99 -Wall -Wextra -Werror")).succeeds();
}

#[test]
fn encoding_and_line_ends_are_kept() {
    let plain = project([INCLUDES, UNTIDY].concat());
    plain.host(["migrate", "--write", "test_dev.c"]).succeeds();
    for (start, line_end, letter) in
        [(&b"\xEF\xBB\xBF"[..], "\r\n", "\u{e9}".as_bytes()), (b"", "\r", b"\xE9"), (b"", "\n", b"\xE9")]
    {
        let saved = |text: &str| {
            let text = text.trim_end().replace('\n', line_end);
            let parts: Vec<_> =
                text.split("ee").flat_map(|part| part.split("sid")).map(str::as_bytes).collect();
            [start, &parts.join(&[b"x", letter][..].concat()[..])].concat()
        };
        let project = project(saved(&[INCLUDES, UNTIDY].concat()));
        project.host(["migrate", "--write", "test_dev.c"]).succeeds();
        let written = fs::read(project.path("test_dev.c")).unwrap();
        assert!(written == saved(&plain.read("test_dev.c")), "{}", String::from_utf8_lossy(&written));
    }
}

#[test]
fn the_configuration_to_add_is_named() {
    let project = Project::new().with("dev.h", HEADER).with("test_dev.c", [INCLUDES, SIMPLE].concat());
    project.host(["migrate", "."]).succeeds().says("`--syntax=both`").says("no configuration was read");
    project.write("cmock.yml", ":cmock:\n  :plugins: []\n");
    let outcome = run(project.command(HOST).args(["migrate", "--write", "."]).env("CFLAGS", "-std=c89"));
    outcome.succeeds().says("`:syntax: :both` under `:cmock:` in cmock.yml").says("`-std=c99` or later");
    project.write("cmock.yml", ":cmock:\n  :syntax: :both\n");
    project.host(["test"]).succeeds();
    project.host(["migrate", "."]).succeeds().does_not_say("WARNING");
}

#[test]
fn a_project_gives_the_tests_and_their_mocks() {
    let paths = ":paths:\n  :test: [spec]\n  :source: [src]\n  :include: [src]\n  :support: [help]\n";
    let test = "#include \"unity.h\"\n#include \"app.h\"\n#include \"MockAll.h\"\n\
                void test_it(void) { dev_get_ExpectAndReturn(4); TEST_ASSERT_EQUAL_INT(4, app_Ignore()); }\n";
    let project = Project::new()
        .with("fw/project.yml", [CONFIGURATION, paths].concat())
        .with("fw/src/dev.h", HEADER)
        .with("fw/src/app.h", "int app_Ignore(void);\n")
        .with("fw/src/app.c", "#include \"dev.h\"\nint app_Ignore(void) { return dev_get(); }\n")
        .with("fw/help/nothing.h", "")
        .with("fw/spec/test_app.c", test);
    project.host(["migrate", "fw"]).succeeds().says("--- fw/spec/test_app.c").says("1 of 1");
    project.host(["migrate", "--write", "fw/spec"]).succeeds();
    assert!(!project.has("fw/build") && project.read("fw/spec/test_app.c").contains("MOCK_EXPECT(dev_get"));
    project.host(["test", "fw"]).succeeds();
}

#[test]
fn a_header_is_read_after_the_includes_that_it_needs() {
    let test = "#include \"unity.h\"\n#include \"volts.h\"\n#include \"Mockdev.h\"\n\
                void test_it(void) { dev_drive_Expect(1.0); dev_stop_Expect(); }\n";
    let project = project(test)
        .with("volts.h", "#pragma once\ntypedef double volts_t;\n")
        .with("dev.h", "void dev_drive(volts_t volts);\nvoid dev_stop(void);\n");
    project.host(["migrate", "."]).succeeds().says("`volts` holds floating-point numbers").says("1 of 2");
}

#[test]
fn a_file_that_cannot_be_understood_stays_and_stops_no_other() {
    let bad = [
        (
            "test_plugin.c",
            format!("{INCLUDES}void test_it(void) {{ dev_get_ExpectAndThrow(1); }}"),
            "no mock has",
        ),
        ("test_header.c", format!("#include \"Mocklost.h\"\n{SIMPLE}"), "cannot find lost.h"),
        ("test_wide.c", "\0a\0b".into(), "UTF-16"),
        ("test_cut.c", format!("{INCLUDES}void test_it(void) {{ dev_set_Expect(1, "), "test_cut.c"),
    ];
    let project = project([INCLUDES, SIMPLE].concat());
    bad.iter().for_each(|(name, text, _)| project.write(name, text));
    let mut outcome = project.host(["migrate", "--write", "."]).exits_with(1);
    for (name, text, message) in bad {
        assert_eq!(project.read(name), text);
        outcome = outcome.says(message);
    }
    assert!(project.read("test_dev.c").contains("MOCK_EXPECT"));
    project.host(["migrate", "nowhere.c"]).exits_with(1).says("cannot read nowhere.c");
}

#[test]
fn a_read_only_file_stops_all_writing() {
    let text = [INCLUDES, SIMPLE].concat();
    let project = project(&text).with("test_locked.c", &text);
    let mut permissions = project.path("test_locked.c").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("test_locked.c"), permissions).unwrap();
    project.host(["migrate", "--write", "."]).exits_with(1).says("read-only");
    assert_eq!([project.read("test_dev.c"), project.read("test_locked.c")], [text.clone(), text]);
}

/// With quadratic work anywhere, this would run out of the harness's patience.
#[test]
fn a_long_test_and_a_long_chain_of_helpers_are_no_burden() {
    let mut text =
        format!("{INCLUDES}static int x;\nstatic void step_0(void) {{ dev_get_IgnoreAndReturn(1); }}\n");
    text.extend((1..5000).map(|at| format!("static void step_{at}(void) {{ step_{}(); }}\n", at - 1)));
    let calls =
        "dev_read_ExpectAnyArgsAndReturn(0);\ndev_set_Expect(1, 2);\ndev_read_ReturnThruPtr_sample(&x);\n";
    text += &format!("void test_it(void)\n{{\nstep_4999();\n{}}}\n", calls.repeat(10_000));
    assert_eq!(counts(&project(text).host(["migrate", "test_dev.c"]).succeeds()), (30_001, 30_001));
}
