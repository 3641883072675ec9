#include <stddef.h>

int left_small(int value, const unsigned char *data, size_t size, int *out);
long double left_large(long long value, const unsigned char *data, size_t size, int *out);
