#ifndef CONTROL_H
#define CONTROL_H

#include <stdbool.h>

typedef struct {
    int percent;
} command_t;

/* Starts a task that obeys commands from a queue, and stops the pump if none comes in time. */
bool control_start(void);

#endif
