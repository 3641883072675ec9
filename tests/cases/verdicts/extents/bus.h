#ifndef BUS_H
#define BUS_H
#include <stddef.h>
#include <stdint.h>

#define KEY_BYTES (2 + 2)
typedef uint8_t address_t[3];

void bus_bytes(const uint8_t *data, size_t len);
void bus_words(const uint16_t *words, size_t words_count);
void bus_samples(const uint16_t *samples, size_t length);
void bus_any(const void *data, size_t size);
void bus_items(const void *data, size_t size, size_t count);
void bus_context(void *context);
void bus_key(const uint8_t key[static KEY_BYTES]);
void bus_address(const address_t address);
void bus_matrix(const int cells[2][2]);
void bus_label(const char label[8]);
void bus_word(const char word[static 1]);
void bus_line(char *line, size_t size);
void bus_arguments(const char *const *arguments, int count);
void bus_plain(const uint8_t *data);

#endif
