// cflags: -std=c11 -pedantic -DMETER_TICKS=uint8_t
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

// fails: Expected 256 Was 0
void test_a_bool_is_one_bit(void)
{
    MOCK_EXPECT(meter_enable, MOCK_CHECK_ARG(on, 256));
    meter_enable(false);
}

// fails: Expected METER_ON Was METER_OFF
void test_an_enumerator_keeps_its_name(void)
{
    MOCK_EXPECT(meter_mode, MOCK_CHECK_ARG(mode, METER_ON));
    meter_mode(METER_OFF);
}

// fails: Expected 1e+40 Was inf
void test_what_is_too_large_for_a_float_is_not_infinite(void)
{
    MOCK_EXPECT(meter_gain, MOCK_CHECK_ARG(gain, 1e40));
    meter_gain(INFINITY);
}

// fails: Expected 1 +/- -1 Was 1
void test_a_negative_tolerance_on_a_float(void)
{
    MOCK_EXPECT(meter_gain, MOCK_CHECK_ARG_NEAR(gain, 1, minus_one));
    meter_gain(1);
}

void test_a_member_that_shares_its_bits_with_a_float(void)
{
    channel_t wanted, given;
    wanted.gain = 0.0f, given.gain = -0.0f;
    wanted.whole = given.whole = -1;
    MOCK_EXPECT(meter_add, MOCK_CHECK_ARG(channel, wanted));
    MOCK_EXPECT(meter_add, MOCK_CHECK_ARGS(wanted));
    meter_add(given);
    meter_add(given);
}

#ifdef __cplusplus
typedef int answer_t;
#else
typedef bool answer_t;
#endif

static answer_t is_even(uint8_t level)
{
    return level % 2 == 0;
}

// fails: Expected a value that is_even accepts Was 3
void test_a_predicate_may_return_bool(void)
{
    MOCK_EXPECT(meter_level, MOCK_CHECK_ARG_THAT(level, is_even), MOCK_CALLED(2));
    meter_level(2);
    meter_level(3);
}
