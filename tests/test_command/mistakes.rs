//! A mistake in a set-up is told briefly, at the test's own line, and hides no other.

use super::{test, test_with};
use crate::support::Project;

const HEADER: &str = "#pragma once
typedef enum { ADC_OK, ADC_BUSY } adc_status_t;
typedef struct { int gain; } adc_config_t;
adc_status_t adc_read(int channel, int *value);
void adc_init(const adc_config_t *config);
void adc_off(void);
#define adc_stop adc_off
#define ADC_LEVEL(x) ((x) * 2)
";

/// As in FreeRTOS, a second name is defined under a condition that does not hold.
const QUEUE: &str = "#include \"wrappers.h\"\nint queue_send(int queue, int ticks);\n";
const WRAPPERS: &str = "#ifdef HAS_MPU\n#define queue_send MPU_queue_send\n#endif\n";
const SEMAPHORE: &str =
    "#include \"queue.h\"\n#define SEND(s) queue_send((s), 0)\n#define sem_give(s) SEND((int)(s))\n";

/// Each statement, and what is said of it.
const MISTAKES: [(&str, &str); 29] = [
    ("MOCK_EXPECT(adc_read, MOCK_RETURNS(ADC_OKK));", "ADC_OKK"),
    ("MOCK_EXPECT(adc_read, MOCK_CHECK_ARG(channel, CHANEL_1), MOCK_RETURNS(ADC_OK));", "CHANEL_1"),
    ("MOCK_EXPECT(adc_read, MOCK_CHECK_ARGS(1), MOCK_RETURNS(ADC_OK));", "too few arguments"),
    ("MOCK_EXPECT(adc_read, MOCK_CHECK_ARG(channel), MOCK_RETURNS(ADC_OK));", "expected expression"),
    ("MOCK_EXPECT(adc_read, MOCK_RETURNS(config));", "incompatible type"),
    ("MOCK_EXPECT(adc_read, MOCK_FILL_ARG(value, 5), MOCK_RETURNS(ADC_OK));", "use_MOCK_FILL_VALUE"),
    ("MOCK_EXPECT(adc_read, MOCK_CALLED(2) MOCK_RETURNS(ADC_OK));", "a comma is missing before MOCK_RETURNS"),
    ("MOCK_EXPECT(adc_read, MOCK_RETURNS(ADC_OK);", "this MOCK_EXPECT lacks a `)`"),
    ("MOCK_EXPECT(adc_read(1, &value));", "takes the function's name alone"),
    ("MOCK_EXPECT(adc_read, MOCK_FILL_ARG(value, &vlaue), MOCK_RETURNS(ADC_OK));", "vlaue"),
    ("MOCK_EXPECT(adc_off, MOCK_ORDERED);", "MOCK_ORDERED needs its parentheses"),
    ("MOCK_EXPCT(adc_off);", "did you mean `MOCK_EXPECT`?"),
    ("MOCK_EXPECT();", "the function's name comes first"),
    ("MOCK_EXPECT(adc_read, 1);", "a value has to stand in a clause"),
    ("MOCK_EXPECT(adc_read, ADC_OK);", "only clauses follow the function's name"),
    ("MOCK_EXPECT(adc_off); MOCK_CALLED(2);", "a clause goes inside its expectation"),
    (
        "MOCK_EXPECT(sem_give);",
        "`sem_give` is a macro (semaphore.h:3) for `queue_send`; set up that function",
    ),
    ("MOCK_EXPECT(ADC_LEVEL);", "that calls no function"),
    ("MOCK_EXPECT(queue_send);", "`queue_send` is declared in queue.h; add `#include \"Mockqueue.h\"`"),
    ("adc_read_ExpectAndReturn(1, &value, ADC_OKK);", "ADC_OKK"),
    ("adc_read_ExpectAndReturn(1, ADC_OK);", "arguments"),
    ("adc_init_Expect(config);", "incompatible type"),
    ("adc_raed_ExpectAndReturn(1, &value, ADC_OK);", "did you mean `adc_read_ExpectAndReturn`?"),
    ("adc_read_ExpectAndRetrun(1, &value, ADC_OK);", "the mock of `adc_read` has no `_ExpectAndRetrun`"),
    ("adc_read_ExpectAnyArgsAndReturn(ADC_OK);", "add `:expect_any_args` to `:plugins:`"),
    ("adc_read_ReturnThruPtr_val(&value);", "did you mean `adc_read_ReturnThruPtr_value`?"),
    (
        "sem_give_ExpectAndReturn(1, 1);",
        "`queue_send` is declared in queue.h; add `#include \"Mockqueue.h\"`",
    ),
    ("adc_stop_Expect();", "`adc_stop` is a macro for `adc_off`"),
    ("TEST_ASSERT_EQUAL_INT(1, vlaue);", "vlaue"),
];

fn adc() -> Project {
    Project::new()
        .with("cmock.yml", ":cmock:\n  :syntax: :both\n  :plugins: [:return_thru_ptr]\n")
        .with("src/adc.h", HEADER)
        .with("src/queue.h", QUEUE)
        .with("src/wrappers.h", WRAPPERS)
        .with("src/semaphore.h", SEMAPHORE)
}

/// The statements start on line 6.
fn write_test(project: &Project, statements: &str) {
    let start = "#include \"unity.h\"\n#include \"Mockadc.h\"\nint value; adc_config_t config;\nvoid test_it(void)\n{";
    project.write("test/test_adc.c", format!("{start}\n    {statements}\n}}\n"));
}

fn each_is_told_briefly(variables: &[(&str, &str)]) {
    let project = adc();
    for (statement, words) in MISTAKES {
        write_test(&project, statement);
        let outcome = test_with(&project, variables, "").exits_with(1).says(words).says("test_adc.c:6");
        assert!(outcome.text().lines().count() <= 16, "{statement}\n{outcome}");
    }
}

#[test]
fn each_natural_mistake_is_told_briefly_at_its_line() {
    each_is_told_briefly(&[]);
}

/// Newer compilers refuse a call of an undeclared function, so the linker never sees it.
#[test]
#[ignore = "needs clang"]
fn the_same_with_clang_and_without_implicit_declarations() {
    each_is_told_briefly(&[("CC", "clang"), ("CFLAGS", "-Werror=implicit-function-declaration")]);
}

#[test]
fn no_error_is_hidden_and_the_whole_output_can_be_had() {
    let project = adc();
    write_test(
        &project,
        "MOCK_EXPECT(adc_read, MOCK_RETURNS(first), MOCK_CHECK_ARG(channel, second));
         MOCK_EXPECT(adc_read, MOCK_CHECK_ARGS(1), MOCK_RETURNS(ADC_OK));
         MOCK_EXPECT(adc_read, MOCK_CHECK_ARGS(1), MOCK_RETURNS(ADC_OK));
         value = third;
#define READS(status) MOCK_EXPECT(adc_read, MOCK_RETURNS(status), MOCK_CALLED(fourth))
         READS(ADC_OK);",
    );
    let outcome = test(&project, "").exits_with(1).does_not_say("CMOCK_").says("test_adc.c:11:");
    let text = outcome.text();
    for (line, words) in [(6, "first"), (6, "second"), (7, "too few"), (8, "too few"), (9, "third")] {
        let is_it = |said: &str| said.contains(&format!("test_adc.c:{line}:")) && said.contains(words);
        assert!(text.lines().any(is_it), "{words}\n{outcome}");
    }
    outcome.says("fourth");
    test(&project, "--verbosity=3").exits_with(1).says("CMOCK_");
}

#[test]
fn each_warning_is_shown_at_its_own_line() {
    let project = adc();
    write_test(&project, &"adc_init_Expect(&value); adc_init((adc_config_t *)&value);\n".repeat(5));
    let outcome = test_with(&project, &[("CFLAGS", "-Wno-error=incompatible-pointer-types")], "").succeeds();
    (6..11).fold(outcome, |outcome, line| outcome.says(&format!("test_adc.c:{line}:")));
}

#[test]
fn a_second_name_from_a_mocked_header_is_no_mistake() {
    let project = adc();
    write_test(&project, "MOCK_EXPECT(adc_stop); adc_stop();");
    test(&project, "").succeeds();
    write_test(&project, "MOCK_EXPECT(adc_stop);");
    test(&project, "").exits_with(1).says("FAILED: 1");
}

#[test]
fn a_legacy_call_names_the_syntax_that_is_off() {
    let project = adc().with("cmock.yml", ":cmock:\n  :syntax: :fluent\n");
    write_test(&project, "adc_off_Expect();");
    test(&project, "").exits_with(1).says("set `:syntax:` to `:both`");
}

#[test]
fn the_manual_quotes_what_is_said() {
    let project = adc();
    write_test(&project, "MOCK_EXPECT(sem_give);");
    let said = test(&project, "").exits_with(1).stderr;
    assert!(include_str!("../../docs/mistakes.md").contains(&said.replace('\\', "/")), "{said}");
}
