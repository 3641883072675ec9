#ifndef BUS_H
#define BUS_H

typedef struct { unsigned ready : 1; } flags_t;
typedef struct { int id; flags_t flags[2]; } event_t;
typedef long handler_t(event_t event, void (*done)(int));

void bus_listen(handler_t *handler);

#endif
