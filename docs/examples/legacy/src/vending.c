#include "system.h"

static int sold;

static void dispense(int slot)
{
    int step;
    for (step = 0; step < 4; step++) {
        motor_step(slot);
    }
    sold++;
}

void vending_select(int slot)
{
    if (g_credit < g_price) {
        lamp_set(LAMP_RED);
        return;
    }
    lamp_set(LAMP_GREEN);
    dispense(slot);
    g_credit -= g_price;
    log_event("sold", sold);
}

int main(void)
{
    board_init();
    for (;;) {
        g_credit += coin_poll();
    }
}
