#ifndef METER_H
#define METER_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Only the compiler knows what this is. */
typedef METER_TICKS ticks_t;
typedef enum { METER_OFF, METER_ON } meter_mode_t;
typedef struct { unsigned low : 3; } flags_t;
typedef struct { float gain; union { int32_t whole; float real; }; } channel_t;

void meter_level(uint8_t level);
void meter_limit(const uint8_t *limit);
void meter_wait(ticks_t ticks, const ticks_t *until);
void meter_enable(bool on);
void meter_mode(meter_mode_t mode);
void meter_stamp(uint64_t nanos);
void meter_gain(float gain);
void meter_add(channel_t channel);
void meter_key(const uint8_t key[4]);
void meter_send(const void *data, size_t size);
int meter_read(char *text, size_t size);

#endif
