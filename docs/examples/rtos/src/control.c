#include "control.h"

#include "rtos.h"
#include "queue.h"
#include "task.h"
#include "pump.h"

static queue_handle_t commands;

static void control_task(void *unused)
{
    (void)unused;
    for (;;) {
        command_t command;
        if (queue_receive(commands, &command, 500)) {
            pump_set_speed(command.percent);
        } else {
            pump_set_speed(0);
        }
    }
}

bool control_start(void)
{
    commands = queue_create(4, sizeof(command_t));
    return commands && task_create(control_task, "control", NULL, 2);
}
