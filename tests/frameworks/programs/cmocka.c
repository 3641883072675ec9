#include "scenario.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <cmocka.h>

SCENARIO_STATE;

void require(int condition) { assert_true(condition); }
void skip_test(void) { skip(); }

static int of_group, of_test;

static int set_group_up(void **state)
{
    *state = &of_group;
    return 0;
}

static int set_up(void **state)
{
    assert_ptr_equal(*state, &of_group);
    *state = &of_test;
    return 0;
}

static int tear_down(void **state)
{
    assert_ptr_equal(*state, &of_test);
    tear_down_scenario();
    return 0;
}

static void scenario(void **state)
{
    assert_ptr_equal(*state, &of_test);
    chosen_scenario();
}

static void next(void **state)
{
    assert_ptr_equal(*state, &of_group);
    find_mocks_clean();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(scenario, set_up, tear_down), cmocka_unit_test(next)};

    return cmocka_run_group_tests(tests, set_group_up, NULL);
}
