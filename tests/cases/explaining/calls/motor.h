#ifndef MOTOR_H
#define MOTOR_H
#include <stddef.h>
typedef enum { MOTOR_FORWARD, MOTOR_REVERSE } motor_way_t;
typedef struct { int accel; int decel; } ramp_t;
void motor_run(motor_way_t way, int rpm, double load);
void motor_ramp(ramp_t ramp, const char *label, char *reply);
void motor_send(const char *bytes, size_t len);
void motor_stop(void);
#endif
