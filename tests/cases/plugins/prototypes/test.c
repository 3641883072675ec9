#include "unity.h"
#include "Mockhooks.h"

int (*on_frame)(struct frame *frame, int port) = on_frame_spy;

void setUp(void) {}
void tearDown(void) {}

void test_an_added_function_has_both_syntaxes(void)
{
    on_frame_spy_ExpectAndReturn(NULL, 1, 10);
    MOCK_EXPECT(on_frame_spy, MOCK_CHECK_ARG(port, 2), MOCK_RETURNS(20));
    TEST_ASSERT_EQUAL_INT(10, on_frame(NULL, 1));
    TEST_ASSERT_EQUAL_INT(20, on_frame(NULL, 2));
}

// fails: Function on_frame_spy
void test_an_added_function_is_verified(void)
{
    MOCK_EXPECT(on_frame_spy);
}
