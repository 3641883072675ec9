#ifndef GPIO_H
#define GPIO_H

#include <stdint.h>

int gpio_write(uint8_t port, uint32_t levels);
void gpio_trace(uint64_t events, int8_t offset, const char *label);

#endif
