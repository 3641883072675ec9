#define name "pump"
#define predicate 1
#define arguments 2
#define rest 3

int pump_log(const char *format, ...);
int pump_parse(char *restrict *restrict end);
