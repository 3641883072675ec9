#ifndef TANK_H
#define TANK_H

#ifdef __cplusplus
extern "C" {
#endif

/* Returns 1 if it has let water in. */
int tank_top_up(int level);

#ifdef __cplusplus
}
#endif

#endif
