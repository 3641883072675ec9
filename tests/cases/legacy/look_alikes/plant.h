#pragma once
#include <stddef.h>
typedef struct { int level; } tank_t;
void fill(const tank_t *tank);
void send(const char *text, size_t len);
long mix(char first, long second);
short stir(long double first, char second);
int many(char a, char b, char c, char d, char e, char f, char g, char h, char i, char j, char k, char l, long m);
