#include "unity.h"
#include "Mockmotor.h"

void setUp(void) {}
void tearDown(void) {}

// fails: Function motor_run:Called more times than expected. The call was motor_run(way=MOTOR_REVERSE, rpm=-90, load=0.25).
void test_an_unexpected_call_shows_its_arguments(void)
{
    motor_run(MOTOR_REVERSE, -90, 0.25);
}

// fails: The call was motor_ramp(ramp={accel=1, decel=2}, label='soft', reply=NULL).
void test_structs_and_strings_are_shown(void)
{
    const char label[] = "soft";
    motor_ramp((ramp_t){1, 2}, label, NULL);
}

// fails: The call was motor_send(bytes=0x
void test_bytes_with_a_length_are_not_read_as_a_string(void)
{
    const char unterminated[] = {'a', 'b'};
    motor_send(unterminated, 2);
}

// fails: DEADBEEF, reply=NULL
void test_a_made_up_address_is_not_followed(void)
{
    motor_ramp((ramp_t){1, 2}, (const char *)0xDEADBEEF, NULL);
}

// fails: Called more times than expected. The call before met the expectation on line 100. Due was motor_stop, expected on line 101. The call was motor_run(way=MOTOR_FORWARD, rpm=2, load=0).
void test_one_call_too_many(void)
{
#line 100
    motor_run_Expect(MOTOR_FORWARD, 1, 0);
    motor_stop_Expect();
    motor_run(MOTOR_FORWARD, 1, 0);
    motor_run(MOTOR_FORWARD, 2, 0);
}

// fails: test.c:202:
// fails: Function motor_run:Called earlier than expected. Due was motor_stop, expected on line 201. The call was motor_run(way=MOTOR_FORWARD, rpm=5, load=1.5).
void test_a_call_out_of_order(void)
{
#line 200
    MOCK_ENFORCE_ORDER();
    MOCK_EXPECT(motor_stop);
    MOCK_EXPECT(motor_run);
    motor_run(MOTOR_FORWARD, 5, 1.5);
}

// fails: Called fewer times than expected. Calls wanted 1, seen 0. It is starved by the expectation on line 300, which has no maximum.
void test_a_starved_expectation(void)
{
#line 300
    MOCK_EXPECT(motor_stop, MOCK_CALLED_MIN(1));
    MOCK_EXPECT(motor_stop);
    motor_stop();
    motor_stop();
}

// fails: Called fewer times than expected. The expectation on line 401 is unmet. It is starved by the expectation on line 400
void test_a_starved_legacy_expectation(void)
{
#line 400
    MOCK_EXPECT(motor_stop, MOCK_CALLED_MIN(0));
    motor_stop_Expect();
    motor_stop();
}

// fails: test.c:500:
// fails: It should never be called. The call was motor_stop().
void test_a_forbidden_call(void)
{
#line 500
    MOCK_NEVER(motor_stop);
    motor_stop();
}
