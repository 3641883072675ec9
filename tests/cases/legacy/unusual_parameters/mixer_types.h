typedef unsigned char secret_t[6];
typedef double ratio_t;
typedef int fixed_t;
