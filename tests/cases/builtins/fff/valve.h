#include <stdarg.h>

typedef struct { const int id; char name[8]; } tag_t;

void valve_open(int percent);
void valve_reset(void);
void valve(void);
tag_t valve_tag(const tag_t like, volatile int *port, int table[4], void (*done)(int));
int valve_log(const char *format, ...);
void valve_vlog(const char *format, va_list values);
#ifdef WITH_HEATER
typedef long heat_t;
heat_t valve_heat(heat_t heat);
#endif
