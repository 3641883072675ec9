#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>

#include "scenario.h"

SCENARIO_STATE;

void require(int condition) { CHECK(condition); }

// It has no way to skip a test that has begun.
void skip_test(void) { Mockpump_Destroy(); }

TEST_GROUP(Pump) {
    void teardown() override { tear_down_scenario(); }
};

// The last runs first.
TEST(Pump, Next) { find_mocks_clean(); }
TEST(Pump, Scenario) { chosen_scenario(); }

int main(int argc, char **argv) { return CommandLineTestRunner::RunAllTests(argc, argv); }
