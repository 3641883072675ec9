/* A 12-bit temperature sensor on the I2C bus. */
#ifndef SENSOR_H
#define SENSOR_H

#include <stdbool.h>
#include <stdint.h>

/* Reads the temperature in tenths of a degree Celsius. Returns false if the sensor does not answer. */
bool sensor_read(int16_t *tenths);

#endif
