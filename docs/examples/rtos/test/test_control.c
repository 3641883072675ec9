#include "unity.h"
#include "control.h"
#include "rtos.h"
#include "Mockqueue.h"
#include "Mocktask.h"
#include "Mockpump.h"

#define COMMANDS ((queue_handle_t)1)

static task_entry_t task;

void setUp(void)
{
    MOCK_EXPECT(queue_create_generic, MOCK_CHECK_ARG(item_size, sizeof(command_t)), MOCK_RETURNS(COMMANDS));
    MOCK_EXPECT(task_create, MOCK_CAPTURE_ARG(entry, &task), MOCK_RETURNS(true));

    TEST_ASSERT_TRUE(control_start());
}

void test_a_command_sets_the_speed(void)
{
    command_t command = {.percent = 60};
    MOCK_EXPECT(queue_receive, MOCK_CHECK_ARG(queue, COMMANDS), MOCK_FILL_ARG(item, &command), MOCK_RETURNS(true));
    MOCK_EXPECT(pump_set_speed, MOCK_CHECK_ARG(percent, 60));
    MOCK_EXPECT(queue_receive, MOCK_LEAVE());

    MOCK_RUN(task(NULL));
}

void test_the_pump_stops_when_no_command_comes(void)
{
    MOCK_EXPECT(queue_receive, MOCK_CHECK_ARG(timeout, 500), MOCK_RETURNS(false));
    MOCK_EXPECT(pump_set_speed, MOCK_CHECK_ARG(percent, 0));
    MOCK_EXPECT(queue_receive, MOCK_LEAVE());

    MOCK_RUN(task(NULL));
}
