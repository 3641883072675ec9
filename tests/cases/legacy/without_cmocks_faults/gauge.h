#ifndef GAUGE_H
#define GAUGE_H
#include <stdbool.h>
#include <stddef.h>
int gauge_read(int channel);
void gauge_tick(void);
void gauge_scale(const double *factor, const long *offset, const bool *is_on);
void gauge_total(unsigned long total, double ratio);
void gauge_write(const unsigned char *bytes, size_t len);
void gauge_peek(const unsigned char *byte);
void gauge_fill(int *values);
typedef struct gauge_name *cstring;
void gauge_rename(cstring name);
void gauge_halt(void) __attribute__((noreturn));
#endif
