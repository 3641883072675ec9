#include "dev.h"

int app_state;
static int secret;

void app_handler(void) {}

int app(void)
{
    char text[16] = "made \"here\"\n";
    uint8_t command[8], buffer[4];
    const int16_t samples[] = {-1, 4, 900};
    const uint8_t mac[] = {0, 1, 2, 3, 4, 0xFF};
    const point_t to = {3, -4};
    const either_t either = {1};
    setup_t setup;
    uint16_t length;
    point_t at;
    float level;
    queue_t queue;

    dev_numbers(-5, 0x80000000u, INT64_MIN, true, DEV_BUSY, (status_t)7);
    dev_reals(0.1f, -2.5e30);
    dev_say(text);
    dev_print(text);
    dev_write("AT+RST", 2);
    command[0] = 0x9F;
    command[1] = 0;
    dev_transmit(command, 2);
    dev_store(command, sizeof command);
    dev_samples(samples, 3);
    dev_address(mac);
    setup.mode = DEV_BUSY;
    setup.at = to;
    setup.label = "left";
    setup.ready = 1;
    setup.key[0] = setup.key[1] = 9;
    dev_init(&setup);
    dev_move(to);
    dev_pointers((port_t *)0x40020000, (queue_t)0x10, app_handler, &app_state, NULL);
    dev_hidden(&secret, either, (uint32_t)(uintptr_t)buffer, (uintptr_t)&secret);
    dev_receive(buffer, sizeof buffer, &length, &at, &level, &queue);
    dev_log("%d", 1);
    for (int turn = 0; turn < 4; turn++) {
        dev_tick();
        dev_tick();
        dev_ready(buffer[3] + length + at.y + (int)level + (queue != NULL));
    }
    return 0;
}
