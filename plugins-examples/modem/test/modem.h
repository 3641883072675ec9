#ifndef MODEM_H
#define MODEM_H

typedef enum { MODEM_BUSY, MODEM_READY } modem_state_t;

void modem_send(const char *command, int timeout);
modem_state_t modem_state(void);

#endif
