#include "tank.h"
#include "valve.h"

int tank_top_up(int level)
{
    if (level >= 100 || valve_open(100 - level) != 0) {
        return 0;
    }
    valve_close();
    return 1;
}
