/* The legacy syntax. Each test makes the calls that code under test would. */
#include "unity.h"
#include "Mockadc.h"

void test_a_result_and_an_output(void)
{
    const uint16_t reading = 512;
    uint16_t sample = 0;

    adc_read_ExpectAndReturn(3, NULL, 0);
    adc_read_IgnoreArg_sample();
    adc_read_ReturnThruPtr_sample(&reading);

    TEST_ASSERT_EQUAL_INT(0, adc_read(3, &sample));
    TEST_ASSERT_EQUAL_UINT16(512, sample);
}

void test_ignored_calls(void)
{
    adc_read_IgnoreAndReturn(-1);
    adc_read_IgnoreAndReturn(0);

    TEST_ASSERT_EQUAL_INT(-1, adc_read(1, NULL));
    TEST_ASSERT_EQUAL_INT(0, adc_read(2, NULL));
    TEST_ASSERT_EQUAL_INT(0, adc_read(3, NULL));
}

static int read_ramp(int channel, uint16_t *sample, int earlier_calls)
{
    *sample = (uint16_t)(100 * earlier_calls);
    return channel;
}

void test_a_stub(void)
{
    uint16_t sample;

    adc_read_Stub(read_ramp);

    adc_read(0, &sample);
    adc_read(0, &sample);
    TEST_ASSERT_EQUAL_UINT16(100, sample);
}
