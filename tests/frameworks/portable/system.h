/* Among them are the functions that a lock or a check for forks might have called. */
typedef struct { int value; } reading_t;

int pump_run(int speed);
int pump_log(reading_t reading);
int sched_yield(void);
int getpid(void);
int pthread_atfork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
