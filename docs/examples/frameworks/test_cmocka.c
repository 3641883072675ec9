#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>

#include "Mockvalve.h"
#include "tank.h"

static void opens_the_valve_by_what_is_missing(void **state)
{
    (void)state;
    MOCK_EXPECT(valve_open, MOCK_CHECK_ARG(percent, 30), MOCK_RETURNS(0));
    valve_close_Expect();

    assert_int_equal(1, tank_top_up(70));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(opens_the_valve_by_what_is_missing)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
