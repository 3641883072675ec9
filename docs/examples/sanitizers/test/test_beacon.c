#include "unity.h"
#include "beacon.h"
#include "Mockradio.h"

void test_waits_for_an_hour(void)
{
    TEST_ASSERT_NOT_EQUAL(0, beacon_microseconds(3600));
}

void test_reports_a_busy_radio(void)
{
    radio_send_ExpectAndReturn("HELLO pump", 1);
    TEST_ASSERT_EQUAL_INT(-1, beacon_announce("pump"));
}

void test_announces_itself(void)
{
    radio_send_ExpectAndReturn("HELLO pump", 0);
    TEST_ASSERT_EQUAL_INT(0, beacon_announce("pump"));
}
