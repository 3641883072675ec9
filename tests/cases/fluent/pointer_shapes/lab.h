#ifndef LAB_H
#define LAB_H
#include <stdint.h>
/* Only the compiler knows what this is. */
typedef LAB_HANDLE handle_t;
typedef struct { int a; int b; } pair_t;
typedef uint8_t *words_t;
typedef uint8_t mac_t[6];
typedef float matrix_t[2][2];
typedef const char *name_t;
typedef int Mock;
void lab_pair(pair_t *pair);
void lab_words(words_t words);
void lab_mac(mac_t mac);
void lab_grid(int grid[2][3]);
void lab_names(char names[2][4]);
void lab_list(const char **list);
void lab_name(name_t name);
void lab_turn(const matrix_t matrix, Mock mock);
void lab_scale(double factor);
void lab_raw(void *bytes, handle_t handle);
int lab_abort(void) __attribute__((noreturn));
#endif
