#ifndef GPIO_H
#define GPIO_H

int gpio_set(int pin, int level);
void gpio_commit(void);

#endif
