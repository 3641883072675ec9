#include "unity.h"
#include "Mockradio.h"

void setUp(void) {}
void tearDown(void) {}

void test_a_waived_argument_may_be_anything(void)
{
    radio_send_Expect(1, "hello");
    radio_send_IgnoreArg_text();

    radio_send(1, "goodbye");
}

// fails: Function radio_send Argument channel
void test_the_others_are_still_checked(void)
{
    radio_send_Expect(1, "hello");
    radio_send_IgnoreArg_text();

    radio_send(2, "hello");
}
