#ifndef BUS_H
#define BUS_H

#include <stddef.h>
#include <stdint.h>

typedef enum { BUS_OK, BUS_BUSY } bus_status_t;
typedef enum { BUS_SLOW, BUS_FAST } bus_speed_t;

bus_status_t bus_open(const char *name, bus_speed_t speed);
bus_status_t bus_write(const uint8_t *data, size_t size);
bus_status_t bus_read(uint16_t *word);
void bus_wait(unsigned milliseconds);

#endif
