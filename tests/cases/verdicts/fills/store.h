#ifndef STORE_H
#define STORE_H
#include <stddef.h>
#include <stdint.h>

typedef struct { int pages, bytes; } shape_t;

void store_name(char *name);
void store_title(char title[8]);
void store_take(void *item);
void store_read(void *data, size_t size);
void store_words(uint16_t *words, size_t count);
void store_shape(shape_t *shape);
void store_find(void **found);
void store_grid(int cells[2][2]);

#endif
