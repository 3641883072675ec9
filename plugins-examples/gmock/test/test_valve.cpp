#include "Mockvalve_gmock.hpp"

using testing::_;
using testing::Return;

TEST(Valve, CallsReachTheClass)
{
    testing::StrictMock<Mockvalve> valve;
    EXPECT_CALL(valve, valve_open(80, _)).WillOnce(Return(1));
    EXPECT_CALL(valve, valve_close());

    EXPECT_EQ(1, valve_open(80, nullptr));
    valve_close();
}
