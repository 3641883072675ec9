#include "thermostat.h"

#include "heater.h"
#include "sensor.h"

/* Within this many tenths of the target the relay is left alone, so that it does not chatter. */
#define HYSTERESIS 5

static int16_t target;

void thermostat_set_target(int16_t tenths)
{
    target = tenths;
}

void thermostat_tick(void)
{
    int16_t now;
    if (!sensor_read(&now) || now > target + HYSTERESIS) {
        heater_set(false);
    } else if (now < target - HYSTERESIS) {
        heater_set(true);
    }
}
