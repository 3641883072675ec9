#ifndef VALVE_H
#define VALVE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Returns 0 if the valve has opened. */
int valve_open(int percent);
void valve_close(void);

#ifdef __cplusplus
}
#endif

#endif
