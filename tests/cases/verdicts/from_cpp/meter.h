#ifndef METER_H
#define METER_H
#include <stddef.h>
#include <stdint.h>

void meter_key(const uint8_t key[4]);
void meter_send(const void *data, size_t size);
int meter_read(char *text, size_t size);

#endif
