/* An LM3S6965, which prints on its first serial port. There is no heap: malloc would not link. */
#include <stdint.h>

extern uint32_t data_source[], data_start[], data_end[], zero_start[], zero_end[], stack_top[];
int main(void);

void board_start(void) {}

void board_put(int character)
{
    *(volatile uint32_t *)0x4000C000 = (uint32_t)character;
}

/* Asks for a reset, at which QEMU's -no-reboot exits. */
void board_stop(void)
{
    *(volatile uint32_t *)0xE000ED0C = 0x05FA0004;
    for (;;) {
    }
}

static void reset(void)
{
    const uint32_t *from = data_source;
    uint32_t *to;

    for (to = data_start; to < data_end; to++) *to = *from++;
    for (to = zero_start; to < zero_end; to++) *to = 0;
    main();
}

/* A fault ends the run too, short of its summary. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, board_stop, board_stop}};
