#include "scenario.h"

void expect_from_helper(void)
{
    pump_run_ExpectAndReturn(1, 2);
}
