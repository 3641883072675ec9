#ifndef TIMER_H
#define TIMER_H
#include <stddef.h>
#include <stdint.h>
typedef void (*timer_handler_t)(void *context);
void timer_start(uint32_t period, timer_handler_t handler, void *context);
void timer_exchange(uint16_t *words, size_t count);
void timer_log(const void *bytes, const char *name);
void timer_send(const void *data, size_t size);
#endif
