#include <gtest/gtest.h>

#include "Mockvalve.h"
#include "tank.h"

TEST(Tank, OpensTheValveByWhatIsMissing)
{
    MOCK_EXPECT(valve_open, MOCK_CHECK_ARG(percent, 30), MOCK_RETURNS(0));
    valve_close_Expect();

    EXPECT_EQ(1, tank_top_up(70));
}
