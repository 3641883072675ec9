int pump_start(int speed, int *level);
void pump_stop(void);
