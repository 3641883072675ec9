// cflags: -DLINK_PORT=uint8_t
#include <errno.h>
#include "unity.h"
#include "Mocklink.h"

static const version_t older = {1, 0}, newer = {1, 1};
static const char *heard;
static int idles;
static volatile uint32_t status;

static int on_event(const char *event, version_t from)
{
    heard = event;
    return idles = from.minor;
}

static void on_idle(void)
{
    idles++;
}

void setUp(void)
{
    idles = 0;
}

void tearDown(void) {}

void test_a_list_holds_values_of_the_parameters_type(void)
{
    char name[] = "two";

    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_IN(channel, 1, 255), MOCK_CHECK_ARG_IN(speed, SLOW, TURBO),
                MOCK_CHECK_ARG_IN(name, "one", name), MOCK_CHECK_ARG_IN(version, older, newer));
    name[0] = 'x';
    link_tune(255, TURBO, "two", newer);
}

// fails: Expected one of SLOW, TURBO Was FAST
void test_a_failure_shows_the_list(void)
{
    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_IN(speed, SLOW, TURBO));
    link_tune(0, FAST, "", older);
}

// fails: The value 256 does not fit
void test_a_listed_number_is_not_cut_to_fit(void)
{
    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_IN(channel, 1, 256));
    link_tune(0, FAST, "", older);
}

// fails: The value 257 does not fit
void test_nor_is_it_for_a_type_that_only_the_compiler_knows(void)
{
    MOCK_EXPECT(link_select, MOCK_CHECK_ARG_IN(port, 257));
    link_select(1);
}

// fails: Expected one of 'one', 'two' Was 'three'
void test_texts_are_listed_by_their_contents(void)
{
    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_IN(name, "one", "two"));
    link_tune(0, FAST, "three", older);
}

void test_a_part_may_follow_a_false_start(void)
{
    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_CONTAINS(name, "aab"));
    link_tune(0, FAST, "aaab", older);
}

// fails: Expected a text that contains 'abc' Was 'xab'
void test_the_whole_part_must_be_there(void)
{
    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_CONTAINS(name, "abc"));
    link_tune(0, FAST, "xab", older);
}

void test_a_part_may_end_where_the_size_does(void)
{
    MOCK_EXPECT(link_write, MOCK_CHECK_ARG_CONTAINS(text, "OK"));
    link_write("is OK now", 5);
}

// fails: Expected a text that contains 'OK' in its first 4 characters
void test_what_lies_beyond_the_size_was_not_passed(void)
{
    MOCK_EXPECT(link_write, MOCK_CHECK_ARG_CONTAINS(text, "OK"));
    link_write("is OK now", 4);
}

void test_the_size_of_something_else_does_not_end_the_text(void)
{
    MOCK_EXPECT(link_draw, MOCK_CHECK_ARG_CONTAINS(text, "OK"));
    link_draw("is OK now", 2);
}

// fails: Function link_tune Argument name
void test_null_contains_nothing(void)
{
    MOCK_EXPECT(link_tune, MOCK_CHECK_ARG_CONTAINS(name, ""));
    link_tune(0, FAST, NULL, older);
}

void test_structs_and_texts_are_returned_in_turn(void)
{
    MOCK_EXPECT(link_version, MOCK_RETURNS_EACH(older, newer));
    MOCK_EXPECT(link_name, MOCK_RETURNS_EACH("a", NULL));
    TEST_ASSERT_EQUAL_INT(0, link_version().minor);
    TEST_ASSERT_EQUAL_INT(1, link_version().minor);
    TEST_ASSERT_EQUAL_STRING("a", link_name());
    TEST_ASSERT_NULL(link_name());
}

void test_with_a_larger_count_the_last_result_stays(void)
{
    MOCK_EXPECT(link_byte, MOCK_CALLED(3), MOCK_RETURNS_EACH(1, 2));
    TEST_ASSERT_EQUAL_UINT8(1, link_byte());
    TEST_ASSERT_EQUAL_UINT8(2, link_byte());
    TEST_ASSERT_EQUAL_UINT8(2, link_byte());
}

void test_a_default_goes_through_its_results_too(void)
{
    MOCK_DEFAULT(link_byte, MOCK_RETURNS_EACH(1, 2));
    TEST_ASSERT_EQUAL_UINT8(1, link_byte());
    TEST_ASSERT_EQUAL_UINT8(2, link_byte());
    TEST_ASSERT_EQUAL_UINT8(2, link_byte());
}

// fails: Called more times than expected
void test_the_results_are_the_count(void)
{
    MOCK_EXPECT(link_byte, MOCK_RETURNS_EACH(1, 2));
    link_byte(), link_byte(), link_byte();
}

// fails: more than the count allows
void test_no_result_is_dropped(void)
{
    MOCK_EXPECT(link_byte, MOCK_RETURNS_EACH(1, 2, 3), MOCK_CALLED(2));
}

// fails: Two clauses give the action
void test_two_lists_of_results_exclude_each_other(void)
{
    MOCK_EXPECT(link_byte, MOCK_RETURNS_EACH(1), MOCK_RETURNS_EACH(2));
}

// fails: MOCK_NEVER takes only checks
void test_a_prohibition_sets_nothing(void)
{
    MOCK_NEVER(link_byte, MOCK_SETS(idles, 1));
}

void test_an_argument_is_converted_to_the_result(void)
{
    MOCK_EXPECT(link_copy, MOCK_RETURNS_ARG(to));
    MOCK_EXPECT(link_scale, MOCK_RETURNS_ARG(steps));
    MOCK_EXPECT(link_round, MOCK_RETURNS_ARG(level));
    MOCK_EXPECT(link_is_set, MOCK_RETURNS_ARG(mask));
    MOCK_EXPECT(link_widen, MOCK_RETURNS_ARG(value));
    TEST_ASSERT_EQUAL_PTR(&idles, link_copy(&idles, ""));
    TEST_ASSERT_EQUAL_FLOAT(-3.0f, (float)link_scale(-3));
    TEST_ASSERT_EQUAL_INT(-2, link_round(-2.75f));
    TEST_ASSERT_TRUE(link_is_set(0x100));
    TEST_ASSERT_TRUE(link_widen(-5) == -5);
}

void test_any_variable_can_be_set(void)
{
    version_t seen = older;

    errno = 0;
    MOCK_EXPECT(link_byte, MOCK_SETS(errno, ERANGE), MOCK_SETS(status, 0x80u), MOCK_SETS(seen, newer));
    link_byte();
    TEST_ASSERT_EQUAL_INT(ERANGE, errno);
    TEST_ASSERT_EQUAL_HEX32(0x80, status);
    TEST_ASSERT_EQUAL_INT(1, seen.minor);
}

void test_callbacks_are_invoked_as_written(void)
{
    char event[] = "up";
    int turn;

    MOCK_EXPECT(link_listen, MOCK_INVOKE_ARG(handler, event, newer), MOCK_INVOKE_ARG(idle), MOCK_INVOKE_ARG(idle));
    event[0] = 'x';
    link_listen(on_event, on_idle);
    for (turn = 0; turn < 2000; turn++) {
        MOCK_EXPECT(link_tune, MOCK_CHECK_ARG(name, "what takes the room of a used expectation"));
        link_tune(0, SLOW, "what takes the room of a used expectation", older);
    }
    TEST_ASSERT_EQUAL_STRING("up", heard);
    TEST_ASSERT_EQUAL_INT(3, idles);
}

// fails: Function link_listen Argument idle
void test_null_cannot_be_invoked(void)
{
    MOCK_EXPECT(link_listen, MOCK_INVOKE_ARG(idle));
    link_listen(on_event, NULL);
}
