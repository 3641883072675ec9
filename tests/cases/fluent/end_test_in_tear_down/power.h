void power_off(void);
