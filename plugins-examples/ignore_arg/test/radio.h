#ifndef RADIO_H
#define RADIO_H

void radio_send(int channel, const char *text);

#endif
