#include "unity.h"
#include "Mockgauge.h"

void setUp(void) {}
void tearDown(void) {}

void test_an_input_may_be_null(void)
{
    int level = 0;
    MOCK_EXPECT(gauge_read, MOCK_RETURNS(1));
    TEST_ASSERT_EQUAL_INT(1, gauge_read(NULL, &level));
}

// fails: Argument level
void test_a_documented_output_may_not(void)
{
    MOCK_EXPECT(gauge_read);
    gauge_read(NULL, NULL);
}

// fails: It is an output
void test_nor_may_a_marked_one(void)
{
    MOCK_DEFAULT(gauge_range);
    gauge_range(NULL);
}
