/* The functions of the C library that the tests may take over. */
#ifndef HEAP_H
#define HEAP_H

#include <stddef.h>

void *malloc(size_t size);
void free(void *block);

#endif
