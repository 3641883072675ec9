#ifndef PORT_H
#define PORT_H
#include <stddef.h>
#include <stdint.h>

typedef struct { uint32_t kind, value; } event_t;

void port_send(const uint8_t *data, size_t len);
void port_write(const void *buf, size_t count);
void port_print(const char *text, size_t len);
void port_label(const char *text, int font_size);
void port_repeat(const char *text, int count);
void port_swap(uint8_t *out, uint8_t *in, uint16_t size);
void port_post(const void *item, int ticks);
void port_receive(uint8_t *buf, size_t len);
void port_line(char *line, int size);
void port_name(char name[8]);

#endif
