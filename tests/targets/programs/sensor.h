#ifndef SENSOR_H
#define SENSOR_H

#include <stdint.h>

typedef struct {
    uint8_t gain;
    uint16_t rate;
} sensor_setup_t;

void sensor_reset(void);
int sensor_open(uint8_t bus, uint8_t address);
void sensor_close(int handle);
int sensor_apply(int handle, const sensor_setup_t *setup);
int sensor_read(int handle, int16_t *sample);
void sensor_sleep(uint32_t milliseconds);
int sensor_is_ready(int handle);
void sensor_name(const char *name);
uint16_t sensor_status(void);
void sensor_trim(int handle, int8_t offset);

#endif
