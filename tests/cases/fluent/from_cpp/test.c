// cflags: -x c++ -std=c++11 -pedantic -Wno-error
#include "unity.h"
#include "Mockdial.h"

void setUp(void) {}
void tearDown(void) {}

void test_values_pointers_and_nullptr(void)
{
    spot_t wanted = {1, 2}, given = {1, 2};
    uint8_t level = 0;
    MOCK_EXPECT(dial_move, MOCK_CHECK_ARG(to, wanted), MOCK_CHECK_ARG(to, &wanted), MOCK_CHECK_ARG(to, spot_t{1, 2}),
                MOCK_CHECK_ARG(level, 0), MOCK_CHECK_ARG_NE(level, nullptr), MOCK_CHECK_ARG_NEAR(level, 1, 1));
    MOCK_EXPECT(dial_move, MOCK_CHECK_ARG(to, nullptr), MOCK_CHECK_ARG(context, &level), MOCK_FILL_ARRAY(level, &level, 1));
    dial_move(&given, &level, nullptr);
    dial_move(nullptr, &level, &level);
}

// fails: to.x Expected 1 Was 5
void test_a_value_differs(void)
{
    spot_t given = {5, 2};
    MOCK_EXPECT(dial_move, MOCK_CHECK_ARG(to, spot_t{1, 2}));
    dial_move(&given, nullptr, nullptr);
}

// fails: Function dial_move Argument level
void test_nullptr_was_wanted(void)
{
    uint8_t level = 0;
    MOCK_EXPECT(dial_move, MOCK_CHECK_ARG(level, nullptr));
    dial_move(nullptr, &level, nullptr);
}

void test_a_lambda_as_callback_and_as_predicate(void)
{
    MOCK_EXPECT(dial_read, MOCK_CHECK_ARG_THAT(channel, [](int value) -> int { return value > 0; }),
                MOCK_CALLBACK([](int channel) { return 2 * channel; }));
    TEST_ASSERT_EQUAL_INT(42, dial_read(21));
}

void test_the_legacy_syntax_and_captures(void)
{
    int channel = 0;
    dial_read_ExpectAndReturn(1, 2);
    MOCK_EXPECT(dial_read, MOCK_CAPTURE_ARG(channel, &channel));
    TEST_ASSERT_EQUAL_INT(2, dial_read(1));
    dial_read(9);
    TEST_ASSERT_EQUAL_INT(9, channel);
}
