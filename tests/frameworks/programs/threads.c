/* Threads and children, under every framework. */
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenario.h"

#define THREADS 4
#define CALLS 100000

static void on_threads(int count, void *(*work)(void *))
{
    pthread_t threads[THREADS];
    size_t nth;

    for (nth = 0; nth < (size_t)count; nth++) {
        pthread_create(&threads[nth], NULL, work, (void *)nth);
    }
    for (nth = 0; nth < (size_t)count; nth++) {
        pthread_join(threads[nth], NULL);
    }
}

static void *call_often(void *unused)
{
    int nth;

    for (nth = 0; nth < CALLS; nth++) {
        pump_run(1);
    }
    return unused;
}

SCENARIO(every_call_is_counted)
{
    int speed = 0;

    MOCK_EXPECT(pump_run, MOCK_CHECK_ARG(speed, 1), MOCK_CAPTURE_ARG(speed, &speed), MOCK_CALLED(THREADS * CALLS));
    on_threads(THREADS, call_often);
    require(MOCK_CALL_COUNT(pump_run) == THREADS * CALLS && speed == 1);
}

// fails: Calls wanted 400001, seen 400000
SCENARIO(one_call_too_few)
{
    MOCK_EXPECT(pump_run, MOCK_CALLED(THREADS * CALLS + 1));
    on_threads(THREADS, call_often);
}

static int is_one(int speed) { return speed == 1; }

static void *expect_and_call(void *unused)
{
    int nth;

    for (nth = 0; nth < CALLS / 50; nth++) {
        pump_run_ExpectAndReturn(1, 2);
        MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_THAT(speed, is_one), MOCK_RETURNS(2));
        if (pump_run(1) != 2 || pump_run(1) != 2) {
            CMOCK_FAIL("The result is wrong.");
        }
    }
    return unused;
}

SCENARIO(every_thread_sets_up)
{
    on_threads(THREADS, expect_and_call);
}

static void *call_by_number(void *number)
{
    int nth;

    for (nth = 0; nth < 200; nth++) {
        if (pump_run((int)(size_t)number) != (int)(size_t)number) {
            CMOCK_FAIL("The result is another thread's.");
        }
    }
    return NULL;
}

SCENARIO(threads_take_any_turn)
{
    int nth;

    for (nth = 0; nth < THREADS * 200; nth++) {
        MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_IN(speed, nth % THREADS), MOCK_RETURNS(nth % THREADS), MOCK_ANY_TURN());
    }
    on_threads(THREADS, call_by_number);
}

static pthread_barrier_t all_inside;

static int wait_for_the_others(int speed, int earlier_calls)
{
    (void)earlier_calls;
    pthread_barrier_wait(&all_inside);
    pump_stop();
    return speed;
}

static void *call_once(void *unused)
{
    printf("the call returned %d\n", pump_run(3));
    return unused;
}

// prints: the call returned 3
SCENARIO(callbacks_block)
{
    pthread_barrier_init(&all_inside, NULL, THREADS);
    pump_stop_Ignore();
    MOCK_EXPECT(pump_run, MOCK_CALLED(THREADS), MOCK_CALLBACK(wait_for_the_others));
    on_threads(THREADS, call_once);
    pump_run_Stub(wait_for_the_others);
    on_threads(THREADS, call_once);
    require(pump_run_CallCount() == THREADS);
}

// fails: Expected 1 Was 3
// prints: the call returned 0
// prints: This happened on another thread.
SCENARIO(a_wrong_call_on_a_worker)
{
    pump_run_ExpectAndReturn(1, 2); // here
    on_threads(THREADS, call_once);
}

// prints: Expected 1 Was 3
// fails:
SCENARIO(a_wrong_call_on_a_worker_and_then_an_assertion)
{
    pump_run_ExpectAndReturn(1, 2);
    on_threads(1, call_once);
    require(0);
}

// fails: Called more times
SCENARIO(a_wrong_call_on_a_worker_and_then_a_skip)
{
    on_threads(1, call_once);
    skip_test();
}

// fails: on its own thread
// prints: the call returned 0
SCENARIO(ending_the_test_from_a_worker)
{
    MOCK_EXPECT(pump_run, MOCK_END_TEST()); // here
    on_threads(1, call_once);
}

static void *panic(void *unused)
{
    (void)unused;
    pump_panic(1);
}

// fails: Function pump_panic:Called more times
SCENARIO(a_noreturn_call_on_a_worker)
{
    on_threads(1, panic);
}

static void *run_until_left(void *unused)
{
    MOCK_RUN(for (;;) pump_stop());
    return unused;
}

SCENARIO(workers_leave_their_own_runs)
{
    MOCK_EXPECT(pump_stop, MOCK_CALLED(1000));
    MOCK_EXPECT(pump_stop, MOCK_CALLED(THREADS), MOCK_LEAVE());
    on_threads(THREADS, run_until_left);
}

static int wait_for_the_reset(int speed, int earlier_calls)
{
    (void)earlier_calls;
    pthread_barrier_wait(&all_inside);
    pthread_barrier_wait(&all_inside);
    return speed;
}

// prints: the call returned 3
SCENARIO(a_reset_while_a_worker_is_in_a_callback)
{
    pthread_t worker;

    pthread_barrier_init(&all_inside, NULL, 2);
    MOCK_EXPECT(pump_run, MOCK_CALLBACK(wait_for_the_reset));
    pthread_create(&worker, NULL, call_once, NULL);
    pthread_barrier_wait(&all_inside);
    MOCK_VERIFY_ALL();
    MOCK_EXPECT(pump_run, MOCK_RETURNS(8));
    pthread_barrier_wait(&all_inside);
    pthread_join(worker, NULL);
    require(pump_run(1) == 8);
}

static int status_of_child(void (*work)(void))
{
    int status = -1;
    pid_t child;

    fflush(NULL);
    child = fork();
    if (child == 0) {
        work();
        _exit(7);
    }
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void fail_and_exit(void)
{
    exit(pump_run(3));
}

static void end_the_test(void)
{
    pump_panic(1);
}

SCENARIO(a_child_does_not_report)
{
    pump_run_ExpectAndReturn(1, 2);
    MOCK_EXPECT(pump_panic, MOCK_CALLED_MIN(1), MOCK_END_TEST());
    require(status_of_child(fail_and_exit) == 0 && status_of_child(end_the_test) == 0);
    pump_run(1);
    pump_panic(1);
}

static void *call_until_told(void *unused)
{
    while (pump_run(1) == 0) {
    }
    return unused;
}

/* The worker outlasts the forks. A child cannot join one that has ended, which ThreadSanitizer reports as a leak. */
SCENARIO(a_child_of_a_busy_program_can_call)
{
    pthread_t worker;
    int nth;

    pump_run_IgnoreAndReturn(0);
    pump_stop_Ignore();
    pthread_create(&worker, NULL, call_until_told, NULL);
    for (nth = 0; nth < 10; nth++) {
        require(status_of_child(pump_stop) == 7);
    }
    pump_run_IgnoreAndReturn(1);
    pthread_join(worker, NULL);
}
