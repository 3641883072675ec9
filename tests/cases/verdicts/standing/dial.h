int dial_read(int channel);
void dial_beep(void);
void dial_log(const char *format, ...);
