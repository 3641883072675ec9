// flags: --plugins fluent,expect_any_args,limit.lua
#include "unity.h"
#include "Mockpump.h"

void setUp(void) {}
void tearDown(void) {}

void test_each_expectation_has_its_own_state_which_starts_as_zeros(void)
{
    int level = -1;

    pump_start_ExpectAnyArgsAndReturn(1);
    pump_start_Limit(10);
    pump_start_ExpectAnyArgsAndReturn(2);

    TEST_ASSERT_EQUAL_INT(10, pump_start(10, &level));
    TEST_ASSERT_EQUAL_INT(10, level);
    TEST_ASSERT_EQUAL_INT(2, pump_start(99, &level));
    TEST_ASSERT_EQUAL_INT(0, level);
}

void test_a_mismatch_moves_on_to_the_next_expectation(void)
{
    MOCK_EXPECT(pump_start, MOCK_CALLED_MIN(1));
    pump_start_Limit(10);
    MOCK_EXPECT(pump_start);
    pump_start_Limit(20);

    TEST_ASSERT_EQUAL_INT(10, pump_start(5, NULL));
    TEST_ASSERT_EQUAL_INT(20, pump_start(15, NULL));
}

// fails: Expected at most 10
// fails: Function pump_start Argument speed
void test_the_check_can_fail(void)
{
    pump_start_ExpectAnyArgsAndReturn(1);
    pump_start_Limit(10);
    pump_start(11, NULL);
}

// fails: There is no expectation to change
void test_state_needs_an_expectation(void)
{
    pump_start_Limit(10);
}
