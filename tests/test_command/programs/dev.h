#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { DEV_OK, DEV_BUSY } status_t;
typedef struct { int16_t x, y; } point_t;
typedef struct { status_t mode; point_t at; const char *label; unsigned ready : 1; uint8_t key[2]; uint32_t spare; } setup_t;
typedef struct { volatile uint32_t control; } port_t;
typedef union { int whole; char part; } either_t;
typedef struct queue *queue_t;

status_t dev_numbers(int8_t small, uint32_t mask, int64_t least, bool flag, status_t status, status_t odd);
double dev_reals(float narrow, double wide);
void dev_say(const char *text);
void dev_print(char *text);
void dev_write(const char *text, size_t length);
void dev_transmit(uint8_t *data, uint16_t size);
void dev_store(const void *data, size_t size);
void dev_samples(const int16_t *samples, size_t count);
void dev_address(const uint8_t mac[6]);
void dev_init(setup_t *setup);
point_t dev_move(point_t to);
void dev_pointers(port_t *port, queue_t queue, void (*handler)(void), void *context, int *none);
void dev_hidden(void *context, either_t either, uint32_t dma_from, uintptr_t dma_to);
int dev_receive(uint8_t *buffer, size_t size, uint16_t *length, point_t *at, float *level, queue_t *queue);
void *dev_log(const char *format, ...);
void dev_tick(void);
bool dev_ready(int unit);

extern int app_state;
void app_handler(void);
