#include "unity.h"
#include "Mockpower.h"
#include "Mockmotor.h"

void setUp(void) {}

void tearDown(void)
{
    MOCK_EXPECT(power_off, MOCK_END_TEST());
    power_off();
}

// fails: Function motor_stop
// fails: Called fewer times than expected
void test_an_unmet_expectation_still_fails(void)
{
    MOCK_EXPECT(motor_stop);
}

void test_a_met_one_passes(void)
{
    MOCK_EXPECT(motor_stop);
    motor_stop();
}
