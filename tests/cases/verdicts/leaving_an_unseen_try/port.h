int port_poll(void);
