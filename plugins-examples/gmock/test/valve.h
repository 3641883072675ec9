typedef struct { int low, high; } range_t;

int valve_open(int percent, const range_t *limits);
void valve_close(void);
void (*valve_on_fault(void (*handler)(int code, int count)))(int, int);
#ifdef WITH_HEATER
void valve_heat(double degrees);
#endif
