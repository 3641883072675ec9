#ifndef PUMP_H
#define PUMP_H

void pump_set_speed(int percent);

#endif
