void other_ping(void);
