#ifndef LOG_H
#define LOG_H
#include <stdarg.h>
int log_printf(int level, const char *format, ...);
void log_vprintf(const char *format, va_list values);
void log_flags(char first, ...);
void log_flush(void);
#endif
