#ifndef BUS_H
#define BUS_H
typedef struct { int address; int length; } frame_t;
int bus_send(const frame_t *frame, int retries);
#endif
