#ifndef VALVE_H
#define VALVE_H

void valve_open(int percent);

#endif
