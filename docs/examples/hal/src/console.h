#ifndef CONSOLE_H
#define CONSOLE_H

#include <stdbool.h>

bool console_start(void);
bool console_prompt(void);

/* Returns how many bytes have arrived since the last call. */
unsigned console_take_count(void);

#endif
