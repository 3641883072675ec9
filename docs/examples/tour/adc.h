#ifndef ADC_H
#define ADC_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t gain;
    uint16_t rate;
} adc_setup_t;

typedef void (*adc_handler_t)(int channel);

void adc_power(int is_on);
int adc_configure(const adc_setup_t *setup);
int adc_read(int channel, uint16_t *sample);
void adc_calibrate(const int16_t *offsets, int count);
void adc_set_serial(const uint8_t serial[4]);
void adc_on_ready(adc_handler_t handler);
void adc_log(const char *format, ...);
void adc_panic(int code) __attribute__((noreturn));

#endif
