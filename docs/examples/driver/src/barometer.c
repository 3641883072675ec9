#include "barometer.h"

enum { CONTROL = 0x20, RESULT = 0x28, START = 0x01 };

int barometer_measure(const bus_t *bus, uint16_t *hectopascals)
{
    uint8_t bytes[2];
    int error = bus->write(bus->context, CONTROL, START);
    if (error) {
        return error;
    }
    bus->delay(10);
    error = bus->read(bus->context, RESULT, bytes, sizeof bytes);
    if (!error) {
        *hectopascals = (uint16_t)(bytes[0] << 8 | bytes[1]);
    }
    return error;
}
