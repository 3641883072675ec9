// flags: --plugins ignore,was_called.lua
#include "unity.h"
#include "Mockpump.h"

void setUp(void) {}
void tearDown(void) {}

void test_it_tells_which_mock_has_run(void)
{
    pump_stop_Ignore();
    TEST_ASSERT_FALSE(pump_stop_WasCalled());
    pump_stop();
    TEST_ASSERT_TRUE(pump_stop_WasCalled());
    TEST_ASSERT_FALSE(pump_start_WasCalled());
}

// fails: Expected TRUE
void test_the_next_test_starts_afresh(void)
{
    TEST_ASSERT_TRUE(pump_stop_WasCalled());
}
