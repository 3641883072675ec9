//! Mocks hold only the functions that an executable needs, and no verdict depends on that.

use super::{app, test, test_file};
use crate::support::Project;

const DEVICE: &str = "int dev_read(void);\nint dev_write(void);\nvoid dev_idle(void);";
const MOCK: &str = "build/cmock-host/test/mocks/test_a/Mockdev.c";

fn with_test(project: Project, statements: &str) -> Project {
    project.with("test/test_a.c", test_file("app.h Mockdev.h", statements))
}

#[test]
fn a_mock_has_what_the_test_names_and_takes_no_run_of_the_compiler() {
    let project = with_test(app(DEVICE, "", "dev_read()"), "dev_read_ExpectAndReturn(1); app();");
    // The source, the test, Unity, the engine, and what all runners share.
    test(&project, "").succeeds().says("compiled 5,");
    assert!(project.read(MOCK).contains("dev_read") && !project.read(MOCK).contains("dev_write"));
    project.write("test/test_a.c", test_file("app.h Mockdev.h", "dev_write_ExpectAndReturn(1);"));
    test(&project, "").exits_with(1).says("Function dev_write").says("compiled 1,");
}

#[test]
fn a_call_that_the_test_does_not_name_is_unexpected() {
    for (definitions, expression) in [
        ("", "(dev_idle(), 0)"),
        ("#define IDLE(x) dev_##x()", "(IDLE(idle), 0)"),
        ("static void (*const table[])(void) = { dev_idle };", "(table[0](), 0)"),
    ] {
        let project = with_test(app(DEVICE, definitions, expression), "app();");
        test(&project, "").exits_with(1).says("Function dev_idle").says("compiled 5,");
    }
}

#[test]
fn a_function_that_could_do_without_its_mock_still_gets_it() {
    for (definitions, expression) in [
        ("__attribute__((weak)) void dev_idle(void) {}", "(dev_idle(), 0)"),
        ("void dev_idle(void) __attribute__((weak));", "(dev_idle ? (dev_idle(), 0) : 0)"),
    ] {
        let project = with_test(app(DEVICE, definitions, expression), "app();");
        test(&project, "").exits_with(1).says("Function dev_idle");
        // Nor may a macro of the test's rename the mock's function.
        let renaming = format!("#define dev_idle dev_other\n{}", project.read("test/test_a.c"));
        project.write("test/test_a.c", renaming);
        test(&project, "").exits_with(1).says("Function dev_idle");
    }
}

#[test]
fn a_librarys_calls_reach_the_mock() {
    let project = with_test(app(DEVICE, "int library(void);", "library()"), "app();").with(
        "other/library.c",
        "__attribute__((weak)) void dev_idle(void) {}\nint library(void) { dev_idle(); return 0; }\n",
    );
    crate::support::run(project.command("cc").args(["-c", "other/library.c", "-o", "library.o"])).succeeds();
    super::test_with(&project, &[("LDLIBS", "library.o")], "").exits_with(1).says("Function dev_idle");
}

#[test]
fn a_set_up_that_a_macro_spells_works() {
    for (arguments, helper) in [
        ("", "#define WANT(what) dev_##what##_ExpectAndReturn(3)"),
        ("--syntax=fluent", "#define WANT(what) MOCK_EXPECT(dev_##what, MOCK_RETURNS(3))"),
    ] {
        let project = app(DEVICE, "", "0")
            .with("test/helper.h", format!("{helper}\n"))
            .with("test/test_a.c", test_file("app.h Mockdev.h helper.h", "WANT(write);"));
        test(&project, arguments).exits_with(1).says("Called fewer times").does_not_say("warning");
    }
}

#[test]
fn a_slip_in_a_name_is_still_compared_with_all_functions() {
    let project = with_test(app(DEVICE, "", "0"), "MOCK_EXPECT(dev_wirte);");
    test(&project, "--syntax=fluent").exits_with(1).says("`dev_write`");
}

#[test]
fn a_type_from_an_earlier_include_is_compared_by_its_members() {
    let statements = "item_t wanted = { 1, 2 }, given = { 1, 3 }; dev_put_Expect(&wanted); dev_put(&given);";
    let project = app("void dev_put(const item_t *item);", "", "0")
        .with("src/item.h", "#pragma once\ntypedef struct { char tag; int weight; } item_t;\n")
        .with("test/test_a.c", test_file("item.h Mockdev.h", statements));
    test(&project, "").exits_with(1).says("weight");
}

#[test]
fn a_pragma_that_an_earlier_header_leaves_on_does_no_harm() {
    let statements = "dev_take_Expect(1, 2); dev_take(1, 3);";
    let project = app("void dev_take(char first, int second);", "", "0")
        .with("src/sloppy.h", "#pragma pack(4)\n")
        .with("test/test_a.c", test_file("sloppy.h Mockdev.h", statements));
    test(&project, "").exits_with(1).says("Expected 2 Was 3");
}

#[cfg(unix)] // It needs `sh`.
#[test]
fn an_edit_of_the_test_alone_makes_no_mock_again() {
    let project = app(DEVICE, "", "dev_read()")
        .with("test/test_a.c", test_file("app.h MockAll.h", "dev_read_ExpectAndReturn(1); app();"))
        .with("cc.sh", "echo \"$*\" >> runs.txt\nexec cc \"$@\"\n");
    let readings = || {
        project.write("runs.txt", "");
        super::test_with(&project, &[("CC", "sh cc.sh")], "--preprocess").succeeds();
        project.read("runs.txt").lines().filter(|run| run.contains("-dD")).count()
    };
    assert_ne!(readings(), 0);
    project.write("test/test_a.c", project.read("test/test_a.c") + "/* A comment. */\n");
    assert_eq!(readings(), 0);
    project.write("src/dev.h", project.read("src/dev.h") + "void dev_more(void);\n");
    assert_ne!(readings(), 0);
}
