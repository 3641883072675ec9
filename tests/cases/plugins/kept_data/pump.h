void pump_name(char *name);
