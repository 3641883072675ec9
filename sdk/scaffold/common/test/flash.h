#ifndef FLASH_H
#define FLASH_H

int flash_erase(unsigned long address);

#endif
