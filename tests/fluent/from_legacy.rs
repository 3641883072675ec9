//! The manual's table from legacy calls: each row gives the same verdicts in both syntaxes.

use std::fmt::Write;

use crate::support::Project;

const HEADER: &str =
    "int valve_set(int level, int *state);\nvoid valve_send(void *data);\nvoid bell_ring(void);\n";

const PRELUDE: &str = r#"#include "Mockvalve.h"
#include "CException.h"
static int state[2], other[2], one = 1, two[2] = {1, 2}, seen;
void setUp(void) { state[0] = state[1] = other[0] = seen = 0, other[1] = 9; }
static int note(int level, int *at, int calls) { (void)at; return seen = level + calls; }
#define IS(wanted, given) TEST_ASSERT_EQUAL_INT(wanted, given)
#define CATCHING(call) do { volatile CEXCEPTION_T thrown = 0; Try { call; } Catch(thrown) {} seen = (int)thrown; } while (0)
"#;

/// The legacy set-up, the fluent one, and calls of which the first are right and the others wrong.
const ROWS: [(&str, &str, &[&str], &[&str]); 14] = [
    (
        "valve_set_ExpectAndReturn(1, state, 5)",
        "MOCK_EXPECT(valve_set, MOCK_CHECK_ARGS(1, &state[0]), MOCK_RETURNS(5))",
        &["IS(5, valve_set(1, state))", "valve_set(1, other)"],
        &["valve_set(2, state)", "valve_set(1, two)", ""],
    ),
    (
        "valve_set_ExpectAnyArgsAndReturn(5)",
        "MOCK_EXPECT(valve_set, MOCK_RETURNS(5))",
        &["IS(5, valve_set(2, NULL))"],
        &["valve_set(2, NULL); valve_set(2, NULL)"],
    ),
    (
        "valve_set_ExpectWithArrayAndReturn(1, state, 2, 0)",
        "MOCK_EXPECT(valve_set, MOCK_CHECK_ARGS(1, state), MOCK_CHECK_ARRAY(state, 2))",
        &["valve_set(1, state)"],
        &["valve_set(1, other)"],
    ),
    (
        "valve_send_ExpectWithArray(state, sizeof(int))",
        "MOCK_EXPECT(valve_send, MOCK_CHECK_ARGS(state), MOCK_CHECK_MEM(data, sizeof(int)))",
        &["valve_send(other)"],
        &["valve_send(two)"],
    ),
    (
        "valve_set_ExpectAndThrow(1, state, 7)",
        "MOCK_EXPECT(valve_set, MOCK_CHECK_ARGS(1, state), MOCK_THROWS(7))",
        &["CATCHING(valve_set(1, state)); IS(7, seen)"],
        &["CATCHING(valve_set(2, state))"],
    ),
    (
        "valve_set_ExpectAndReturn(1, NULL, 0); valve_set_IgnoreArg_state()",
        "MOCK_EXPECT(valve_set, MOCK_CHECK_ARG(level, 1))",
        &["valve_set(1, two)"],
        &["valve_set(2, two)"],
    ),
    (
        "valve_set_IgnoreAndReturn(5)",
        "MOCK_DEFAULT(valve_set, MOCK_RETURNS(5))",
        &[
            "",
            "IS(10, valve_set(1, NULL) + valve_set(2, NULL))",
            "bell_ring_Expect(); bell_ring(); valve_set(1, NULL)",
        ],
        &["valve_set_ExpectAnyArgsAndReturn(0); valve_set(1, NULL); valve_set(1, NULL)"],
    ),
    (
        "valve_set_IgnoreAndReturn(5); valve_set_IgnoreAndReturn(6)",
        "MOCK_EXPECT(valve_set, MOCK_RETURNS(5), MOCK_CALLED_MAX(1), MOCK_UNORDERED());
         MOCK_EXPECT(valve_set, MOCK_RETURNS(6), MOCK_CALLED_MIN(0), MOCK_UNORDERED())",
        &[
            "",
            "IS(5, valve_set(1, NULL)); bell_ring_Expect(); bell_ring(); IS(12, valve_set(1, NULL) + valve_set(1, NULL))",
        ],
        &["IS(6, valve_set(1, NULL))"],
    ),
    (
        "valve_set_ExpectAnyArgsAndReturn(5); valve_set(1, NULL); valve_set_IgnoreAndReturn(6)",
        "MOCK_EXPECT(valve_set); valve_set(1, NULL); MOCK_EXPECT(valve_set, MOCK_RETURNS(6), MOCK_CALLED_MIN(0), MOCK_UNORDERED())",
        &["", "bell_ring_Expect(); bell_ring(); IS(6, valve_set(1, NULL))"],
        &["IS(5, valve_set(1, NULL))"],
    ),
    (
        "valve_set_IgnoreAndReturn(5); valve_set(1, NULL); valve_set_StopIgnore()",
        "MOCK_DEFAULT(valve_set); valve_set(1, NULL); MOCK_NEVER(valve_set)",
        &[""],
        &["valve_set(1, NULL)"],
    ),
    (
        "valve_set_ExpectAnyArgsAndReturn(0); valve_set_ReturnThruPtr_state(&one)",
        "MOCK_EXPECT(valve_set, MOCK_FILL_ARG(state, &one))",
        &["valve_set(1, other); IS(10, other[0] + other[1])"],
        &["valve_set(1, NULL)"],
    ),
    (
        "valve_set_ExpectAnyArgsAndReturn(0); valve_set_ReturnArrayThruPtr_state(two, 2)",
        "MOCK_EXPECT(valve_set, MOCK_FILL_ARRAY(state, two, 2))",
        &["valve_set(1, other); IS(3, other[0] + other[1])"],
        &["valve_set(1, NULL)"],
    ),
    (
        "valve_set_Stub(note)",
        "MOCK_DEFAULT(valve_set, MOCK_CALLBACK(note))",
        &["", "valve_set(4, NULL); bell_ring_Expect(); bell_ring(); IS(5, valve_set(4, NULL))"],
        &["IS(0, valve_set(4, NULL))"],
    ),
    (
        "valve_set_ExpectAndReturn(4, NULL, 0); valve_set_AddCallback(note)",
        "MOCK_EXPECT(valve_set, MOCK_CHECK_ARGS(4, NULL), MOCK_CALLBACK(note))",
        &["IS(4, valve_set(4, NULL))"],
        &["valve_set(3, NULL)", ""],
    ),
];

#[test]
fn each_row_keeps_its_verdicts_with_and_without_strict_ordering() {
    let mut test = format!("{PRELUDE}void tearDown(void) {{}}\n");
    for (row, (legacy, fluent, right, wrong)) in ROWS.iter().enumerate() {
        let calls =
            right.iter().map(|calls| (calls, "")).chain(wrong.iter().map(|calls| (calls, "// fails:\n")));
        for (number, (calls, mark)) in calls.enumerate() {
            for (syntax, set_up) in [("legacy", legacy), ("fluent", fluent)] {
                // Other expectations stand around each, so that an order has something to enforce.
                let body = format!(
                    "bell_ring_Expect(); bell_ring(); {set_up}; {calls}; bell_ring_Expect(); bell_ring();"
                );
                writeln!(test, "{mark}void test_{syntax}_{row}_{number}(void) {{ {body} }}").unwrap();
            }
        }
    }
    for is_strict in [false, true] {
        let config = format!(
            ":cmock:\n  :syntax: :both\n  :enforce_strict_ordering: {is_strict}\n  :callback_include_count: true\n  \
             :plugins: [ignore, ignore_arg, expect_any_args, array, cexception, callback, return_thru_ptr]\n"
        );
        Project::new().with("valve.h", HEADER).with("cmock.yml", config).with("test.c", &test).holds();
    }
}
