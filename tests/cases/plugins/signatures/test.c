#include "unity.h"
#include "Mockbus.h"

void setUp(void) {}
void tearDown(void) {}

static int status;
static void note(int value) { status = value; }

void test_a_plugin_can_name_the_types_in_a_signature(void)
{
    done_t done = note;
    done(3);
    TEST_ASSERT_EQUAL_INT(3, status);
    TEST_ASSERT_EQUAL(sizeof(long), sizeof(result_t));
    TEST_ASSERT_TRUE(EVENT_HAS_BIT_FIELDS);
}
