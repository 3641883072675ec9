#include <stdio.h>

#include "Mockgauge.h"
#include "Mockvalve.h"

void setUp(void) {}
void tearDown(void) {}

void test_a_fake_records_calls_and_returns_what_it_is_given(void)
{
    gauge_read_fake.return_val = 40;

    valve_open(2 * gauge_read(3));

    TEST_ASSERT_CALLED(valve_open);
    TEST_ASSERT_EQUAL(80, valve_open_fake.arg0_val);
    TEST_ASSERT_CALLED_IN_ORDER(0, gauge_read);
    TEST_ASSERT_CALLED_IN_ORDER(1, valve_open);
}

void test_each_test_starts_afresh(void)
{
    TEST_ASSERT_NOT_CALLED(valve_open);
    TEST_ASSERT_EQUAL(0, fff.call_history_idx);
    TEST_ASSERT_EQUAL(50, valve_open_fake.arg_history_len);
    TEST_ASSERT_EQUAL(0, gauge_read(3));
    TEST_ASSERT_TRUE(fff.call_history[0] == (fff_function_t)gauge_read);
}

// fails: Expected 1 Was 2
// fails: Function valve:Wrong number of calls.
void test_called_means_once(void) { valve(); valve(); TEST_ASSERT_CALLED(valve); }
// fails: Expected 1 Was 0
void test_called_needs_a_call(void) { TEST_ASSERT_CALLED(valve); }
// fails: Expected 0 Was 1
void test_not_called(void) { valve(); TEST_ASSERT_NOT_CALLED(valve); }
// fails: Expected 3 Was 1
void test_called_times(void) { valve(); TEST_ASSERT_CALLED_TIMES(3, valve); }
// fails: Expected 'valve' Was 'gauge_read'
void test_wrong_order(void) { gauge_read(1); valve(); TEST_ASSERT_CALLED_IN_ORDER(0, valve); }
// fails: Was 'no call'
void test_no_call_there(void) { valve(); TEST_ASSERT_CALLED_IN_ORDER(1, valve); }

// fails: beyond FFF_CALL_HISTORY_LEN
void test_a_place_beyond_the_history(void)
{
    for (int i = 0; i < 60; i++) valve();
    TEST_ASSERT_CALLED_IN_ORDER(55, valve);
}

void test_a_full_history_keeps_the_first_calls(void)
{
    for (int i = 0; i < 60; i++) gauge_read(i);
    TEST_ASSERT_CALLED_TIMES(60, gauge_read);
    TEST_ASSERT_EQUAL(59, gauge_read_fake.arg0_val);
    TEST_ASSERT_EQUAL(49, gauge_read_fake.arg0_history[49]);
    TEST_ASSERT_EQUAL(10, gauge_read_fake.arg_histories_dropped);
    TEST_ASSERT_EQUAL(50, fff.call_history_idx);
}

void test_the_last_of_a_sequence_stays(void)
{
    static const int levels[] = { 1, 2 };

    gauge_read_fake.return_val = 9;
    SET_RETURN_SEQ(gauge_read, levels, 2);
    TEST_ASSERT_EQUAL(1, gauge_read(0));
    TEST_ASSERT_EQUAL(2, gauge_read(0));
    TEST_ASSERT_EQUAL(2, gauge_read(0));
    SET_RETURN_SEQ(gauge_read, levels, 2);
    TEST_ASSERT_EQUAL(1, gauge_read(0));
}

static int twice(int channel) { return 2 * channel; }
static int count_down(int channel) { return channel ? 1 + gauge_read(channel - 1) : 0; }

void test_custom_fakes_come_first(void)
{
    int (*fakes[])(int) = { twice, count_down };

    gauge_read_fake.return_val = 9;
    gauge_read_fake.custom_fake = twice;
    TEST_ASSERT_EQUAL(8, gauge_read(4));
    SET_CUSTOM_FAKE_SEQ(gauge_read, fakes, 2);
    TEST_ASSERT_EQUAL(6, gauge_read(3));
    TEST_ASSERT_EQUAL(2, gauge_read(2));
    TEST_ASSERT_EQUAL_INT_ARRAY(((int[]){ 4, 3, 2, 1, 0 }), gauge_read_fake.arg0_history, 5);
    TEST_ASSERT_EQUAL_INT_ARRAY(((int[]){ 8, 6, 2, 1, 0 }), gauge_read_fake.return_val_history, 5);
}

#define FAKES(FAKE) FAKE(valve) FAKE(valve_reset)

void test_a_list_of_fakes_is_reset(void)
{
    valve();
    valve_open(1);
    FAKES(RESET_FAKE);
    TEST_ASSERT_NOT_CALLED(valve);
    TEST_ASSERT_CALLED(valve_open);
    TEST_ASSERT_CALLED_IN_ORDER(0, valve);
    FFF_RESET_HISTORY();
    TEST_ASSERT_EQUAL(0, fff.call_history_idx);
}

void test_any_type_is_recorded(void)
{
    tag_t tags[] = { { 7, "seven" } };
    int table[4] = { 0 };

    SET_RETURN_SEQ(valve_tag, tags, 1);
    TEST_ASSERT_EQUAL(7, valve_tag(tags[0], table + 1, table, valve_open).id);
    TEST_ASSERT_EQUAL_STRING("seven", valve_tag_fake.arg0_val.name);
    TEST_ASSERT_EQUAL_PTR(table, valve_tag_fake.arg2_history[0]);
    TEST_ASSERT_TRUE(valve_tag_fake.arg3_val == valve_open);
    TEST_ASSERT_EQUAL(7, valve_tag_fake.return_val_history[0].id);
}

static char logged[32];
static void write_log(const char *format, va_list values) { vsnprintf(logged, sizeof logged, format, values); }
static int pass_on(const char *format, va_list values) { valve_vlog(format, values); return 5; }

void test_a_custom_fake_gets_the_variable_arguments(void)
{
    valve_log_fake.custom_fake = pass_on;
    valve_vlog_fake.custom_fake = write_log;
    TEST_ASSERT_EQUAL(5, valve_log("%d %s", 1, "two"));
    TEST_ASSERT_EQUAL_STRING("1 two", logged);
}

void test_an_expectation_serves_the_call_and_the_fake_records_it(void)
{
    gauge_read_fake.return_val = 9;
    gauge_read_ExpectAndReturn(1, 2);
    TEST_ASSERT_EQUAL(2, gauge_read(1));
    TEST_ASSERT_CALLED(gauge_read);
    TEST_ASSERT_EQUAL(1, MOCK_CALL_COUNT(gauge_read));
}

// fails: Called more times than expected
void test_a_call_beyond_the_expected_ones_fails(void) { valve_Expect(); valve(); valve(); }

void test_a_prohibition_leaves_other_calls_to_the_fake(void)
{
    MOCK_NEVER(valve_open, MOCK_CHECK_ARG(percent, 0));
    valve_open(1);
    TEST_ASSERT_CALLED(valve_open);
}

// fails: It should never be called
void test_a_prohibition_holds(void) { MOCK_NEVER(valve); valve(); }
