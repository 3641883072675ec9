#ifndef ROWS_H
#define ROWS_H

#include <stddef.h>

/* Gives each of `count` rows `size` bytes. If memory runs out it returns 0, and keeps none. */
int rows_allocate(void **rows, size_t count, size_t size);
void rows_release(void **rows, size_t count);

#endif
