#ifndef GPIO_H
#define GPIO_H
int gpio_read(int pin);
void gpio_write(int pin, int level);
int gpio_debug_dump(void);
int adc_read(int channel);
#endif
