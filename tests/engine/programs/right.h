#include <stddef.h>

short right_small(short value, const unsigned char *data, size_t size, int *out);
