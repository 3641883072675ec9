#include "unity.h"
#include "Mockmodem.h"

void setUp(void) {}
void tearDown(void) {}

void test_a_command_is_sent_once_the_modem_is_ready(void)
{
    MOCK_EXPECT(modem_state, MOCK_RETURNS_AFTER(2, MODEM_BUSY, MODEM_READY));
    MOCK_EXPECT(modem_send, MOCK_CHECK_ARG_STARTS(command, "ATD"));

    while (modem_state() == MODEM_BUSY) {}
    modem_send("ATD112", 5);
}

// fails: wanted 3, seen 1
void test_code_that_does_not_wait_fails(void)
{
    MOCK_EXPECT(modem_state, MOCK_RETURNS_AFTER(2, MODEM_BUSY, MODEM_READY));
    modem_state();
}

// fails: Expected a text that starts with 'ATD' Was 'AT'
void test_another_command_fails(void)
{
    MOCK_EXPECT(modem_send, MOCK_CHECK_ARG_STARTS(command, "ATD"));
    modem_send("AT", 5);
}
