void board_start(void) {}
void board_stop(void) {}
