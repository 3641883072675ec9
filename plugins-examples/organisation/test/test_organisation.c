#include "unity.h"
#include "Mockvalve.h"

void setUp(void) {}
void tearDown(void) {}

void test_the_mock_has_the_organisations_guard(void)
{
#ifndef EXD_MOCKVALVE_H_
    TEST_FAIL();
#endif
}

void test_the_mock_works_as_any_other(void)
{
    valve_open_Expect(50);

    valve_open(50);
}

// fails: Function valve_open Argument percent
void test_and_fails_as_any_other(void)
{
    valve_open_Expect(50);

    valve_open(51);
}
