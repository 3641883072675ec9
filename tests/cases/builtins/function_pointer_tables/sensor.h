#ifndef SENSOR_H
#define SENSOR_H
#include <stddef.h>
#include <stdint.h>

#define SENSOR_HAS_FIFO 1

typedef enum { SENSOR_TEMPERATURE, SENSOR_PRESSURE } sensor_channel_t;
typedef struct { int32_t whole, millionths; } sensor_value_t;
typedef void nothing_t;

struct device;
typedef int (*sensor_get_t)(const struct device *device, sensor_channel_t channel, sensor_value_t *value);
typedef nothing_t sensor_idle_fn(nothing_t);
typedef sensor_idle_fn *sensor_idle_t;
typedef void (*sensor_log_t)(const char *format, ...);
typedef void (*(*sensor_swap_t)(void (*handler)(int)))(int);

#ifdef SENSOR_IS_WIDE
typedef long (*sensor_raw_t)(long);
#else
typedef short (*sensor_raw_t)(short);
#endif

typedef struct sensor_api sensor_api_t;
struct sensor_api {
    const char *name;
    sensor_channel_t channel;
    sensor_get_t get;
    sensor_value_t limits[2];
    unsigned is_on : 1, : 3;
#ifdef SENSOR_HAS_TRIGGERS
    int (*trigger)(struct sensor_trigger *trigger);
    int trigger_count;
#else
    void (*poll)(void);
#endif
#if SENSOR_HAS_FIFO
    size_t (*const drain)(uint8_t *data, size_t size);
#endif
    sensor_idle_fn *idle;
    void (*unwanted)(void);
    void (*hooks[2])(void);
};

/* Its member's mock has the name and the types of the typedef's. */
typedef int (*bus_reset)(int line);
struct bus {
    bus_reset reset;
};

int sensor_count(void);

#endif
