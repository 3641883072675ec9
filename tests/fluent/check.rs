//! `cmock-host check`.

use super::project_with;
use crate::support::Outcome;

fn check(body: &str) -> Outcome {
    project_with(body).host(["check", "-o", "cmock.yml", "test.c"])
}

const ERRORS: [&str; 16] = [
    "MOCK_EXPECT(pump_run, MOCK_LEAVE(), MOCK_RETURNS(1))",
    "MOCK_DEFAULT(pump_run, MOCK_CALLED_MIN(0))",
    "MOCK_DEFAULT(pump_run, MOCK_UNORDERED())",
    "MOCK_NEVER(pump_run, MOCK_CALLED(1))",
    "MOCK_NEVER(pump_run, MOCK_FILL_VALUE(flow, 1))",
    "MOCK_EXPECT(pump_run, MOCK_END_TEST(), MOCK_CALLED(3))",
    "MOCK_EXPECT(pump_run, MOCK_END_TEST(), MOCK_CALLED_MAX(1))",
    "MOCK_EXPECT(pump_run, MOCK_CALLED_MIN(0x10u), MOCK_END_TEST())",
    "MOCK_EXPECT(pump_run, MOCK_RETURNS(1), MOCK_THROWS(2))",
    "MOCK_EXPECT(pump_run, MOCK_END_TEST(), MOCK_RETURNS(1))",
    "MOCK_EXPECT(pump_run, MOCK_CALLED(2), MOCK_CALLED_MIN(1))",
    "MOCK_EXPECT(pump_run, MOCK_CALLED_MAX(2), MOCK_CALLED_MAX(1))",
    "MOCK_EXPECT(pump_run, MOCK_ORDERED(), MOCK_UNORDERED())",
    "MOCK_EXPECT(pump_run, MOCK_CALLED_MIN(3), MOCK_CALLED_MAX(2))",
    "MOCK_EXPECT(pump_run, MOCK_CALLED((-1)))",
    "MOCK_EXPECT(pump_stop, MOCK_CHECK_ARGS(), MOCK_CHECK_ARGS())",
];

const WARNINGS: [&str; 4] = [
    "MOCK_DEFAULT(pump_stop, MOCK_END_TEST())",
    "MOCK_EXPECT(pump_stop, MOCK_END_TEST(), MOCK_CALLED_MIN(0))",
    "MOCK_EXPECT(pump_halt, MOCK_CALLED_MAX(1))",
    "MOCK_EXPECT(pump_log, MOCK_CHECK_ARGS(\"\"), MOCK_CHECK_ARG_NE(format, NULL), MOCK_CALLED_MAX(1))",
];

#[test]
fn it_says_what_the_engine_will_say() {
    let project = project_with("");
    let mut test = "#include \"Mockpump.h\"\nvoid setUp(void) {}\nvoid tearDown(void) {}\n".to_owned();
    let all = ERRORS
        .iter()
        .map(|mistake| (mistake, 1, "error", "fails"))
        .chain(WARNINGS.iter().map(|mistake| (mistake, 0, "warning", "prints")));
    for (number, (set_up, status, severity, mark)) in all.enumerate() {
        let statement = format!("{set_up};");
        let said = check(&statement).exits_with(status).stderr;
        let message = said
            .strip_prefix(&format!("test.c:4:5: {severity}: "))
            .unwrap_or_else(|| panic!("{statement}: {said}"));
        assert_eq!(message.lines().count(), 1, "{said}");
        test += &format!("// {mark}: {message}void test_{number}(void) {{ {statement} }}\n");
    }
    project.with("test.c", test).holds();
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    check("MOCK_EXPECT(pump_rnu);")
        .exits_with(1)
        .says("test.c:4:17: error:")
        .says("did you mean `pump_run`?");
    check("MOCK_NEVER(valve_open);").exits_with(1).says("no mock of a function `valve_open`");
    check("MOCK_EXPECT(pump_run, MOCK_CHECK_ARG(sped, 1));")
        .exits_with(1)
        .says("test.c:4:42:")
        .says("did you mean `speed`?");
    check("MOCK_EXPECT(pump_run, MOCK_RETURN(1));").exits_with(1).says("did you mean `MOCK_RETURNS`?");
    check("MOCK_EXPECT(pump_run, MOCK_CAPTURE_ARG(flwo, &x));").exits_with(1).says("did you mean `flow`?");
    check("MOCK_EXPECT(pump_stop, MOCK_RETURNS(1));").exits_with(1).says("`pump_stop` returns void");
}

#[test]
fn right_code_draws_no_warning() {
    let project = project_with(
        r#"MOCK_EXPECT(pump_run, MOCK_CHECK_ARGS(1, &(curve_t){1}, 0, 0, 0, c), MOCK_CHECK_ARRAY(flow, 2), MOCK_CHECK_PTR(port));
        MOCK_EXPECT(pump_halt, MOCK_THROWS(1), MOCK_CALLED(2));
        MOCK_DEFAULT(pump_halt, MOCK_LEAVE(), MOCK_READ_LATE()); MOCK_NEVER(pump_halt, MOCK_CHECK_ARG(code, 1));
        MOCK_EXPECT(pump_run, MOCK_CHECK_MEM(flow, &flow, 4), MOCK_FILL_VALUE(flow, 1));
        MOCK_EXPECT(pump_halt, MOCK_END_TEST(), MOCK_CALLED(times), MOCK_CALLBACK(note));
        /* MOCK_EXPECT(pump_gone); */ puts("MOCK_EXPECT(pump_gone)");
#include "helpers.h"
        MOCK_EXPECT(pump_halt, MOCK_GIVES_UP());
        MOCK_EXPECT(THE_PUMP, MOCK_CHECK_ARG(THE_SPEED, 1));
#define EXPECT_ONCE(f, p, clause) MOCK_EXPECT(f, MOCK_CHECK_ARG(p, 1), clause(2))
#if 0
        MOCK_EXPECT(pump_run, MOCK_CALLED(-1));
#endif
#ifdef HAS_VALVE
        MOCK_EXPECT(valve_open);
#endif
        MOCK_EXPECT(pump_run,
#ifdef THROWS
            MOCK_THROWS(1)
#else
            MOCK_RETURNS(1)
#endif
        );"#,
    )
    .with("helpers.h", "#define MOCK_GIVES_UP() MOCK_END_TEST()\n#define THE_PUMP pump_run\n#define THE_SPEED speed\n");
    for arguments in [&["check", "-o", "cmock.yml", "test.c"][..], &["check", "test.c", "pump.h"]] {
        assert_eq!(project.host(arguments).succeeds().text(), "");
    }
}

#[test]
fn names_are_checked_only_as_far_as_the_headers_are_known() {
    let project = project_with("MOCK_EXPECT(valve_open); MOCK_EXPECT(pump_stpo);");
    project.write("elsewhere/test.c", format!("#include \"Mockvalve.h\"\n{}", project.read("test.c")));
    project.host(["check", "elsewhere/test.c"]).succeeds();
    project
        .host(["check", "elsewhere/test.c", "pump.h"])
        .exits_with(1)
        .says("pump_stpo")
        .does_not_say("valve_open");
}

#[test]
fn the_automatic_ending_has_the_same_count_errors() {
    let project = project_with("MOCK_EXPECT(pump_halt); MOCK_EXPECT(pump_halt, MOCK_CALLED(2));");
    let outcome = project.host(["check", "--auto_end_test_on_noreturn=true", "test.c"]).exits_with(1);
    outcome.says("test.c:4:29: error: MOCK_END_TEST ends the test").does_not_say("warning");
}

#[test]
fn a_configuration_without_the_syntax_is_named_as_the_cause() {
    let project =
        project_with("MOCK_EXPECT(pump_stop);").with("cmock.yml", ":cmock:\n  :plugins: [ignore]\n");
    project.host(["check", "-o", "cmock.yml", "test.c"]).exits_with(1).says("needs the fluent syntax");
}

#[test]
fn broken_text_is_left_to_the_compiler() {
    check("MOCK_EXPECT(); MOCK_EXPECT(,); MOCK_EXPECT(pump_run, MOCK_CHECK_ARG(), ()); MOCK_NEVER")
        .succeeds();
}

#[test]
fn an_unclosed_bracket_is_one_error_unless_a_branch_may_close_it() {
    let outcome = check(&"MOCK_EXPECT(pump_run, MOCK_CALLED(".repeat(50_000)).exits_with(1);
    assert_eq!(outcome.text().matches("lacks a `)`").count(), 1);
    check("MOCK_EXPECT(pump_stop,\n#ifdef V2\nMOCK_CALLED(\n#else\nMOCK_CALLED_MIN(\n#endif\n2));")
        .succeeds();
}

#[test]
fn names_in_code_that_may_be_inactive_are_left_to_the_compiler() {
    let for_other_header = "MOCK_EXPECT(pump_stop, MOCK_CHECK_ARG(channel, 1), MOCK_RETURNS(1));";
    for (before, after) in
        [("#ifdef V2\n", "#endif"), ("#if 1\n#elif 1\n#else\n", "#endif"), ("#define UNUSED ", "")]
    {
        assert_eq!(check(&format!("\n{before}{for_other_header}\n{after}\n")).succeeds().text(), "");
    }
    check("\n#ifdef V2\nMOCK_EXPECT(pump_run, MOCK_CALLED(-1));\n#endif\n").exits_with(1);
}

#[test]
fn a_condition_around_the_whole_test_hides_nothing() {
    let project = project_with("MOCK_EXPECT(pump_stop, MOCK_CHECK_ARG(channel, 1));");
    project
        .write("test.c", format!("#ifdef TEST\n#include \"unity.h\"\n{}\n#endif\n", project.read("test.c")));
    project.host(["check", "-o", "cmock.yml", "test.c"]).exits_with(1).says("no parameter `channel`");
}

#[test]
fn an_assertion_that_can_never_run_is_an_error() {
    let ending = "MOCK_EXPECT(pump_stop, MOCK_END_TEST());";
    for rest in [
        "task();\nTEST_ASSERT_EQUAL(sizeof(int), (int)handled);",
        "for (;;) { step(); }\nTEST_ASSERT_TRUE(done); TEST_FAIL();",
        "TEST_ASSERT_EQUAL(0, start()); TEST_MESSAGE(\"on\");\nTEST_ASSERT_TRUE(done);",
        "task(); for (i = 0; i < 2; i++) {\nTEST_ASSERT_TRUE(done[i]); }",
        "task();\nTEST_ASSERT_EQUAL(UINT8_C(2), (uint8_t)(handled + 1));",
    ] {
        check(&format!("{ending} {rest}")).exits_with(1).says("test.c:5:1: error:").says("MOCK_LEAVE");
    }
    let project = project_with("MOCK_EXPECT(pump_halt); task(); TEST_ASSERT_TRUE(done);");
    project.host(["check", "--auto_end_test_on_noreturn=true", "test.c"]).exits_with(1).says("MOCK_LEAVE");
}

#[test]
fn a_test_is_told_by_the_configured_prefix() {
    let project =
        project_with("MOCK_EXPECT(pump_stop, MOCK_END_TEST()); for (;;) pump_stop(); TEST_ASSERT_TRUE(0);");
    project.write("test.c", project.read("test.c").replace("test_it", "verify_it"));
    project.host(["check", "test.c"]).succeeds();
    for command in ["check", "test"] {
        project.host([command, "--test_prefix=verify", "test.c"]).exits_with(1).says("can never run");
    }
}

#[test]
fn an_ending_under_a_condition_counts_for_the_assertions_of_its_branch() {
    let ending = "\n#ifdef V2\nMOCK_EXPECT(pump_stop, MOCK_END_TEST());";
    check(&format!("{ending} task(); TEST_ASSERT_TRUE(done);\n#endif\n")).exits_with(1).says("can never run");
    check(&format!("{ending}\n#endif\ntask(); TEST_ASSERT_TRUE(done);")).succeeds();
    check(&format!("{ending} task();\n#else\nTEST_ASSERT_TRUE(done);\n#endif\n")).succeeds();
}

#[test]
fn an_assertion_that_leaving_would_skip_is_an_error() {
    let leaving = "MOCK_EXPECT(pump_stop, MOCK_LEAVE());";
    for inside in
        ["task(); TEST_ASSERT_EQUAL(2, x)", "{ task(); TEST_ASSERT_TRUE(x); }", "TEST_ASSERT_TRUE(task())"]
    {
        check(&format!("{leaving} MOCK_RUN({inside});")).exits_with(1).says("would skip this assertion");
    }
    for inside in ["start(); TEST_ASSERT_TRUE(x); task()", "for (;;) { step(); TEST_ASSERT_TRUE(x); }", ""] {
        let body = format!("{leaving} MOCK_RUN({inside}); TEST_ASSERT_TRUE(x);");
        assert_eq!(check(&body).succeeds().text(), "", "{body}");
    }
}

#[test]
fn an_assertion_that_may_run_is_none() {
    let ending = "MOCK_EXPECT(pump_stop, MOCK_END_TEST());";
    for body in [
        format!("{ending} task(); TEST_FAIL_MESSAGE(\"it returned\");"),
        format!("{ending} TEST_ASSERT_EQUAL(0, task());"),
        format!("{ending} start(); TEST_ASSERT_TRUE(ready); task();"),
        format!("{ending} for (;;) {{ step(); TEST_ASSERT_TRUE(ready); }}"),
        format!("start(); {ending} TEST_ASSERT_TRUE(ready);"),
        format!("if (fatal) {ending} task(); TEST_ASSERT_TRUE(done);"),
        format!("{ending} start(); TEST_ASSERT_TRUE(ready); }} void test_more(void) {{ test_it(); task();"),
        "MOCK_EXPECT(pump_stop, MOCK_END_TEST(), MOCK_CALLED_MIN(n)); task(); TEST_ASSERT_TRUE(done);".into(),
    ] {
        assert_eq!(check(&body).succeeds().text(), "", "{body}");
    }
}

#[test]
fn an_order_that_comes_too_late_draws_a_warning() {
    let two = "MOCK_EXPECT(pump_stop); MOCK_EXPECT(pump_run);";
    check(&format!("{two} MOCK_ENFORCE_ORDER(); task();")).succeeds().says("warning: MOCK_ENFORCE_ORDER()");
    assert_eq!(check(&format!("{two} MOCK_ENFORCE_ORDER(); expect_more(); task();")).succeeds().text(), "");
}

#[test]
fn each_of_many_unknown_names_is_reported_but_only_the_first_are_looked_into() {
    let body: String = (0..200).map(|number| format!("MOCK_EXPECT(pump_run{number});\n")).collect();
    let said = check(&body).exits_with(1).stderr;
    assert_eq!(said.matches("there is no mock of a function").count(), 200);
    assert_eq!(said.matches("did you mean `pump_run`").count(), 50);
}
