#include "Mockleft.h"
#include "Mockright.h"

void setUp(void) {}
void tearDown(void) {}

void test_the_first_plugin_to_accept_has_the_call_and_the_others_still_run(void)
{
    TEST_ASSERT_EQUAL(0, left_read(3));
    TEST_ASSERT_EQUAL_STRING("left_read(channel=3)", spy_last);
    TEST_ASSERT_EQUAL(0, tally_offers);
    TEST_ASSERT_EQUAL_STRING("0", tally_result);
}

void test_both_mocks_have_one_variable(void)
{
    TEST_ASSERT_EQUAL(0, right_tag(4).id);
    TEST_ASSERT_EQUAL_STRING("right_tag(id=4)", spy_last);
}

void test_a_call_that_one_declines_goes_to_the_next(void)
{
    TEST_ASSERT_EQUAL(7, right_read(-1));
    TEST_ASSERT_EQUAL(1, tally_offers);
}

// fails: Called more times than expected
void test_a_call_that_all_decline_fails(void) { left_stop(); }

void test_what_is_set_up_is_not_offered(void)
{
    left_read_IgnoreAndReturn(5);
    MOCK_DEFAULT(right_read, MOCK_RETURNS(6));
    TEST_ASSERT_EQUAL(11, left_read(1) + right_read(1));
    TEST_ASSERT_EQUAL_STRING("", spy_last);
}

// fails: Called more times than expected
void test_a_surplus_call_is_not_offered(void) { MOCK_EXPECT(left_read); left_read(1); left_read(1); }

// fails: It should never be called
void test_a_forbidden_call_is_not_offered(void) { MOCK_NEVER(left_read); left_read(1); }
