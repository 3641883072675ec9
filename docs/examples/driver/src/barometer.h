/* A driver for a pressure sensor. The application gives it the functions that reach the bus. */
#ifndef BAROMETER_H
#define BAROMETER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int (*read)(void *context, uint8_t reg, uint8_t *data, size_t length);
    int (*write)(void *context, uint8_t reg, uint8_t value);
    void (*delay)(unsigned milliseconds);
    void *context;
} bus_t;

/* Returns 0, or the bus's error. */
int barometer_measure(const bus_t *bus, uint16_t *hectopascals);

#endif
