#ifndef RELAY_H
#define RELAY_H
int relay_poll(int depth);
void relay_note(int code);
#endif
