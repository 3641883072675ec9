//! `--suggest`: what it prints is pasted, and the test then passes until the code changes.

use super::*;

const TEST: &str = "test/test_app.c";

/// `app` has this body, and may call `dev_read`, `dev_write` and `dev_halt`.
fn device(body: &str, statements: &str) -> Project {
    let declarations =
        "int dev_read(int port); void dev_write(int value); _Noreturn void dev_halt(int code);";
    app(declarations, &format!("static int work(void) {{ {body} }}"), "work()")
        .with(TEST, test_file("app.h Mockdev.h", &format!("\n/* test_it */\n{statements}\n")))
}

/// Puts each suggestion in place of the comment that has the rest of its heading.
fn paste(project: &Project, variables: &[(&str, &str)]) -> Outcome {
    let outcome = test_with(project, variables, "--suggest").exits_with(1);
    for suggestion in outcome.stdout.split("\n    Add to ").skip(1) {
        let (place, rest) = suggestion.split_once(":\n").unwrap();
        let code: Vec<_> = rest.lines().take_while(|line| line.starts_with("        ")).collect();
        let (text, comment) = (project.read(TEST), format!("/* {place} */"));
        assert!(text.contains(&comment), "{}", outcome.stdout);
        project.write(TEST, text.replace(&comment, &code.join("\n")));
    }
    outcome
}

fn all_kinds() -> Project {
    Project::new()
        .with("src/dev.h", include_str!("programs/dev.h"))
        .with("src/app.c", include_str!("programs/app.c"))
        .with("src/app.h", "int app(void);\n")
        .with(
            TEST,
            test_file("app.h Mockdev.h", "\n/* test_it */\napp(); (void)secret;")
                .replace("void test", "static int secret;\nvoid test"),
        )
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine cannot mark unset variables")]
fn the_manual_shows_real_output() {
    debugging::prints_what_the_page_shows(include_str!("../../docs/suggest.md"));
}

#[test]
#[cfg_attr(windows, ignore = "the gcc under Wine cannot mark unset variables")]
fn every_kind_of_argument_is_pasted_and_then_checked() {
    let project = all_kinds();
    paste(&project, &[])
        .says("MOCK_CHECK_ARG(status, DEV_BUSY)")
        .says("MOCK_CHECK_ARG(flag, true)")
        .says("MOCK_RETURNS(false)")
        .says(r#"MOCK_EXPECT(dev_say, MOCK_CHECK_ARG(text, "made \"here\"\n"));"#)
        .says("MOCK_CHECK_MEM(data, (const unsigned char[]){0x9F, 0x00}, 2)")
        .says("MOCK_CHECK_PTR(handler, app_handler)")
        .says("/* not checked: setup.label, setup.spare */")
        .says("MOCK_EXPECT(dev_hidden); /* not checked: context, either, dma_from, dma_to */")
        .says("MOCK_FILL_VALUE(length, 0)")
        .says("turn < 4; turn++) {\n            MOCK_EXPECT(dev_tick, MOCK_CALLED(2));");
    test(&project, "").succeeds().does_not_say("warning");
    test(&project, "--suggest").succeeds().does_not_say("Add to");

    let source = project.read("src/app.c");
    for (right, wrong) in
        [("0.1f", "0.11f"), ("0x9F", "0x9E"), ("900", "901"), ("ready = 1", "ready = 0"), ("< 4", "< 5")]
    {
        project.write("src/app.c", source.replace(right, wrong));
        test(&project, "").exits_with(1).says("Function dev_");
    }
}

#[test]
#[ignore = "needs clang and its sanitizers"]
fn other_compilers_and_flags_give_lines_that_pass_too() {
    for variables in
        [[("CC", "clang"), ("CFLAGS", "-O2 -fsanitize=address")], [("CC", "gcc"), ("CFLAGS", "-no-pie")]]
    {
        let project = all_kinds();
        paste(&project, &variables).says("MOCK_FILL_VALUE(level, 0.0f)").says("{-1, 4, 900}");
        test_with(&project, &variables, "").succeeds();
    }
}

#[test]
fn a_bool_is_a_number_where_the_test_has_no_word_for_it() {
    let project = app("_Bool dev_set(_Bool is_on);", "", "dev_set(1)")
        .with(TEST, test_file("app.h Mockdev.h", "\n/* test_it */\napp();"));
    paste(&project, &[]).says("MOCK_CHECK_ARG(is_on, 1), MOCK_RETURNS(0)");
    test(&project, "").succeeds();
}

#[test]
fn a_test_that_needed_one_fails_whatever_it_does_next() {
    for rest in
        ["", "TEST_IGNORE();", "TEST_PASS();", "Mockdev_Destroy(); Mockdev_Init();", "fclose(stdout);"]
    {
        let project = device("return dev_read(1);", &format!("app(); {rest}"));
        project.write(TEST, format!("#include <stdio.h>\n{}", project.read(TEST)));
        test(&project, "--suggest").exits_with(1).says("test_it:FAIL");
    }
    // The engine itself fails it, so that the program's own output agrees.
    let project = device("return dev_read(1);", "app();");
    test(&project, "--plugins suggest --raw").exits_with(1).says("FAIL:Function dev_read:Called more times");
}

#[test]
fn a_call_outside_any_test_fails_the_run_with_or_without_it() {
    let project = device("return dev_read(1);", "");
    project.write(TEST, project.read(TEST) + "int suiteTearDown(int failures) { app(); return failures; }\n");
    for arguments in ["", "--suggest"] {
        let outcome = test(&project, arguments).exits_with(1).says("Function dev_read:Called more times");
        outcome.says("exited with status 1 after its last test").does_not_say("Add to");
    }
}

#[test]
fn only_calls_beyond_the_tests_own_are_suggested() {
    let body = "dev_write(dev_read(1)); return dev_read(2);";
    let project = device(body, "app();");
    project.write(
        TEST,
        project.read(TEST).replace("/* test_it", "dev_read_ExpectAndReturn(1, 42);\n/* test_it"),
    );
    paste(&project, &[]).says("MOCK_CHECK_ARG(value, 42)").says("(port, 2)").does_not_say("(port, 1)");
    test(&project, "").succeeds();

    for set_up in [
        "MOCK_EXPECT(dev_read, MOCK_CHECK_ARGS(9));",
        "MOCK_NEVER(dev_read);",
        "MOCK_DEFAULT(dev_read, MOCK_CHECK_ARGS(9));",
    ] {
        test(&device(body, &format!("{set_up} app();")), "--suggest").exits_with(1).does_not_say("Add to");
    }
}

#[test]
fn each_goes_where_its_call_is_made() {
    let statements = "/* test_it, before line 7 */\nMOCK_EXPECT(dev_read); app();";
    let project = device("dev_write(1); return dev_read(1);", statements)
        .with("cmock.yml", ":cmock: {:enforce_strict_ordering: true}");
    let fixtures = "void setUp(void) { /* setUp */ dev_write(2); }\nvoid tearDown(void) { /* tearDown */ dev_write(3); }\n";
    project.write(TEST, project.read(TEST) + fixtures + "void test_other(void) {}\n");
    paste(&project, &[]).says("setUp lacks the same as above.");
    test(&project, "").succeeds().says("PASSED: 2");
}

#[test]
#[cfg_attr(windows, ignore = "under Wine, its long output takes over a minute")]
fn code_that_never_returns_is_stopped() {
    let task = "dev_write(9); for (int turn = 0;; turn++) { dev_read(1); dev_write(turn); }";
    for (body, statements, ending) in [
        (task, "app();", "MOCK_EXPECT(dev_read, MOCK_END_TEST());"),
        (task, "MOCK_RUN(app());", "MOCK_EXPECT(dev_read, MOCK_LEAVE());"),
        ("dev_halt(3);", "app();", "MOCK_EXPECT(dev_halt, MOCK_CHECK_ARG(code, 3), MOCK_END_TEST());"),
    ] {
        let project = device(body, statements).with("cmock.yml", ":cmock: {:syntax: :fluent}");
        assert!(paste(&project, &[]).says(ending).stdout.matches("MOCK_EXPECT").count() <= 4);
        test(&project, "").succeeds();
    }
}

#[test]
fn a_crash_on_a_zero_result_keeps_the_lines_before_it() {
    let project =
        app("int *dev_find(int id);", "", "*dev_find(3)").with(TEST, test_file("app.h Mockdev.h", "app();"));
    test(&project, "--suggest")
        .exits_with(1)
        .says("crashed")
        .says("MOCK_CHECK_ARG(id, 3), MOCK_RETURNS(NULL));");
}

#[test]
fn an_explicit_legacy_syntax_stays_and_is_pointed_out() {
    let project = device("return dev_read(1);", "app();").with("cmock.yml", ":cmock: {:syntax: :legacy}");
    paste(&project, &[]).says("set `:syntax:` to `:both` before you paste");
    test(&project, "").exits_with(1).says("needs the fluent syntax");
}
