#include <stdint.h>
void pin_byte(uint8_t mask);
void pin_word(uint32_t mask);
