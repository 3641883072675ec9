#include "alarm.h"

#include "board.h"
#include "buzzer.h"

static int threshold;

void alarm_arm(int limit)
{
    threshold = limit;
}

void alarm_poll(void)
{
    if (board_temperature() > threshold) {
        buzzer_sound(BOARD_REV == 2 ? 880 : 440);
    }
}
