#include "scenario.h"

SCENARIO_STATE;

void require(int condition) { TEST_ASSERT_TRUE(condition); }
void skip_test(void) { TEST_IGNORE(); }

void setUp(void) { Mockpump_Init(); }

void tearDown(void)
{
    tear_down_scenario();
    Mockpump_Verify();
    Mockpump_Destroy();
}

int main(void)
{
    UNITY_BEGIN();
    RUN_TEST(chosen_scenario);
    RUN_TEST(find_mocks_clean);
    return UNITY_END();
}
