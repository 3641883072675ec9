/** Opens the valve. */
int valve_open(int percent,     /**< How far, from 0 to 100. */
               const char *why  /**< For the log. */);

/// Closes it at once.
void valve_close(void);
