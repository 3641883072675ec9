int left_read(int channel);
void left_stop(void);
