#include "adc.h"

#define ADC_RESULTS ((volatile int *)0x40012000)

int adc_millivolts(int channel)
{
    return ADC_RESULTS[channel] * 5000 / 4095;
}
