#ifndef BEACON_H
#define BEACON_H

int beacon_microseconds(int seconds);
int beacon_announce(const char *name);

#endif
