#include "CException.h"
#include "unity.h"

int running;
static char steps[32], *end;
static volatile CEXCEPTION_T thrown;

void note(char step) { *end++ = step; *end = '\0'; }
void setUp(void) { end = steps; *end = '\0'; running = 0; }
void tearDown(void) {}

static void hooks_run_in_order(void)
{
    Try { note('a'); } Catch(thrown) { note('x'); }
    Try { Throw(0); note('x'); } Catch(thrown) { note('b'); }
    Try { ExitTry(); note('x'); } Catch(thrown) { note('x'); }
    TEST_ASSERT_EQUAL_STRING("(a+)(!)b(!)", steps);
    TEST_ASSERT_EQUAL_INT(-1, thrown);
}

static void the_handler_gets_what_nobody_catches(void)
{
    Try { Throw(1); } Catch(thrown) { Throw(2); }
    TEST_ASSERT_EQUAL_STRING("(!)2", steps);
}

static void a_task_does_not_catch_for_another(void)
{
    Try {
        running = 1;
        Throw(3);
        running = 0;
    } Catch(thrown) { note('x'); }
    TEST_ASSERT_EQUAL_STRING("(3+)", steps);
}

static void a_catch_can_steer_the_loop_around_it(void)
{
    static int turn;
    for (turn = 0; turn < 5; turn++) {
        Try { Throw((CEXCEPTION_T)turn); } Catch(thrown) {
            if (thrown == 0) continue;
            break;
        }
        note('x');
    }
    TEST_ASSERT_EQUAL_STRING("(!)(!)", steps);
}

static jmp_buf way_out;

static void jump_out_of_a_try(void)
{
    Try { longjmp(way_out, 1); } Catch(thrown) { note('x'); }
}

static void a_saved_frame_can_be_put_back(void)
{
    static jmp_buf *saved;
    Try {
        saved = CExceptionFrames[CEXCEPTION_GET_ID].pFrame;
        if (setjmp(way_out) == 0) jump_out_of_a_try();
        CExceptionFrames[CEXCEPTION_GET_ID].pFrame = saved;
        Throw(4);
    } Catch(thrown) { note('a'); }
    TEST_ASSERT_EQUAL_STRING("((!)a", steps);
}

static void a_try_closes_those_that_were_left_open_in_it(void)
{
    Try {
        if (setjmp(way_out) == 0) jump_out_of_a_try();
    } Catch(thrown) { note('x'); }
    Throw(5);
    TEST_ASSERT_EQUAL_STRING("((+)5", steps);
}

int main(void)
{
    UnityBegin("p");
    RUN_TEST(hooks_run_in_order);
    RUN_TEST(the_handler_gets_what_nobody_catches);
    RUN_TEST(a_task_does_not_catch_for_another);
    RUN_TEST(a_catch_can_steer_the_loop_around_it);
    RUN_TEST(a_saved_frame_can_be_put_back);
    RUN_TEST(a_try_closes_those_that_were_left_open_in_it);
    return UnityEnd();
}
