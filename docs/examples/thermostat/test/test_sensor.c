/* A Partial opens the static functions and variables of sensor.c to the test. The bus is mocked in CMock's syntax. */
#include "unity.h"
#include "ceedling.h"
#include "mock_i2c.h"
#include TEST_PARTIAL_ALL_MODULE(sensor)

void setUp(void)
{
    bus_errors = 0;
}

void test_converts_readings_on_both_sides_of_zero(void)
{
    TEST_ASSERT_EQUAL_INT16(255, to_tenths(0x19, 0x80));
    TEST_ASSERT_EQUAL_INT16(-250, to_tenths(0xE7, 0x00));
}

void test_reads_the_temperature_register(void)
{
    uint8_t reply[2] = { 0x15, 0x00 };
    int16_t tenths = 0;
    i2c_read_ExpectAndReturn(0x48, 0x00, NULL, 2, I2C_OK);
    i2c_read_IgnoreArg_data();
    i2c_read_ReturnArrayThruPtr_data(reply, 2);

    TEST_ASSERT_TRUE(sensor_read(&tenths));
    TEST_ASSERT_EQUAL_INT16(210, tenths);
}

void test_gives_up_after_three_bus_errors(void)
{
    int16_t tenths = 0;
    i2c_read_IgnoreAndReturn(I2C_NACK);

    TEST_ASSERT_FALSE(sensor_read(&tenths));
    TEST_ASSERT_EQUAL_UINT(3, bus_errors);
}
