// cflags: -pedantic
#include "unity.h"
#include "Mockbus.h"

void setUp(void) {}
void tearDown(void) {}

static int is_even(int value) { return value % 2 == 0; }
static int is_broadcast(const frame_t *frame) { return frame && frame->address == 0; }

void test_a_predicate_accepts(void)
{
    frame_t frame = {0, 8};
    MOCK_EXPECT(bus_send, MOCK_CHECK_ARG_THAT(frame, is_broadcast), MOCK_CHECK_ARG_THAT(retries, is_even));
    bus_send(&frame, 4);
}

// fails: Expected a value that is_even accepts Was 3:Function bus_send Argument retries
void test_a_failure_names_the_predicate(void)
{
    MOCK_EXPECT(bus_send, MOCK_CHECK_ARG_THAT(retries, is_even));
    bus_send(NULL, 3);
}

void test_a_predicate_takes_part_in_matching(void)
{
    MOCK_EXPECT(bus_send, MOCK_CHECK_ARG_THAT(retries, is_even), MOCK_CALLED_MIN(0), MOCK_RETURNS(1));
    MOCK_EXPECT(bus_send, MOCK_RETURNS(2));
    TEST_ASSERT_EQUAL_INT(1, bus_send(NULL, 2));
    TEST_ASSERT_EQUAL_INT(2, bus_send(NULL, 3));
}

// fails: The function to call is NULL
void test_a_missing_predicate(void)
{
    MOCK_EXPECT(bus_send, MOCK_CHECK_ARG_THAT(retries, NULL));
}
