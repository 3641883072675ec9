// generator-prints: `gpio_wrte` in `:skip` matches no function of gpio.h
// generator-prints: did you mean `gpio_write`?
#include "unity.h"
#include "Mockgpio.h"

void setUp(void) {}
void tearDown(void) {}

/* Each of these would clash with a mock of the same name. */
int gpio_debug_dump(void) { return 1; }
int adc_read(int channel) { return channel; }

void test_the_chosen_functions_are_mocked_and_the_rest_stay_real(void)
{
    gpio_read_ExpectAndReturn(3, 1);
    TEST_ASSERT_EQUAL_INT(1, gpio_read(3));
    TEST_ASSERT_EQUAL_INT(8, gpio_debug_dump() + adc_read(7));
}

// fails: Function gpio_write:Called more times than expected
void test_a_chosen_function_is_strict(void)
{
    gpio_write(1, 1);
}
