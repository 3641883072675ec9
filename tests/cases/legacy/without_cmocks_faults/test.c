#include "unity.h"
#include "Mockgauge.h"
#include "Mockother.h"

void setUp(void) {}
void tearDown(void) {}

static int nine(int channel) { return 9 + 0 * channel; }

// fails: Called more times than expected
void test_unused_ignore_values_vanish_when_ignoring_ends(void)
{
    gauge_read_IgnoreAndReturn(1);
    gauge_read_IgnoreAndReturn(2);
    gauge_read_StopIgnore();
    gauge_read(0);
}

void test_stop_ignore_keeps_a_real_expectation(void)
{
    gauge_read_ExpectAndReturn(4, 40);
    gauge_read_IgnoreAndReturn(1);
    gauge_read_StopIgnore();
    TEST_ASSERT_EQUAL_INT(40, gauge_read(4));
}

void test_an_expectation_that_a_stub_used_up_gives_up_its_turn(void)
{
    gauge_read_ExpectAndReturn(1, 1);
    gauge_tick_Expect();
    gauge_read_Stub(nine);
    TEST_ASSERT_EQUAL_INT(9, gauge_read(2));
    gauge_tick();
    TEST_ASSERT_EQUAL_INT(1, gauge_read_CallCount());
}

// fails: Element 0 Expected 1 Was 2:Function gauge_scale Argument factor
void test_a_double_target_is_read_whole(void)
{
    const double one = 1, two = 2;
    gauge_scale_Expect(&one, NULL, NULL);
    gauge_scale(&two, NULL, NULL);
}

void test_a_bool_target_is_not_read_past_its_end(void)
{
    const bool wanted[] = {true, true}, given[] = {true, false};
    gauge_scale_Expect(NULL, NULL, wanted);
    gauge_scale(NULL, NULL, given);
}

// fails: Function gauge_total Argument total
void test_the_top_bit_of_an_unsigned_long(void)
{
    gauge_total_Expect(1, 0);
    gauge_total(1 | ~(~0ul >> 1), 0);
}

// fails: Expected 1e+300 Was 2e+300
void test_a_double_is_not_narrowed(void)
{
    gauge_total_Expect(0, 1e300);
    gauge_total(0, 2e300);
}

void test_an_unsigned_char_pointer_is_no_string(void)
{
    const unsigned char wanted[] = {1, 2}, given[] = {1, 3};
    gauge_peek_Expect(wanted);
    gauge_peek(given);
}

void test_a_paired_size_of_zero_passes(void)
{
    const unsigned char wanted[] = {1}, given[] = {2};
    gauge_write_Expect(wanted, 0);
    gauge_write(given, 0);
}

void test_a_count_may_be_an_expression(void)
{
    const int source[] = {1, 2, 3};
    int values[3] = {0};
    gauge_fill_Expect(values);
    gauge_fill_ReturnArrayThruPtr_values(source, 1 + 2);
    gauge_fill(values);
    TEST_ASSERT_EQUAL_INT_ARRAY(source, values, 3);
}

// fails: The source of the output is NULL.
void test_an_output_without_a_source(void)
{
    const int *none = NULL;
    int value = 0;
    gauge_fill_Expect(&value);
    gauge_fill_ReturnThruPtr_values(none);
    gauge_fill(&value);
}

// fails: Function gauge_halt:It is declared noreturn
void test_a_noreturn_mock_does_not_return(void)
{
    gauge_halt_Expect();
    gauge_halt();
}

// fails: Function gauge_read Argument channel
void test_resetting_one_module_leaves_the_others_whole(void)
{
    gauge_read_ExpectAndReturn(1, 10);
    other_ping_Expect();
    gauge_read_ExpectAndReturn(2, 20);
    Mockother_Destroy();
    Mockother_Init();
    TEST_ASSERT_EQUAL_INT(10, gauge_read(1));
    gauge_read(3);
}

void test_used_up_expectations_give_their_memory_to_larger_ones(void)
{
    int count = 0;

    for (; CMock_Guts_MemBytesFree() > 256; count++)
        gauge_tick_Expect();
    for (; count > 0; count--)
        gauge_tick();
    for (; CMock_Guts_MemBytesFree() > 512; count++)
        gauge_scale_Expect(NULL, NULL, NULL);
    TEST_ASSERT_GREATER_THAN(100, count);
    for (; count > 0; count--)
        gauge_scale(NULL, NULL, NULL);
}

// fails: Function gauge_rename Argument name
void test_a_handle_that_is_named_like_a_string_is_not_read_as_one(void)
{
    static long one[] = {0, 1}, other[] = {0, 2};

    gauge_rename_Expect((cstring)(void *)one);
    gauge_rename((cstring)(void *)other);
}
