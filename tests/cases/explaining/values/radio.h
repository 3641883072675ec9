#ifndef RADIO_H
#define RADIO_H
#include <stddef.h>
#include <stdint.h>
typedef enum { BAND_LOW = -1, BAND_HIGH = 1 } band_t;
typedef struct {
    uint8_t id;
    struct { uint32_t baud; unsigned parity : 2; int trim : 4; } uart;
    band_t bands[2];
    union { uint8_t narrow; uint16_t wide; };
    long double gain;
    char tail[];
} config_t;
typedef union { uint8_t bytes[4]; uint32_t word; } raw_t;
typedef uint64_t ticks_t;
void radio_apply(const config_t *cfg);
void radio_band(band_t band);
void radio_wait(ticks_t ticks, size_t count);
void radio_raw(raw_t raw);
void radio_gain(double gain, float trim);
void radio_name(const char *name);
#endif
