#include "sensor.h"

#include "i2c.h"

#define SENSOR_ADDRESS 0x48
#define TEMPERATURE_REGISTER 0x00
#define ATTEMPTS 3

static unsigned bus_errors;

/* The top 12 bits count sixteenths of a degree, in two's complement. */
static int16_t to_tenths(uint8_t high, uint8_t low)
{
    int32_t sixteenths = high * 16 + low / 16;
    if (sixteenths >= 2048) {
        sixteenths -= 4096;
    }
    return (int16_t)(sixteenths * 10 / 16);
}

bool sensor_read(int16_t *tenths)
{
    uint8_t bytes[2];
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (i2c_read(SENSOR_ADDRESS, TEMPERATURE_REGISTER, bytes, sizeof bytes) == I2C_OK) {
            *tenths = to_tenths(bytes[0], bytes[1]);
            return true;
        }
        bus_errors++;
    }
    return false;
}
