/* An ATmega2560, which prints on its first serial port. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

void board_start(void)
{
    UCSR0B = 1 << TXEN0;
}

void board_put(int character)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (unsigned char)character;
}

/* The simulator stops when the chip sleeps for good. */
void board_stop(void)
{
    cli();
    sleep_mode();
}
