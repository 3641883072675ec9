#include "unity.h"
#include "Mockled.h"

// prints: led_toggle(led=2)
// prints: led_toggle returned LED_ON
void test_each_call_and_result_is_a_note(void)
{
    MOCK_EXPECT(led_toggle, MOCK_RETURNS(LED_ON));
    TEST_ASSERT_EQUAL(LED_ON, led_toggle(2));
}

// fails: Function led_toggle:Called more times than expected. Calls that were let through: 2.
void test_calls_that_are_let_through_fail_at_the_end(void)
{
    TEST_ASSERT_EQUAL(LED_OFF, led_toggle(1));
    led_test();
}

void test_the_next_test_starts_afresh(void)
{
}
