#include "unity.h"
#include "Mocktank.h"

void setUp(void) {}
void tearDown(void) {}

static int nine(int *litres, int calls) { (void)litres; return 9 + calls; }

void test_a_callback_ends_ignoring(void)
{
    tank_level_IgnoreAndReturn(1);
    tank_level_Stub(nine);
    TEST_ASSERT_EQUAL_INT(9, tank_level(NULL));
}

void test_an_output_keeps_the_ignore_value(void)
{
    const int full = 80;
    int litres = 0;
    tank_level_IgnoreAndReturn(5);
    tank_level_ReturnThruPtr_litres(&full);
    TEST_ASSERT_EQUAL_INT(5, tank_level(&litres));
    TEST_ASSERT_EQUAL_INT(80, litres);
    TEST_ASSERT_EQUAL_INT(5, tank_level(NULL));
}

// fails: Called more times than expected
void test_ignoring_ends(void)
{
    tank_level_IgnoreAndReturn(5);
    tank_level_StopIgnore();
    tank_level(NULL);
}
