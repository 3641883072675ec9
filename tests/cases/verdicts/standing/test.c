#include <string.h>
#include "unity.h"
#include "Mockdial.h"

void setUp(void) {}
void tearDown(void) {}

static int count_up(int channel, int earlier_calls) { return channel + earlier_calls; }

// fails: It should never be called with such arguments. The call was dial_read(channel=9)
void test_a_prohibition_leaves_a_lenient_mock_lenient(void)
{
    MOCK_NEVER(dial_read, MOCK_CHECK_ARG(channel, 9));
    dial_read(1);
    dial_read(9);
}

void test_a_default_counts_its_calls_and_the_newest_set_up_rules(void)
{
    dial_read_IgnoreAndReturn(7);
    MOCK_DEFAULT(dial_read, MOCK_CALLBACK(count_up));
    TEST_ASSERT_EQUAL_INT(10, dial_read(10));
    TEST_ASSERT_EQUAL_INT(11, dial_read(10));
    dial_read_IgnoreAndReturn(7);
    TEST_ASSERT_EQUAL_INT(7, dial_read(10));
}

// fails: No default matches this call
void test_none_of_several_matches(void)
{
    MOCK_DEFAULT(dial_read, MOCK_CHECK_ARG(channel, 1));
    MOCK_DEFAULT(dial_read, MOCK_CHECK_ARG(channel, 2));
    dial_read(3);
}

// fails: its defaults no longer serve
void test_a_legacy_expectation_ends_defaults_too(void)
{
    MOCK_DEFAULT(dial_beep);
    dial_beep_Expect();
    dial_beep();
    dial_beep();
}

void test_a_later_stub_waits_and_then_takes_over(void)
{
    MOCK_EXPECT(dial_read, MOCK_CHECK_ARG(channel, 1), MOCK_CALLED_MIN(1));
    dial_read_Stub(count_up);
    TEST_ASSERT_EQUAL_INT(0, dial_read(1));
    TEST_ASSERT_EQUAL_INT(5, dial_read(5));
    TEST_ASSERT_EQUAL_INT(1, dial_read_CallCount());
}

// fails: MOCK_DEFAULT
void test_the_order_does_not_bury_a_starved_expectation(void)
{
    MOCK_EXPECT(dial_read, MOCK_CALLED_MIN(0), MOCK_RETURNS(20));
    MOCK_EXPECT(dial_read, MOCK_CALLED_MIN(0), MOCK_RETURNS(100));
    MOCK_EXPECT(dial_beep);
    dial_read(1);
    dial_beep();
}

void test_one_that_was_not_in_turn_is_not_starved(void)
{
    MOCK_EXPECT(dial_read, MOCK_CALLED_MIN(0), MOCK_RETURNS(20));
    MOCK_EXPECT(dial_beep);
    MOCK_EXPECT(dial_read, MOCK_CALLED_MIN(0), MOCK_RETURNS(100));
    dial_read(1);
    dial_beep();
}

// fails: Expected 'level 1' Was 'level 2'
void test_a_plugin_copies_its_text(void)
{
    char text[] = "level 1";
    MOCK_EXPECT(dial_log, MOCK_CHECK_FORMAT(format, text));
    strcpy(text, "level 2");
    dial_log("level %d", 2);
}
