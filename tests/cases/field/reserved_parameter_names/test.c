#include "unity.h"
#include "Mockapi.h"

void setUp(void) {}
void tearDown(void) {}

void test_parameters_may_have_the_names_that_set_up_macros_use(void)
{
    scale_ExpectAndReturn(1, 2, 3, 4);
    TEST_ASSERT_EQUAL_INT(4, scale(1, 2, 3));
}

// fails: Expected 2 Was 5
void test_they_are_compared(void)
{
    scale_ExpectAndReturn(1, 2, 3, 4);
    scale(1, 5, 3);
}
