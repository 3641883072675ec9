#include "unity.h"
#include "barometer.h"
#include "Mockbarometer.h"

static const bus_t bus = MOCK_TABLE(bus_t);

void test_waits_for_the_measurement_before_reading_it(void)
{
    const uint8_t reply[] = {0x03, 0xF5};
    uint16_t hectopascals = 0;
    MOCK_ENFORCE_ORDER();
    MOCK_EXPECT(bus_t_write_mock, MOCK_CHECK_ARG(reg, 0x20), MOCK_CHECK_ARG(value, 0x01));
    MOCK_EXPECT(bus_t_delay_mock, MOCK_CHECK_ARG_GE(milliseconds, 8));
    MOCK_EXPECT(bus_t_read_mock, MOCK_CHECK_ARG(reg, 0x28), MOCK_FILL_ARG(data, reply));

    TEST_ASSERT_EQUAL_INT(0, barometer_measure(&bus, &hectopascals));
    TEST_ASSERT_EQUAL_UINT16(1013, hectopascals);
}

void test_a_failed_write_ends_the_measurement(void)
{
    uint16_t hectopascals = 0;
    MOCK_EXPECT(bus_t_write_mock, MOCK_RETURNS(-5));

    TEST_ASSERT_EQUAL_INT(-5, barometer_measure(&bus, &hectopascals));
}
