// cflags: -pedantic -DCMOCK_NO_GENERIC
#include "unity.h"
#include "Mockdial.h"

void setUp(void) {}
void tearDown(void) {}

void test_the_pointer_form_works(void)
{
    spot_t wanted = {1, 2}, given = {1, 2};
    uint8_t level = 3;
    MOCK_EXPECT(dial_move, MOCK_CHECK_ARG(to, &wanted), MOCK_CHECK_ARG_LT(level, 4), MOCK_CHECK_ARG_NE(level, NULL));
    dial_move(&given, &level, NULL);
}

// fails: to.y Expected 2 Was 3
void test_the_pointer_form_fails(void)
{
    spot_t wanted = {1, 2}, given = {1, 3};
    MOCK_EXPECT(dial_move, MOCK_CHECK_ARG(to, &wanted));
    dial_move(&given, NULL, NULL);
}

void test_a_function_that_a_macro_renames(void)
{
    MOCK_EXPECT(dial_read, MOCK_CHECK_ARG(channel, 1), MOCK_RETURNS(7));
    TEST_ASSERT_EQUAL_INT(7, dial_read(1));
}
