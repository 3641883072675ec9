#include "charger.h"
#include "adc.h"
#include "relay.h"

charger_state_t charger_step(int cell)
{
    int millivolts = adc_millivolts(cell);

    if (millivolts < 2500 || millivolts > 4400) {
        relay_set(0);
        return FAULT;
    }
    relay_set(millivolts < 4200);
    return millivolts < 4200 ? CHARGING : FULL;
}
