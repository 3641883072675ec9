#ifndef SERIAL_H
#define SERIAL_H

int serial_read(int port);
void serial_close(int port);

#endif
