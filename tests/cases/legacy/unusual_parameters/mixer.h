#ifndef MIXER_H
#define MIXER_H
/* Only the compiler knows which file this is. */
#include MIXER_TYPES
typedef void *buffer_t;
int mixer_wide(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, int m, int n);
void mixer_handles(void *const handles[], int len);
void mixer_buffer(buffer_t buffer);
void mixer_key(secret_t key);
void mixer_ratio(ratio_t ratio, fixed_t fixed);
void mixer_text(char *text);
#endif
