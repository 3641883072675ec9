#include "beacon.h"
#include "radio.h"

#include <stdio.h>
#include <stdlib.h>

int beacon_microseconds(int seconds)
{
    return seconds * 1000000;
}

int beacon_announce(const char *name)
{
    char *packet = malloc(32);

    snprintf(packet, 32, "HELLO %s", name);
    if (radio_send(packet) != 0) {
        return -1;
    }
    free(packet);
    return 0;
}
