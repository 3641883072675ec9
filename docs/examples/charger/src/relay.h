#ifndef RELAY_H
#define RELAY_H

void relay_set(int is_closed);

#endif
