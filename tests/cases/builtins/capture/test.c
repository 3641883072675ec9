// cflags: -pedantic
#include "unity.h"
#include "Mocktimer.h"

void setUp(void) {}
void tearDown(void) {}

static void tick(void *context) { ++*(int *)context; }

void test_a_handler_is_captured_and_fired(void)
{
    timer_handler_t handler = NULL;
    void *context = NULL;
    int ticks = 0;

    MOCK_EXPECT(timer_start, MOCK_CAPTURE_ARG(handler, &handler), MOCK_CAPTURE_ARG(context, &context));
    timer_start(10, tick, &ticks);
    handler(context);
    TEST_ASSERT_EQUAL_INT(1, ticks);
    TEST_ASSERT_EQUAL_INT(1, MOCK_CALL_COUNT(timer_start));
}

void test_the_count_starts_again_in_each_test(void)
{
    TEST_ASSERT_EQUAL_INT(0, MOCK_CALL_COUNT(timer_start));
    MOCK_EXPECT(timer_start, MOCK_CALLED(2));
    timer_start(1, NULL, NULL);
    timer_start(1, NULL, NULL);
    TEST_ASSERT_EQUAL_INT(2, MOCK_CALL_COUNT(timer_start));
    TEST_ASSERT_EQUAL_INT(0, MOCK_CALL_COUNT(timer_log));
}

void test_an_array_is_copied_before_it_is_filled(void)
{
    const uint16_t reply[] = {7, 8}, sent[] = {1, 2, 0};
    uint16_t words[] = {1, 2, 3}, seen[3] = {0};

    MOCK_EXPECT(timer_exchange, MOCK_FILL_ARRAY(words, reply, 2), MOCK_CAPTURE_ARRAY(words, seen, 2));
    timer_exchange(words, 3);
    TEST_ASSERT_EQUAL_UINT16_ARRAY(sent, seen, 3);
    TEST_ASSERT_EQUAL_UINT16_ARRAY(reply, words, 2);
}

void test_void_and_char_pointers_count_bytes(void)
{
    char bytes[4] = "", name[4] = "";
    MOCK_EXPECT(timer_log, MOCK_CAPTURE_ARRAY(bytes, bytes, 2), MOCK_CAPTURE_ARRAY(name, name, 3));
    timer_log("wxyz", "abcd");
    TEST_ASSERT_EQUAL_STRING("wx", bytes);
    TEST_ASSERT_EQUAL_STRING("abc", name);
}

void test_a_call_that_moves_on_is_not_captured(void)
{
    uint32_t period = 0;
    MOCK_EXPECT(timer_start, MOCK_CAPTURE_ARG(period, &period), MOCK_CHECK_ARG_LT(period, 10), MOCK_CALLED_MIN(0));
    MOCK_EXPECT(timer_start);
    timer_start(5, NULL, NULL);
    timer_start(50, NULL, NULL);
    TEST_ASSERT_EQUAL_UINT32(5, period);
}

// fails: Function timer_exchange Argument words:Pointer is NULL.
void test_there_is_nothing_to_copy(void)
{
    uint16_t seen[1];
    MOCK_EXPECT(timer_exchange, MOCK_CAPTURE_ARRAY(words, seen, 1));
    timer_exchange(NULL, 1);
}

// fails: The place to capture it in is NULL.
void test_there_is_nowhere_to_put_it(void)
{
    MOCK_EXPECT(timer_start, MOCK_CAPTURE_ARG(period, NULL));
    timer_start(1, NULL, NULL);
}

void test_no_more_is_copied_than_the_call_passes(void)
{
    const uint16_t wanted[] = {1, 2, 0};
    uint16_t words[] = {1, 2, 3}, seen[3] = {0};
    char bytes[8] = "";

    MOCK_EXPECT(timer_exchange, MOCK_CAPTURE_ARRAY(words, seen, 3));
    MOCK_EXPECT(timer_send, MOCK_CAPTURE_ARRAY(data, bytes, sizeof bytes));
    timer_exchange(words, 2);
    timer_send("abcd", 3);
    TEST_ASSERT_EQUAL_UINT16_ARRAY(wanted, seen, 3);
    TEST_ASSERT_EQUAL_STRING("abc", bytes);
}

// fails: The count to capture is more than the buffer holds.
void test_a_count_in_bytes_would_overrun_the_buffer(void)
{
    uint16_t words[] = {1, 2, 3, 4}, seen[2];
    MOCK_EXPECT(timer_exchange, MOCK_CAPTURE_ARRAY(words, seen, sizeof seen));
    timer_exchange(words, 4);
}
