#ifndef FRAME_H
#define FRAME_H
#include <stdbool.h>
#include <stdint.h>

typedef enum { PLAIN, URGENT } priority_t;
typedef struct { int16_t x, y; } point_t;
typedef struct { unsigned ready : 1; signed trim : 4; bool locked : 1; uint8_t code; } flags_t;
typedef union { uint32_t word; uint8_t bytes[4]; } cell_t;

typedef struct frame {
    priority_t priority;
    char tag[6];
    const char *note;
    uint8_t mac[3];
    point_t corners[2];
    float gain;
    bool is_last;
    uint64_t stamp;
    cell_t cell;
    struct frame *next;
    void (*done)(void);
} frame_t;

typedef struct { volatile uint32_t control; volatile uint32_t status; } registers_t;

void frame_send(const frame_t *frame);
void frame_receive(frame_t *frame);
void flags_apply(flags_t flags);
void flags_read(flags_t *flags);
void cell_store(cell_t cell);
void port_poll(registers_t *port);

#endif
