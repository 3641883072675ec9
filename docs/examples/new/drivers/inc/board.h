#ifndef BOARD_H
#define BOARD_H

int board_temperature(void);

#endif
