// cflags: -pedantic
#include "unity.h"
#include "Mockport.h"

static int is_left_in_tear_down;

void setUp(void) { is_left_in_tear_down = 0; }

static void task(void)
{
    for (;;) port_poll();
}

void tearDown(void)
{
    if (is_left_in_tear_down) {
        MOCK_EXPECT(port_poll, MOCK_LEAVE());
        task();
    }
}

static void guarded_task(void)
{
    volatile CEXCEPTION_T thrown;
    Try { task(); } Catch(thrown) { TEST_FAIL_MESSAGE("a Try that was left has caught something"); }
}

void test_a_try_that_is_left_is_closed(void)
{
    volatile CEXCEPTION_T thrown = 0;
    MOCK_EXPECT(port_poll, MOCK_LEAVE());
    Try {
        MOCK_RUN(guarded_task());
        Throw(7);
    } Catch(thrown) {}
    TEST_ASSERT_EQUAL_INT(7, thrown);
}

static int caught;

static void catch_inner_run(void)
{
    volatile CEXCEPTION_T thrown = 0;
    Try { MOCK_RUN(task()); } Catch(thrown) { caught = (int)thrown; }
    task();
}

void test_a_run_that_an_exception_passes_is_closed(void)
{
    MOCK_EXPECT(port_poll, MOCK_THROWS(3));
    MOCK_EXPECT(port_poll, MOCK_LEAVE());
    MOCK_RUN(catch_inner_run());
    TEST_ASSERT_EQUAL_INT(3, caught);
}

static void two_loops(void)
{
    MOCK_RUN(task());
    caught = -1;
    task();
}

void test_the_innermost_is_left(void)
{
    MOCK_EXPECT(port_poll, MOCK_LEAVE(), MOCK_CALLED(2));
    MOCK_RUN(two_loops());
    TEST_ASSERT_EQUAL_INT(-1, caught);
}

// fails: MOCK_LEAVE has nothing to leave
void test_ending_the_test_closes_it(void)
{
    is_left_in_tear_down = 1;
    MOCK_EXPECT(port_poll, MOCK_END_TEST());
    MOCK_RUN(task());
}

// fails: Called fewer times than expected
void test_a_statement_that_ends_by_itself(void)
{
    MOCK_EXPECT(port_poll, MOCK_LEAVE());
    MOCK_RUN(caught = 0);
}
