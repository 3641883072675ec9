#include "cmock_port.h"
#include "scenario.h"
#include "tiny.h"

SCENARIO_STATE;

void require(int condition) { CHECK(condition); }

/* It has no way to skip a test, and no teardown. */
void skip_test(void) { Mockpump_Destroy(); }

static void scenario(void)
{
    chosen_scenario();
    tear_down_scenario();
}

int main(void)
{
    int failures = RUN(scenario);

    return failures + RUN(find_mocks_clean);
}
