// cflags: -x c++ -std=c++11 -pedantic -Wno-error
#include "unity.h"
#include "Mockmeter.h"

void setUp(void) {}
void tearDown(void) {}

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
