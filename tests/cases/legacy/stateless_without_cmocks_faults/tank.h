#ifndef TANK_H
#define TANK_H
int tank_level(int *litres);
#endif
