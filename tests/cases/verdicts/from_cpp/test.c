// cflags: -x c++ -std=c++11 -pedantic -Wno-error -DMETER_TICKS=uint8_t
#include <math.h>
#include "unity.h"
#include "Mockmeter.h"

void setUp(void) {}
void tearDown(void) {}

static int too_large = 300, minus_one = -1;
static const uint8_t low_byte = 44;

// fails: Function meter_level Argument level:The value 300 does not fit
void test_a_positional_value_has_to_fit(void)
{
    MOCK_EXPECT(meter_level, MOCK_CHECK_ARGS(too_large));
}

// fails: Expected 300 Was 44
void test_so_has_one_behind_a_pointer(void)
{
    MOCK_EXPECT(meter_limit, MOCK_CHECK_ARG(limit, too_large));
    meter_limit(&low_byte);
}

// fails: Expected 300 Was 44:Function meter_wait Argument ticks
void test_and_one_of_an_unseen_type(void)
{
    MOCK_EXPECT(meter_wait, MOCK_CHECK_ARG(ticks, too_large));
    meter_wait(44, &low_byte);
}

// fails: Expected 300 Was 44:Function meter_wait Argument until
void test_also_behind_a_pointer(void)
{
    MOCK_EXPECT(meter_wait, MOCK_CHECK_ARG(until, too_large));
    meter_wait(44, &low_byte);
}

void test_values_that_fit(void)
{
    flags_t flags = {5};
    uint8_t five = 5;
    MOCK_EXPECT(meter_level, MOCK_CHECK_ARGS(minus_one));
    MOCK_EXPECT(meter_level, MOCK_CHECK_ARG(level, flags.low), MOCK_CHECK_ARG(level, 5.0), MOCK_CHECK_ARG_NE(level, 261),
                MOCK_CHECK_ARG_NE(level, 5.5), MOCK_CHECK_ARG_NEAR(level, 4.5, 0.5), MOCK_CHECK_ARG_NEAR(level, 300, 295));
    MOCK_EXPECT(meter_limit, MOCK_CHECK_ARG(limit, flags.low));
    MOCK_EXPECT(meter_wait, MOCK_CHECK_ARG(ticks, 5), MOCK_CHECK_ARG(until, &five), MOCK_CHECK_ARG(until, 5));
    MOCK_EXPECT(meter_enable, MOCK_CHECK_ARG(on, true), MOCK_CHECK_ARG(on, 1), MOCK_CHECK_ARG_NE(on, 2));
    MOCK_EXPECT(meter_stamp, MOCK_CHECK_ARG(nanos, minus_one), MOCK_CHECK_ARG_GT(nanos, minus_one), MOCK_CHECK_ARG_LT(nanos, 1e20));
    meter_level(255);
    meter_level(5);
    meter_limit(&five);
    meter_wait(5, &five);
    meter_enable(true);
    meter_stamp(UINT64_MAX);
}

static const uint8_t key[4] = {1, 2, 3, 4}, other_key[4] = {1, 2, 3, 9};

// fails: Element 3
void test_a_bound(void)
{
    MOCK_EXPECT(meter_key, MOCK_CHECK_ARG(key, key), MOCK_CHECK_ARG(key, 1), MOCK_CHECK_ARG(key, (const void *)key));
    MOCK_EXPECT(meter_key, MOCK_CHECK_ARGS(key));
    meter_key(key);
    meter_key(other_key);
}

// fails: Element 4
void test_arrays_and_their_elements(void)
{
    const uint16_t words[] = {1, 2, 3}, other_words[] = {1, 2, 9};
    MOCK_EXPECT(meter_send, MOCK_CHECK_ARGS(key, 99));
    MOCK_EXPECT(meter_send, MOCK_CHECK_ARGS(words, 2), MOCK_CHECK_ARRAY(data, 2));
    MOCK_EXPECT(meter_send, MOCK_CHECK_ARRAY(data, words, 3));
    meter_send(key, 99);
    meter_send(other_words, 2);
    meter_send(other_words, 2);
}

void test_defaults_fills_and_leaving(void)
{
    static char text[8];
    MOCK_DEFAULT(meter_read, MOCK_FILL_ARG(text, "on"), MOCK_RETURNS(2));
    MOCK_DEFAULT(meter_read, MOCK_CHECK_ARG(size, 1), MOCK_FILL_VALUE(text, 'i'), MOCK_LEAVE());
    MOCK_NEVER(meter_read, MOCK_CHECK_ARG(text, NULL));
    MOCK_RUN(for (size_t size = sizeof text; ; size = 1) meter_read(text, size));
    TEST_ASSERT_EQUAL_STRING("in", text);
}

void test_a_fill_from_a_local_array(void)
{
    char source[] = "on", text[8];
    size_t count = 2;
    MOCK_EXPECT(meter_read, MOCK_FILL_ARG(text, source), MOCK_CHECK_ARRAY(text, "of", count));
    text[0] = 'o', text[1] = 'f';
    meter_read(text, sizeof text);
    TEST_ASSERT_EQUAL_STRING("on", text);
}

// fails: the data changed after set-up
void test_an_addressed_object(void)
{
    uint32_t word = 1;
    MOCK_EXPECT(meter_send, MOCK_CHECK_ARG(data, &word));
    word = 0x1000001;
    meter_send(&word, sizeof word);
}
