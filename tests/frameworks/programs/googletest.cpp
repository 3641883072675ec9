#include <gtest/gtest.h>

#include "scenario.h"

SCENARIO_STATE;

void require(int condition) { ASSERT_TRUE(condition); }
void skip_test(void) { GTEST_SKIP(); }

struct Pump : testing::Test {
    void TearDown() override { tear_down_scenario(); }
};

TEST_F(Pump, Scenario) { chosen_scenario(); }
TEST_F(Pump, Next) { find_mocks_clean(); }

static void die_by_a_mock(const char *style)
{
    GTEST_FLAG_SET(death_test_style, style);
    MOCK_DEFAULT(pump_run, MOCK_RETURNS(4));
    pump_stop_Expect();
    EXPECT_EXIT(exit(pump_run(1)), testing::ExitedWithCode(4), "");
    pump_stop();
}

SCENARIO(a_death_test) { die_by_a_mock("fast"); }
SCENARIO(a_death_test_in_a_fresh_program) { die_by_a_mock("threadsafe"); }

// fails: failed to die
SCENARIO(a_wrong_call_is_no_death)
{
    EXPECT_DEATH(pump_stop(), "");
}

// fails: Called fewer times
SCENARIO(a_call_in_a_death_test_meets_nothing)
{
    pump_stop_Expect(); // here
    EXPECT_DEATH((pump_stop(), abort()), "");
}

// fails: Called more times
SCENARIO(a_failure_is_not_the_exception_that_a_test_wants)
{
    EXPECT_ANY_THROW((pump_stop(), throw 1));
}
