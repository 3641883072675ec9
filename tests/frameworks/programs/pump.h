#ifndef PUMP_H
#define PUMP_H

/* Like many a C header, it does not provide for another language. */
extern int pump_errors;

int pump_run(int speed);
void pump_stop(void);
int pump_read(int *level);
void pump_panic(int reason) __attribute__((noreturn));

#endif
