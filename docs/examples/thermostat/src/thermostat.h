/* Keeps a room near a target temperature. */
#ifndef THERMOSTAT_H
#define THERMOSTAT_H

#include <stdint.h>

/* Sets the target, in tenths of a degree Celsius. */
void thermostat_set_target(int16_t tenths);

/* Call once a second. */
void thermostat_tick(void);

#endif
