#ifndef CHARGER_H
#define CHARGER_H

typedef enum { CHARGING, FULL, FAULT } charger_state_t;

charger_state_t charger_step(int cell);

#endif
