/* The same tests as legacy.c, in the fluent syntax. */
#include "run.h"

static const sensor_setup_t slow = {1, 100}, fast = {1, 40000u};

static void four_expectations_pass(void)
{
    int16_t sample = 0;

    MOCK_ENFORCE_ORDER();
    MOCK_EXPECT(sensor_open, MOCK_CHECK_ARGS(1, 0x48), MOCK_RETURNS(3));
    MOCK_EXPECT(sensor_apply, MOCK_CHECK_ARGS(3, &slow));
    MOCK_EXPECT(sensor_read, MOCK_RETURNS(-1));
    MOCK_EXPECT(sensor_sleep, MOCK_CHECK_ARGS(100000ul));
    TEST_ASSERT_EQUAL_INT(3, sensor_open(1, 0x48));
    TEST_ASSERT_EQUAL_INT(0, sensor_apply(3, &slow));
    TEST_ASSERT_EQUAL_INT(-1, sensor_read(3, &sample));
    sensor_sleep(100000ul);
}

static void the_upper_half_differs(void)
{
    MOCK_EXPECT(sensor_sleep, MOCK_CHECK_ARG_NEAR(milliseconds, 0x10000ul, 5), MOCK_CALLED(70000l));
    for (long i = 0; i < 3; i++) {
        sensor_sleep(0x10001ul);
    }
    sensor_sleep(0x20001ul);
}

static void a_member_differs(void)
{
    MOCK_EXPECT(sensor_apply, MOCK_CHECK_ARG(setup, &slow));
    sensor_apply(3, &fast);
}

static void a_call_is_missing(void)
{
    MOCK_EXPECT(sensor_reset);
}

static void a_call_is_unexpected(void)
{
    sensor_trim(1, -2);
}

int main(void)
{
    board_start();
    UnityBegin("fluent.c");
    RUN(four_expectations_pass);
    RUN(the_upper_half_differs);
    RUN(a_member_differs);
    RUN(a_call_is_missing);
    RUN(a_call_is_unexpected);
    UnityEnd();
    board_stop();
    return 0;
}
