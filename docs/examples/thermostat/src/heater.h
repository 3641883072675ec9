/* The heater's relay. Its source needs the hardware, so tests mock it. */
#ifndef HEATER_H
#define HEATER_H

#include <stdbool.h>

void heater_set(bool on);

#endif
