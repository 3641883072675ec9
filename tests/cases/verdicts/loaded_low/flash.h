#include <stddef.h>
#include <stdint.h>
void flash_erase(const uint32_t *page);
void flash_write(const uint8_t *data, size_t len);
void flash_poll(volatile uint32_t *status);
