/* An STM8 in SDCC's simulator, which takes commands at one address. */
#define SIMULATOR (*(volatile unsigned char *)0x57FF)

void board_start(void) {}

void board_put(int character)
{
    SIMULATOR = 'p';
    SIMULATOR = (unsigned char)character;
}

void board_stop(void)
{
    SIMULATOR = 's';
}
