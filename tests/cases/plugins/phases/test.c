// flags: --plugins phases.lua
#include "unity.h"
#include "Mockpump.h"

static char letters[16];
static size_t count;

void trace(char letter)
{
    letters[count++] = letter;
    letters[count] = '\0';
}

void setUp(void) { letters[count = 0] = '\0'; }
void tearDown(void) {}

void test_clauses_run_by_phase_and_then_as_written(void)
{
    MOCK_EXPECT(pump_stop, MOCK_IN_LEAVE('7'), MOCK_IN_ACT('5'), MOCK_IN_ACT('6'), MOCK_IN_CALLBACK('4'),
                MOCK_IN_FILL('3'), MOCK_IN_OBSERVE('2'), MOCK_IN_CHECK('1'));
    pump_stop();
    TEST_ASSERT_EQUAL_STRING("1234567", letters);
}

void test_a_clause_may_take_only_a_parameter(void)
{
    int level = 7;

    MOCK_EXPECT(pump_start, MOCK_CLEARS(level), MOCK_RETURNS(1));
    pump_start(0, &level);
    TEST_ASSERT_EQUAL_INT(0, level);
}

// fails: wanted 2, seen 1
void test_a_clause_may_expand_to_another(void)
{
    MOCK_EXPECT(pump_stop, MOCK_TWICE());
    pump_stop();
}

// fails: Expected no call
void test_a_check_may_be_on_the_whole_call(void)
{
    MOCK_EXPECT(pump_stop, MOCK_REFUSES());
    pump_stop();
}

// fails: mutually exclusive
void test_leaving_is_an_exclusive_action(void)
{
    MOCK_EXPECT(pump_start, MOCK_IN_LEAVE('1'), MOCK_RETURNS(1));
}
