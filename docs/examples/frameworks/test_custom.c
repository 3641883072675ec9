#include "Mockvalve.h"
#include "tank.h"
#include "tiny.h"

static void opens_the_valve_by_what_is_missing(void)
{
    MOCK_EXPECT(valve_open, MOCK_CHECK_ARG(percent, 30), MOCK_RETURNS(0));
    valve_close_Expect();

    CHECK(tank_top_up(70) == 1);
}

int main(void)
{
    return RUN(opens_the_valve_by_what_is_missing);
}
