//! A mocked function never runs for real, and a struct compares as the compiler lays it out.

use super::*;

const PINS: &str =
    "#pragma once\n#include \"pin_types.h\"\nstatic inline pin_t pin_level(int pin) { return pin - pin; }\n";
const EXPECT_LEVEL: &str = "pin_level_ExpectAndReturn(4, 7); TEST_ASSERT_EQUAL_INT(7, bell());";

/// `bell` gives what the inline `pin_level` of `src/sdk/pins.h` does, which it reaches by some lines.
fn bell_in(folder: &str, lines: &str) -> Project {
    Project::new()
        .with("src/sdk/pins.h", PINS)
        .with("src/sdk/pin_types.h", "#pragma once\ntypedef struct { int unused; } port_t;\ntypedef int pin_t;\n")
        .with("src/sdk/chip.h", "#pragma once\n#include \"pins.h\"\n")
        .with(format!("{folder}/bell.h"), "int bell(void);\nconst char *bell_file(void);\n")
        .with(
            format!("{folder}/bell.c"),
            format!("{lines}\nint bell(void) {{ return pin_level(4); }}\nconst char *bell_file(void) {{ return __FILE__; }}\n"),
        )
}

#[test]
fn a_rewritten_header_wins_however_it_is_reached() {
    let ways = [
        ("src/sdk", "#include \"pins.h\""),
        ("src/app", "#include \"chip.h\""),
        ("src/app", "#include \"sdk/pins.h\""),
        ("src/app", "#include \"../sdk/chip.h\""),
        ("src/app", "#include <pins.h>"),
        ("src/app", "#define CHIP \"chip.h\"\n#include CHIP"),
    ];
    for (folder, lines) in ways {
        let statements =
            format!("{EXPECT_LEVEL} TEST_ASSERT_EQUAL_STRING(\"{folder}/bell.c\", bell_file());");
        let project =
            bell_in(folder, lines).with("test/test_a.c", test_file("bell.h Mockpins.h", &statements));
        test(&project, "--treat_inlines=include").succeeds().says("PASSED: 1");
        test(&project, "--treat_inlines=include").succeeds().says(NO_WORK);
        project.write("test/test_a.c", test_file("bell.h Mockpins.h", "bell();"));
        test(&project, "--treat_inlines=include").exits_with(1).says("Function pin_level");
    }
}

#[test]
fn a_test_beside_the_headers_and_a_forced_include_get_the_copy_too() {
    let project =
        bell_in("src/sdk", "").with("src/sdk/test_a.c", test_file("chip.h bell.h Mockpins.h", EXPECT_LEVEL));
    let flags = [("CFLAGS", "-include src/sdk/chip.h")];
    test_with(&project, &flags, "--treat_inlines=include").succeeds().says("PASSED: 1");
    project.write("src/sdk/test_a.c", test_file("chip.h bell.h Mockpins.h", "bell();"));
    test_with(&project, &flags, "--treat_inlines=include")
        .exits_with(1)
        .says("src/sdk/test_a.c:5:test_it:FAIL");
}

#[test]
fn a_way_to_the_header_that_cannot_be_redirected_is_an_error() {
    let project = bell_in("src/sdk", "#define PINS \"pins.h\"\n#include PINS")
        .with("test/test_a.c", test_file("bell.h Mockpins.h", "bell();"));
    test(&project, "--treat_inlines=include")
        .exits_with(1)
        .says("src/sdk/bell.c reads src/sdk/pins.h rather than its copy");
}

#[test]
fn an_inline_function_that_the_test_sets_up_is_mocked_without_an_option() {
    let project = bell_in("src/app", "#include \"chip.h\"")
        .with("test/test_a.c", test_file("bell.h Mockpins.h", EXPECT_LEVEL))
        .with("test/test_b.c", test_file("bell.h Mockpins.h", "TEST_ASSERT_EQUAL_INT(0, bell());"));
    test(&project, "").succeeds().says("PASSED: 2");
}

#[test]
fn an_inline_body_in_an_included_file_is_mocked() {
    let project = bell_in("src/app", "#include <sdk/pins.h>")
        .with("src/sdk/pins.h", "#pragma once\n#define CALL static inline\nCALL int pin_level(int pin);\n#include \"calls/pins.h\"\n")
        .with("src/sdk/calls/pins.h", "#ifndef CALLS\n#define CALLS\nstatic inline int pin_level(int pin) { return pin; }\n#endif\n")
        .with("test/test_a.c", test_file("bell.h sdk/Mockpins.h", EXPECT_LEVEL));
    for more in ["", "--preprocess"] {
        test(&project, &format!("--treat_inlines=include {more}")).succeeds().says("PASSED: 1");
    }
}

#[test]
fn inline_functions_are_mocked_beside_partials() {
    let includes =
        "#include \"ceedling.h\"\n#include \"Mockpins.h\"\n#include TEST_PARTIAL_ALL_MODULE(bell)\n";
    let project = bell_in("src/sdk", "#include \"chip.h\"")
        .with(
            "project.yml",
            project_file(
                ":project: {:use_partials: true}\n:cmock: {:mock_prefix: Mock, :treat_inlines: :include}",
            ),
        )
        .with(
            "test/test_a.c",
            format!("{includes}{}void test_unexpected(void) {{ bell(); }}\n", test_file("", EXPECT_LEVEL)),
        );
    test(&project, "").exits_with(1).says("test_unexpected:FAIL").says("PASSED: 1  FAILED: 1");
}

#[test]
fn a_function_that_the_compiler_knows_is_not_built_in() {
    let project = app("int abs(int x);", "", "abs(-1)").with(
        "test/test_a.c",
        test_file("app.h Mockdev.h", "abs_ExpectAndReturn(-1, 7); TEST_ASSERT_EQUAL_INT(7, app());"),
    );
    test_with(&project, &[("CFLAGS", "-O2")], "").succeeds();
}

#[test]
fn a_mock_wins_over_a_weak_definition() {
    let statements = "hook_ExpectAndReturn(7); TEST_ASSERT_EQUAL_INT(7, app());";
    for (declaration, mock) in [("", "Mockdev.h"), ("", "MockAll.h"), ("__attribute__((weak))", "Mockdev.h")]
    {
        let project = app(
            &format!("{declaration} int hook(void);"),
            "__attribute__((weak)) int hook(void) { return 1; }",
            "hook()",
        )
        .with("test/test_a.c", test_file(&format!("app.h {mock}"), statements));
        test(&project, "").succeeds();
    }
}

#[test]
fn an_extern_function_is_mocked_without_a_project_and_under_the_fluent_syntax() {
    let project = app("void on(void);\nextern int remove(const char *path);", "", "remove(\"precious\")")
        .with("precious", "")
        .with("test/test_a.c", test_file("app.h Mockdev.h", "app();"));
    test(&project, "").exits_with(1).says("Function remove");
    assert!(project.has("precious"));
    for (arguments, is_mocked) in
        [("", false), ("--syntax=fluent", true), ("--syntax=fluent --treat_externs=exclude", false)]
    {
        project.host(["src/dev.h"].into_iter().chain(arguments.split_whitespace())).succeeds();
        assert_eq!(project.read("mocks/Mockdev.h").contains("remove_CMock"), is_mocked, "{arguments}");
    }
}

#[test]
fn in_a_project_an_extern_function_is_mocked_if_nothing_defines_it() {
    let project = app(
        "extern int atoi(const char *text);\nextern int level(void);\nvoid on(void);",
        "",
        "atoi(\"2\") * level()",
    )
    .with("project.yml", project_file(":cmock: {:mock_prefix: Mock}"))
    .with(
        "test/test_a.c",
        test_file("app.h Mockdev.h", "level_ExpectAndReturn(3); TEST_ASSERT_EQUAL_INT(6, app());"),
    )
    .with("test/test_b.c", test_file("app.h Mockdev.h", "app();"));
    test(&project, "").exits_with(1).says("Function level").says("PASSED: 1  FAILED: 1");
}

#[test]
fn setting_up_a_wrapped_function_that_its_own_file_calls_is_an_error() {
    let project = Project::new()
        .with("src/flash.h", "int erase(void);\nint save(void);\nint depth(int n);\n")
        .with("src/flash.c", "int erase(void) { return 1; }\nint save(void) { return erase(); }\nint depth(int n) { return n ? depth(n - 1) : 0; }\n");
    for flags in ["-O0", "-O2", "-O2 -flto"] {
        let run = || test_with(&project, &[("CFLAGS", flags)], "--syntax=fluent --plugins=wrap");
        project.write("test/test_a.c", test_file("Mockflash.h", "MOCK_NEVER(erase); save();"));
        run().exits_with(1).says("`erase` is set up, but src/flash.c both defines and calls it");
        project.write(
            "test/test_a.c",
            test_file("Mockflash.h", "MOCK_EXPECT(depth); depth(1); TEST_ASSERT_EQUAL_INT(1, save());"),
        );
        run().succeeds();
    }
}

const SETTING: &str = "typedef struct {\n char percent;\n#if LONG\n int history;\n#endif\n} setting_t;\nint valve(const setting_t *setting);";

/// A test in which only the member `history` differs.
fn with_other_history(before_struct: &str, before_mock: &str) -> Project {
    app(&format!("{before_struct}\n{SETTING}"), "static setting_t own = { 80, 1 };", "valve(&own)").with(
        "test/test_a.c",
        format!(
            "{before_mock}\n{}",
            test_file(
                "app.h Mockdev.h",
                "setting_t other = { 80, 2 }; valve_ExpectAndReturn(&other, 0); app();"
            )
        ),
    )
}

#[test]
fn preprocess_defines_choose_functions_and_not_members() {
    let settings = ":project: {:use_test_preprocessor: :all}\n:cmock: {:mock_prefix: Mock}\n\
                    :defines: {:test: [LONG=1], :preprocess: [LONG=0, CHOSEN]}";
    let project =
        with_other_history("#ifdef CHOSEN\nint chosen(void);\n#else\nint passed_over(void);\n#endif", "")
            .with("project.yml", project_file(settings));
    test(&project, "").exits_with(1).says("setting.history");
    let mock = project.read("build/test/mocks/test_a/Mockdev.h");
    assert!(mock.contains("chosen_CMock") && !mock.contains("passed_over_CMock"));
}

#[test]
fn a_member_counts_that_a_system_folder_a_forced_include_or_an_earlier_include_switches_on() {
    let default = "#ifndef LONG\n#define LONG 0\n#endif";
    let project = with_other_history(&format!("#include <board.h>\n{default}"), "")
        .with("sdk/board.h", "#define LONG 1\n");
    test_with(&project, &[("CFLAGS", "-isystem sdk")], "").exits_with(1).says("setting.history");

    let project = with_other_history(default, "").with("sdk/board.h", "#define LONG 1\n");
    test_with(&project, &[("CFLAGS", "-include sdk/board.h")], "").exits_with(1).says("setting.history");

    for before_mock in ["#include \"board.h\"", "#define LONG 1"] {
        let project = with_other_history(default, before_mock).with("src/board.h", "#define LONG 1\n");
        project.write("src/app.c", format!("#include \"board.h\"\n{}", project.read("src/app.c")));
        test(&project, "").exits_with(1).says("setting.history");
    }
}
