/* Strict C89. No test queues more than four expectations. */
#include "run.h"

static const sensor_setup_t slow = {1, 100}, fast = {1, 40000u};

static void four_expectations_pass(void)
{
    int16_t sample = 0;

    sensor_open_ExpectAndReturn(1, 0x48, 3);
    sensor_apply_ExpectAndReturn(3, &slow, 0);
    sensor_read_ExpectAndReturn(3, &sample, -1);
    sensor_sleep_Expect(100000ul);
    TEST_ASSERT_EQUAL_INT(3, sensor_open(1, 0x48));
    TEST_ASSERT_EQUAL_INT(0, sensor_apply(3, &slow));
    TEST_ASSERT_EQUAL_INT(-1, sensor_read(3, &sample));
    sensor_sleep(100000ul);
}

static void the_upper_half_differs(void)
{
    sensor_sleep_Expect(0x10001ul);
    sensor_sleep(0x20001ul);
}

static void a_member_differs(void)
{
    sensor_apply_ExpectAndReturn(3, &slow, 0);
    sensor_apply(3, &fast);
}

static void a_call_is_missing(void)
{
    sensor_reset_Expect();
}

static void a_call_is_unexpected(void)
{
    sensor_trim(1, -2);
}

int main(void)
{
    board_start();
    UnityBegin("legacy.c");
    RUN(four_expectations_pass);
    RUN(the_upper_half_differs);
    RUN(a_member_differs);
    RUN(a_call_is_missing);
    RUN(a_call_is_unexpected);
    UnityEnd();
    board_stop();
    return 0;
}
