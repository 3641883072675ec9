//! Each likely mistake stops the compiler, and its first error says what is wrong.

use super::project_with;

const MISTAKES: [(&str, &str); 43] = [
    ("MOCK_EXPECT(pump_rnu);", "pump_rnu_CMock"),
    ("MOCK_NEVER(pump_rnu);", "pump_rnu_CMock"),
    ("MOCK_EXPECT(pump_run, MOCK_RETURN(1));", "MOCK_RETURN"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_ARG(sped, 1));", "the_function_has_no_parameter_named_sped"),
    ("MOCK_EXPECT(pump_stop, MOCK_RETURNS(1));", "pump_stop_returns_void_and_takes_no_MOCK_RETURNS"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_ARGS(1, NULL));", "too few arguments"),
    ("MOCK_EXPECT(pump_stop, MOCK_CHECK_ARGS(1));", "too many arguments"),
    ("MOCK_EXPECT(pump_halt, MOCK_CHECK_ARGS(1, 2));", "too many arguments"),
    ("MOCK_EXPECT(pump_run, MOCK_RETURNS(1, 2));", "too many arguments"),
    ("MOCK_EXPECT(pump_run, MOCK_END_TEST(1));", "too many arguments"),
    ("MOCK_EXPECT(pump_run, MOCK_RETURNS((curve_t){1}));", "incompatible type"),
    ("MOCK_EXPECT(pump_run, MOCK_RETURNS(1) MOCK_CALLED(2));", "expected"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_LT(limit, 1));", "limit_is_not_a_number"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_NEAR(context, 1, 1));", "context_is_not_a_number"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_PTR(speed, NULL));", "speed_is_not_a_pointer"),
    (
        "MOCK_EXPECT(pump_run, MOCK_CHECK_ARRAY(port, NULL, 1));",
        "port_does_not_point_to_anything_of_known_size",
    ),
    (
        "MOCK_EXPECT(pump_run, MOCK_FILL_ARG(curve, NULL));",
        "curve_does_not_point_to_anything_that_may_be_written",
    ),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_DEREF(flow));", "flow"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_THAT(speed, pump_stop));", "incompatible"),
    ("MOCK_EXPECT(pump_run, MOCK_CALLBACK(pump_stop));", "incompatible"),
    ("char small; MOCK_EXPECT(pump_run, MOCK_CAPTURE_ARG(speed, &small));", "incompatible"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_FORMAT(speed, \"\"));", "the_function_takes_no_variable_arguments"),
    ("MOCK_DEFAULT(pump_rnu);", "pump_rnu_CMock"),
    ("MOCK_EXPECT(pump_run, MOCK_FILL_ARG(flow, 4));", "use_MOCK_FILL_VALUE"),
    ("MOCK_EXPECT(pump_run, MOCK_FILL_ARG(context, (curve_t){1}));", "use_MOCK_FILL_VALUE"),
    ("void *found = 0; MOCK_EXPECT(pump_find, MOCK_FILL_ARG(found, found));", "use_MOCK_FILL_VALUE"),
    ("void *any = 0; MOCK_EXPECT(pump_run, MOCK_FILL_ARG(context, any));", "use_MOCK_FILL_MEM"),
    ("int two[2] = {0}; MOCK_EXPECT(pump_run, MOCK_FILL_ARG(flow, two));", "use_MOCK_FILL_ARRAY"),
    (
        "MOCK_EXPECT(pump_run, MOCK_FILL_VALUE(context, 4));",
        "context_does_not_point_to_anything_of_known_size",
    ),
    (
        "int two[2] = {0}; MOCK_EXPECT(pump_find, MOCK_CHECK_ARG(serial, two));",
        "the_array_is_shorter_than_serial",
    ),
    (
        "int two[2] = {0}; MOCK_EXPECT(pump_find, MOCK_CHECK_ARGS(two, NULL));",
        "the_array_is_shorter_than_serial",
    ),
    (
        "int two[2] = {0}; MOCK_EXPECT(pump_find, MOCK_FILL_ARG(serial, two));",
        "the_array_is_shorter_than_serial",
    ),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_MEM(speed, \"\", 1));", "speed_is_not_a_pointer"),
    (
        "MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_CONTAINS(speed, \"\"));",
        "CONTAINS_needs_a_parameter_of_the_kind_text",
    ),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_FIELD(speed, x, 1));", "FIELD_needs_a_parameter_of_the_kind_struct"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_FIELD(curve, absent, 1));", "absent"),
    ("MOCK_EXPECT(pump_run, MOCK_FILL_FIELD(curve, x, 1));", "of_the_kind_struct_output"),
    ("MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_IN(flow, NULL));", "of_the_kind_value"),
    ("MOCK_EXPECT(pump_run, MOCK_INVOKE_ARG(context));", "of_the_kind_function_pointer"),
    ("MOCK_EXPECT(pump_stop, MOCK_RETURNS_EACH(1, 2));", "pump_stop_returns_void"),
    ("MOCK_EXPECT(pump_run, MOCK_RETURNS_ARG(limit));", "incompatible"),
    ("const int fixed = 0; MOCK_EXPECT(pump_run, MOCK_SETS(fixed, 1));", "fixed"),
    ("MOCK_EXPECT(pump_vlog, MOCK_CHECK_ARG(values, 0));", "a_va_list_cannot_be_compared"),
];

fn first_error(body: &str) -> String {
    let project = project_with(body);
    project.host(["-o", "cmock.yml", "pump.h"]).succeeds();
    let text = project.compile(["test.c"]).fails().says("test.c:4").text();
    text.lines().find(|line| line.contains("error")).unwrap().to_owned()
}

#[test]
fn the_first_error_names_the_mistake() {
    for (body, words) in MISTAKES {
        let error = first_error(body);
        assert!(error.contains(words), "{body}\nshould give `{words}`, not\n{error}");
    }
}

#[test]
fn a_plain_value_for_a_fill_is_one_error() {
    let project = project_with("MOCK_EXPECT(pump_run, MOCK_FILL_ARG(flow, 4));");
    project.host(["-o", "cmock.yml", "pump.h"]).succeeds();
    assert_eq!(project.compile(["test.c"]).fails().text().matches("error: ").count(), 1);
}

#[test]
fn a_type_with_a_custom_assertion_cannot_be_asked_to_differ() {
    let helper = "#define UNITY_TEST_ASSERT_EQUAL_curve_t(wanted, given, line, text) (void)0\n";
    for (name, value) in [("limit", "wanted"), ("curve", "wanted"), ("curve", "&wanted")] {
        let body =
            format!("curve_t wanted = {{1}}; MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_NE({name}, {value}));");
        let project = project_with(&body).with("helper.h", helper);
        project.host(["-o", "cmock.yml", "--unity_helper_path=helper.h", "pump.h"]).succeeds();
        project.compile(["test.c"]).fails().says(&format!("{name}_has_a_custom_assertion"));
    }
}

#[test]
fn a_thirty_third_clause_is_refused() {
    let body = format!("MOCK_EXPECT(pump_stop{});", ", MOCK_ORDERED()".repeat(33));
    assert!(first_error(&body).contains("MOCK_EXPECT_takes_at_most_32_clauses"));
}

#[test]
fn right_code_draws_no_warning_from_a_strict_compiler() {
    let project = project_with(
        "static const curve_t curve = {1}; static int flow;
         MOCK_EXPECT(pump_run, MOCK_CHECK_ARG(curve, curve), MOCK_CHECK_ARG_NE(flow, NULL), MOCK_CHECK_ARG_LT(speed, 3),
                     MOCK_FILL_ARG(flow, &flow), MOCK_FILL_ARG(context, &curve), MOCK_CHECK_PTR(port, NULL), MOCK_THROWS(1));
         static int serial[4]; static size_t count = 2;
         MOCK_DEFAULT(pump_find, MOCK_CHECK_ARGS(serial, NULL), MOCK_CHECK_MEM(serial, count), MOCK_FILL_ARRAY(serial, serial, count));
         MOCK_NEVER(pump_run, MOCK_CHECK_ARG(speed, count), MOCK_CHECK_ARG_NEAR(flow, 1.5f, 1), MOCK_CHECK_ARRAY(context, serial, 2));
         MOCK_RUN(pump_stop());
         MOCK_EXPECT(pump_log, MOCK_CHECK_FORMAT(format, \"\"));",
    );
    project.host(["-o", "cmock.yml", "pump.h"]).succeeds();
    let strict = [
        "-pedantic",
        "-Wconversion",
        "-Wshadow",
        "-Wcast-qual",
        "-Wundef",
        "-Wfloat-equal",
        "-Wdouble-promotion",
    ];
    let outcome = project.compile(strict.into_iter().chain(["-O2", "test.c", "mocks/Mockpump.c"])).succeeds();
    assert_eq!(outcome.text(), "");
}
