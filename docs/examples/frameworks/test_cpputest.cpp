#include <CppUTest/CommandLineTestRunner.h>
#include <CppUTest/TestHarness.h>

#include "Mockvalve.h"
#include "tank.h"

TEST_GROUP(Tank) {};

TEST(Tank, OpensTheValveByWhatIsMissing)
{
    MOCK_EXPECT(valve_open, MOCK_CHECK_ARG(percent, 30), MOCK_RETURNS(0));
    valve_close_Expect();

    LONGS_EQUAL(1, tank_top_up(70));
}

int main(int argc, char **argv)
{
    return CommandLineTestRunner::RunAllTests(argc, argv);
}
