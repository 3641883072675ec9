#include <stdint.h>

int adc_read(int channel, uint16_t *sample);
int adc_is_ready(void);
void adc_log(const char *text);
