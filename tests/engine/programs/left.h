int left_small(int value);
long double left_large(long long value);
