#include "unity.h"
#include "Mockadc.h"

void test_a_reading(void)
{
    uint16_t reading = 512, sample = 0;

    adc_log_Ignore();
    adc_read_ExpectAndReturn(3, NULL, 0);
    adc_read_IgnoreArg_sample();
    adc_read_ReturnThruPtr_sample(&reading);

    TEST_ASSERT_EQUAL_INT(0, adc_read(3, &sample));
    TEST_ASSERT_EQUAL_UINT16(512, sample);
}

void test_waiting(void)
{
    adc_is_ready_ExpectAndReturn(0);
    adc_is_ready_IgnoreAndReturn(1);

    TEST_ASSERT_EQUAL_INT(0, adc_is_ready());
    TEST_ASSERT_EQUAL_INT(1, adc_is_ready());
}
