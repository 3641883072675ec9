#include "Mocksystem.h"
#include "spawn.h"

#ifndef CMOCK_LOCK
#define rtos_is_locked() 0
#endif

static int result;

void setUp(void) { result = -1; }
void tearDown(void) { TEST_ASSERT_FALSE(rtos_is_locked()); }

static void call_often(void)
{
    int nth;

    for (nth = 0; nth < 100000; nth++) pump_run(1);
}

void test_every_call_is_counted(void)
{
    MOCK_EXPECT(pump_run, MOCK_CALLED(400000));
    on_threads(4, call_often);
    TEST_ASSERT_EQUAL_INT(400000, MOCK_CALL_COUNT(pump_run));
}

static void call_once(void) { result = pump_run(3); }

// fails: Expected 1 Was 3
// prints: it returned zero
void test_a_wrong_call_returns_zero(void)
{
    pump_run_ExpectAndReturn(1, 2);
    on_threads(1, call_once);
    TEST_ASSERT_EQUAL_INT(0, result);
    TEST_MESSAGE("it returned zero");
}

// fails: Expected 1 Was 3
void test_a_failure_lets_go_of_the_lock(void)
{
    pump_run_ExpectAndReturn(1, 2);
    call_once();
}

static int hand_on(int speed, int earlier_calls)
{
    if (!earlier_calls) on_threads(1, call_once);
    return speed + rtos_is_locked();
}

void test_a_callback_waits_for_a_thread_that_calls_its_mock(void)
{
    pump_run_Stub(hand_on);
    TEST_ASSERT_EQUAL_INT(5, pump_run(5));
    TEST_ASSERT_EQUAL_INT(3, result);
}

#if defined(CMOCK_LOCK) && RTOS_LOCK_NESTS && !defined(CMOCK_THREAD_ID)
/* Without a way to tell tasks apart, an assertion on another task would jump. */
#define on_threads(count, work) work()
#endif

static void log_once(void)
{
    reading_t reading = {21};

    result = pump_log(reading);
}

void test_a_custom_assertion_holds_on_a_worker(void)
{
    reading_t reading = {20};

    pump_log_ExpectAndReturn(reading, 4);
    on_threads(1, log_once);
    TEST_ASSERT_EQUAL_INT(4, result);
}

// fails: Expected 3 Was 2
void test_a_custom_assertion_fails_on_a_worker(void)
{
    reading_t reading = {30};

    pump_log_ExpectAndReturn(reading, 4);
    on_threads(1, log_once);
}
