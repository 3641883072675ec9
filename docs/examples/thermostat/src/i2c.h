/* The board's I2C bus. Its source needs the hardware, so tests mock it. */
#ifndef I2C_H
#define I2C_H

#include <stddef.h>
#include <stdint.h>

typedef enum { I2C_OK, I2C_NACK, I2C_TIMEOUT } i2c_status_t;

i2c_status_t i2c_read(uint8_t address, uint8_t reg, uint8_t *data, size_t length);

#endif
