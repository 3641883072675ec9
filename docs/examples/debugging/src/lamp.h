#ifndef LAMP_H
#define LAMP_H

typedef struct {
    int id;
    int level;
} lamp_t;

int lamp_start(void);
void lamp_dim(lamp_t *lamp);

#endif
