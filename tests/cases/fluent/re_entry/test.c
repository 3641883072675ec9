#include "unity.h"
#include "Mockrelay.h"

void setUp(void) {}
void tearDown(void) {}

void resetTest(void);

static int poll_again(int depth) { return depth ? relay_poll(depth - 1) + 1 : 0; }
static void expect_another(int code) { MOCK_EXPECT(relay_note, MOCK_CHECK_ARG(code, code + 1)); }
static int reset_everything(int depth) { resetTest(); MOCK_EXPECT(relay_note, MOCK_CALLED_MIN(0)); return depth; }

void test_a_callback_uses_up_its_own_expectation(void)
{
    MOCK_EXPECT(relay_poll, MOCK_CALLED(4), MOCK_CALLBACK(poll_again));
    TEST_ASSERT_EQUAL_INT(3, relay_poll(3));
}

void test_a_callback_sets_an_expectation(void)
{
    MOCK_EXPECT(relay_note, MOCK_CALLBACK(expect_another));
    relay_note(1);
    relay_note(2);
}

void test_a_callback_resets_the_mocks(void)
{
    MOCK_EXPECT(relay_poll, MOCK_CALLBACK(reset_everything));
    TEST_ASSERT_EQUAL_INT(5, relay_poll(5));
    relay_note(1);
}

// fails: The mocks were reset while an expectation was being set up.
void test_a_reset_inside_a_clause_does_not_lose_the_expectation_in_silence(void)
{
    MOCK_EXPECT(relay_poll, MOCK_RETURNS(reset_everything(1)));
}

// fails: mutually exclusive
void test_two_results(void)
{
    MOCK_EXPECT(relay_poll, MOCK_RETURNS(1), MOCK_RETURNS(2));
}

// fails: mutually exclusive
void test_two_argument_lists(void)
{
    MOCK_EXPECT(relay_poll, MOCK_CHECK_ARGS(1), MOCK_CHECK_ARGS(2));
}

void test_a_trailing_comma(void)
{
    MOCK_EXPECT(relay_poll, MOCK_RETURNS(1), );
    TEST_ASSERT_EQUAL_INT(1, relay_poll(0));
}
