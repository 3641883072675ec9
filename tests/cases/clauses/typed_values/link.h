#ifndef LINK_H
#define LINK_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { SLOW, FAST, TURBO } speed_t;
typedef struct { int major, minor; } version_t;
typedef int link_handler_t(const char *event, version_t from);

void link_tune(uint8_t channel, speed_t speed, const char *name, version_t version);
void link_write(const char *text, size_t length);
void link_draw(const char *text, int font_size);
version_t link_version(void);
const char *link_name(void);
uint8_t link_byte(void);
void *link_copy(void *to, const void *from);
double link_scale(int8_t steps);
int link_round(float level);
bool link_is_set(uint32_t mask);
int64_t link_widen(int16_t value);
void link_select(LINK_PORT port);
void link_listen(link_handler_t *handler, void (*idle)(void));

#endif
