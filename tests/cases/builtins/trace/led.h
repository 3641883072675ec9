typedef enum { LED_OFF, LED_ON } led_state_t;

led_state_t led_toggle(int led);
void led_test(void);
