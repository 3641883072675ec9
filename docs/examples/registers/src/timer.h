#ifndef TIMER_H
#define TIMER_H

#include <stdint.h>

void timer_start(uint32_t ticks);
void timer_stop(void);

#endif
