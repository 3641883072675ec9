#include "unity.h"
#include "Mockmotor.h"

void setUp(void) {}
void tearDown(void) {}

static void forbid_the_motor(void)
{
#define EACH_FUNCTION(name) MOCK_NEVER(name);
#include "motor_functions.def"
#undef EACH_FUNCTION
}

void test_it_lists_every_function(void)
{
    const char *names = ""
#define EACH_FUNCTION(name) #name " "
#include "motor_functions.def"
#undef EACH_FUNCTION
        ;

    TEST_ASSERT_EQUAL_STRING("motor_start motor_stop ", names);
}

// fails: It should never be called
void test_a_whole_module_can_be_forbidden(void)
{
    forbid_the_motor();

    motor_stop();
}
