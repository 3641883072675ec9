// flags: --plugins fluent,ignore,tracer.lua
#include "unity.h"
#include "Mockpump.h"
#include "trace.h"

static char letters[64];
static size_t count;
static const char *wanted_at_the_end;

void trace(char letter)
{
    letters[count++] = letter;
    letters[count] = '\0';
}

void setUp(void)
{
    letters[count = 0] = '\0';
    wanted_at_the_end = NULL;
}

void tearDown(void)
{
    if (wanted_at_the_end) {
        TEST_ASSERT_EQUAL_STRING(wanted_at_the_end, letters);
    }
}

static void callback(void)
{
    trace('k');
}

void test_an_expected_call_passes_every_slot_in_order(void)
{
    MOCK_EXPECT(pump_stop, MOCK_CALLBACK(callback));
    pump_stop();
    TEST_ASSERT_EQUAL_STRING("obcfkar", letters);
}

void test_an_ignored_call_is_not_checked_filled_or_acted_on(void)
{
    pump_stop_Ignore();
    pump_stop();
    TEST_ASSERT_EQUAL_STRING("obr", letters);
}

void test_the_header_has_the_includes(void)
{
    pump_start_ExpectAndReturn(INT_MAX, NULL, INT_MIN);
    TEST_ASSERT_EQUAL_INT(INT_MIN, pump_start(INT_MAX, NULL));
}

void test_destroy_sees_the_state_and_init_follows_it(void)
{
    refuse_verification();
    Mockpump_Init();
    Mockpump_Destroy();
    TEST_ASSERT_EQUAL_STRING("RID", letters);
}

void test_ending_the_test_runs_its_slot_in_place_of_on_return(void)
{
    wanted_at_the_end = "obcfaE";
    MOCK_EXPECT(pump_stop, MOCK_END_TEST());
    pump_stop();
    TEST_FAIL();
}

// fails: refused by the plugin
void test_verify_can_fail_the_test(void)
{
    refuse_verification();
}

// fails: Called earlier than expected
void test_engine_flags_reach_the_engine(void)
{
    pump_start_ExpectAndReturn(1, NULL, 0);
    pump_stop_Expect();
    pump_stop();
}
