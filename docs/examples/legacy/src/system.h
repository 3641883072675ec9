/* The one header that every source of this old program includes. */
#ifndef SYSTEM_H
#define SYSTEM_H

typedef enum { LAMP_OFF, LAMP_GREEN, LAMP_RED } lamp_t;

extern int g_credit;
extern int g_price;

void board_init(void);
int coin_poll(void);
void lamp_set(lamp_t lamp);
void motor_step(int slot);
void log_event(const char *text, int value);

#endif
