#ifndef ADC_H
#define ADC_H

int adc_millivolts(int channel);

#endif
