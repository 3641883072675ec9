#include "lamp.h"
#include "bus.h"

int lamp_start(void)
{
    static const uint8_t reset[] = {0x01, 0x80};
    uint16_t version;

    if (bus_open("lamp", BUS_FAST) != BUS_OK) {
        return -1;
    }
    bus_write(reset, sizeof reset);
    for (int turn = 0; turn < 3; turn++) {
        bus_wait(10);
    }
    bus_read(&version);
    return version;
}

static int dimmed(const lamp_t *lamp)
{
    return lamp->level / 2;
}

void lamp_dim(lamp_t *lamp)
{
    lamp->level = dimmed(lamp);
}
