#ifndef RADIO_H
#define RADIO_H

int radio_send(char *packet);

#endif
