//! Set-ups that meet from afar. In each case, to rewrite the test's own calls would change a verdict.

use super::{INCLUDES, counts, project};
use crate::support::{Outcome, Project};

fn verdicts(project: &Project) -> Vec<String> {
    let output = project.host(["test", "--raw"]).says(" Tests ").stdout;
    let results = output.lines().filter_map(|line| line.split_once(":test_")?.1.split(':').nth(1));
    results.map(String::from).collect()
}

#[track_caller]
fn migrate_keeping(project: &Project, wanted: &[&str]) -> Outcome {
    assert_eq!(verdicts(project), wanted);
    let outcome = project.host(["migrate", "--write", "test_dev.c"]).succeeds();
    assert_eq!(verdicts(project), wanted, "{}", project.read("test_dev.c"));
    outcome
}

/// The first result is still queued, so this fails. With two defaults it would pass.
const QUEUED: &str =
    "void test_it(void) { dev_get_IgnoreAndReturn(2); TEST_ASSERT_EQUAL_INT(2, dev_get()); }\n";

#[test]
fn a_result_that_set_up_has_queued_stays() {
    for set_up in [
        "void setUp(void) { dev_get_IgnoreAndReturn(1); }",
        "static void quiet(void) { dev_get_IgnoreAndReturn(1); }\nvoid setUp(void) { quiet(); }",
        "#define QUIET(f) f##_IgnoreAndReturn(1)\nvoid setUp(void) { QUIET(dev_get); }",
        "#define QUIET(f) dev_##f##_IgnoreAndReturn(1)\nvoid setUp(void) { QUIET(get); }",
        "#define APPLY(verb) verb(1)\nvoid setUp(void) { APPLY(dev_get_IgnoreAndReturn); }",
        "#define FIXTURE void setUp(void) { dev_get_IgnoreAndReturn(1); }\nFIXTURE",
        "static void quiet(void) { dev_get_IgnoreAndReturn(1); }\nstatic void (*const steps[])(void) = {quiet};\n\
         void setUp(void) { steps[0](); }",
        "#include \"quiet.h\"\nvoid setUp(void) { quiet(); }",
        "#include \"quiet.h\"\nvoid setUp(void) { HUSH(); }",
        "#include \"quiet.h\"\n#include \"relay.h\"\nvoid setUp(void) { relay(); }",
    ] {
        let project = project(format!("{INCLUDES}{set_up}\n{QUEUED}"))
            .with("quiet.h", "void quiet(void);\n#define HUSH() quiet()\n")
            .with("quiet.c", "#include \"Mockdev.h\"\nvoid quiet(void) { dev_get_IgnoreAndReturn(1); }\n")
            .with("relay.h", "void relay(void);\n")
            .with("relay.c", "#include \"quiet.h\"\nvoid relay(void) { quiet(); }\n");
        assert_eq!(counts(&migrate_keeping(&project, &["FAIL"])).0, 0, "{set_up}");
    }
}

#[test]
fn a_loop_queues_results_too() {
    for head in ["for (at = 0; at < 2; at++)", "TIMES(2)", "do", "again:"] {
        let tail = [("do", "while (++at < 2);"), ("again:", "if (++at < 2) goto again;")];
        let tail = tail.iter().find(|(start, _)| *start == head).map_or("", |(_, end)| end);
        let project = project(format!(
            "{INCLUDES}#define TIMES(n) for (at = 0; at < n; at++)\n\
             void test_it(void) {{ int at = 0; {head} {{ dev_get_IgnoreAndReturn(at); }} {tail} \
             TEST_ASSERT_EQUAL_INT(1, dev_get()); }}\n"
        ));
        migrate_keeping(&project, &["FAIL"]).says("may queue its result");
    }
}

#[test]
fn only_the_tests_that_meet_a_helper_are_held_back() {
    let project = project(format!(
        "{INCLUDES}static void excuse(void) {{ dev_set_Ignore(); }}\n\
         void test_excused(void) {{ dev_set_Expect(1, 1); excuse(); }}\n\
         void test_unmet(void) {{ dev_set_Expect(2, 2); }}\n"
    ));
    migrate_keeping(&project, &["PASS", "FAIL"])
        .says("test_dev.c:4:27: note: `dev_set_Expect` stays: a later `_Ignore`");
    assert!(project.read("test_dev.c").contains("MOCK_EXPECT(dev_set, MOCK_CHECK_ARGS(2, 2));"));
}

#[test]
fn ignoring_that_tear_down_ends_becomes_a_default_and_a_prohibition() {
    let project = project(format!(
        "{INCLUDES}static int is_late;\nvoid setUp(void) {{ dev_say_Ignore(); }}\n\
         void tearDown(void) {{ dev_say_StopIgnore(); if (is_late) dev_say(\"late\"); }}\n\
         void test_early(void) {{ dev_say(\"early\"); }}\nvoid test_late(void) {{ is_late = 1; }}\n"
    ));
    assert_eq!(counts(&migrate_keeping(&project, &["PASS", "FAIL"])), (2, 2));
}

#[test]
fn a_stub_stays_until_callbacks_take_a_count_in_both_syntaxes() {
    let project = project(format!(
        "{INCLUDES}static int count(int calls) {{ return calls; }}\n\
         void test_it(void) {{ dev_get_Stub(count); dev_get(); TEST_ASSERT_EQUAL_INT(1, dev_get()); }}\n"
    ));
    project.write("unset.yml", project.read("cmock.yml").replace(":callback_include_count: true", ""));
    project
        .host(["migrate", "-o", "unset.yml", "."])
        .succeeds()
        .says("`:callback_include_count: true`")
        .says("0 of 1");
    assert_eq!(counts(&migrate_keeping(&project, &["PASS"])), (1, 1));
}

#[test]
fn a_parameter_that_a_macro_hides_is_not_named() {
    let project = project(format!(
        "{INCLUDES}#define level 3\n\
         void test_it(void) {{ dev_set_Expect(level, 0); dev_set_IgnoreArg_mask(); dev_set(3, 9); }}\n"
    ));
    migrate_keeping(&project, &["PASS"]).says("a macro has the name of its parameter `level`");
}

#[test]
fn an_ignored_argument_stays_if_it_calls_through_an_expression() {
    let values =
        ["(step)()", "(*steps[0])()", "(calls ? step : next)()", "(uint8_t)(calls++)", "(uint8_t)(calls)"];
    let test = |(index, value)| {
        format!(
            "void test_{index}(void) {{ calls = 0; dev_set_Expect({value}, 1); dev_set_IgnoreArg_level(); \
             dev_set(9, 1); TEST_ASSERT_EQUAL_INT(1, calls); }}\n"
        )
    };
    let project = project(format!(
        "{INCLUDES}static int calls;\nstatic int next(void) {{ return ++calls; }}\n\
         static int (*step)(void) = next, (*steps[])(void) = {{next}};\n{}",
        String::from_iter(values.iter().enumerate().map(test))
    ));
    assert_eq!(counts(&migrate_keeping(&project, &["PASS", "PASS", "PASS", "PASS", "FAIL"])), (2, 10));
}

#[test]
fn a_file_whose_tests_are_all_inactive_is_named() {
    let project = project(format!("#ifdef UNIT_TEST\n{INCLUDES}{QUEUED}#endif\n"));
    project.host(["migrate", "test_dev.c"]).succeeds().says("test_dev.c stays: it has no active test");
    project.host(["migrate", "-DUNIT_TEST", "test_dev.c"]).succeeds().says("1 of 1");
}

#[test]
fn a_helper_file_stays_as_its_callers_are_not_known() {
    let helper = "#include \"Mockdev.h\"\nvoid help(void) { dev_get_ExpectAndReturn(1); }\n";
    let project = project("").with("help.c", helper);
    project.host(["migrate", "--write", "help.c"]).succeeds().says("help.c stays");
    assert_eq!(project.read("help.c"), helper);
}
