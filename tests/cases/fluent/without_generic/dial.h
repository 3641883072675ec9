#ifndef DIAL_H
#define DIAL_H
#include <stdint.h>
typedef struct { int x; int y; } spot_t;
int dial_move(const spot_t *to, uint8_t *level, void *context);
#define dial_read dial_read_v2
int dial_read(int channel);
#endif
