#include "unity.h"
#include "alarm.h"
#include "Mockboard.h"
#include "Mockbuzzer.h"

void setUp(void)
{
}

void tearDown(void)
{
}

void test_alarm_arm(void)
{
    /* void alarm_arm(int limit) */
    TEST_IGNORE_MESSAGE("not written yet");
}

void test_alarm_poll(void)
{
    /* void alarm_poll(void) */
    TEST_IGNORE_MESSAGE("not written yet");
}
