/* The adapter of cmock-host for cmocka, which has no hooks. So each test and fixture runs inside one of these. */

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "cmock_framework.h"
#include "cmock_port.h"

#undef _cmocka_run_group_tests
#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

/* cmocka gets this as a test's state. */
typedef struct {
    const struct CMUnitTest *given;
    void *state;
    int is_torn_down;
} test_t;

static struct {
    CMFixtureFunction set_up, tear_down;
    void *state;
    int unseen_failures;
} group;

static const test_t *begun;
static jmp_buf *landing;

static struct {
    char message[1024];
    const char *file;
    unsigned line;
} failure;

void cmock_port_fail(const char *file, unsigned line, const char *message)
{
    size_t length;

    for (length = 0; message[length] && length < sizeof failure.message - 1; length++) {
        failure.message[length] = message[length];
    }
    failure.message[length] = '\0';
    failure.file = file;
    failure.line = line;
}

void cmock_port_note(const char *file, unsigned line, const char *message)
{
    print_error("%s:%u: %s\n", file, line, message);
}

void cmock_port_end_test(int is_required)
{
    (void)is_required;
    if (landing) {
        longjmp(*landing, 1);
    }
}

/* Hands a mock's failure to cmocka, which jumps. */
static void raise_failure(void)
{
    const char *file = failure.file;

    failure.file = NULL;
    if (file) {
        _assert_true(0, failure.message, file, (int)failure.line);
    }
}

static void end_test(int has_verdict)
{
    landing = NULL;
    if (begun) {
        begun = NULL;
        cmock_test_end(has_verdict);
    }
}

/* cmocka has jumped out of a test that failed or was skipped, and has given its verdict. */
static void end_abandoned_test(void)
{
    end_test(1);
    if (failure.file) {
        cmock_port_note(failure.file, failure.line, failure.message);
        failure.file = NULL;
        group.unseen_failures++;
    }
}

static void begin_test(test_t *test)
{
    if (begun != test) {
        end_abandoned_test();
        begun = test;
        test->state = group.state ? group.state : test->given->initial_state;
        /* cmocka does not know where a test is written. */
        cmock_test_begin(test->given->name, 0);
    }
}

/* Runs one of the two functions until it returns or a mock leaves it. */
static int run_part(test_t *test, CMFixtureFunction fixture, CMUnitTestFunction body)
{
    jmp_buf here;
    volatile int status = 0;

    landing = &here;
    if (setjmp(here) == 0) {
        if (fixture) {
            status = fixture(&test->state);
        } else {
            body(&test->state);
        }
    }
    landing = NULL;
    raise_failure();
    return status;
}

static int set_test_up(void **state)
{
    test_t *test = (test_t *)*state;

    begin_test(test);
    return run_part(test, test->given->setup_func, NULL);
}

/* The teardown may call mocks, so it runs from here, where an unmet expectation can still fail the test. */
static void run_whole_test(void **state)
{
    test_t *test = (test_t *)*state;

    begin_test(test);
    run_part(test, NULL, test->given->test_func);
    test->is_torn_down = 1;
    if (test->given->teardown_func && run_part(test, test->given->teardown_func, NULL) != 0) {
        _assert_true(0, "The teardown failed.", test->given->name, 0);
    }
    end_test(0);
    raise_failure();
}

static int tear_test_down(void **state)
{
    test_t *test = (test_t *)*state;
    int status = test->is_torn_down ? 0 : run_part(test, test->given->teardown_func, NULL);

    end_abandoned_test();
    return status;
}

/* cmocka would give the group's state to each test in place of ours. */
static int set_group_up(void **state)
{
    (void)state;
    return group.set_up(&group.state);
}

static int tear_group_down(void **state)
{
    (void)state;
    end_abandoned_test();
    return group.tear_down ? group.tear_down(&group.state) : 0;
}

int cmock_run_cmocka_group(const char *name, const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up,
                           CMFixtureFunction tear_down)
{
    struct CMUnitTest *wrapped = (struct CMUnitTest *)test_calloc(count + 1, sizeof *wrapped);
    test_t *states = (test_t *)test_calloc(count + 1, sizeof *states);
    size_t nth;
    int failures;

    for (nth = 0; nth < count; nth++) {
        states[nth].given = &tests[nth];
        wrapped[nth] = tests[nth];
        wrapped[nth].setup_func = tests[nth].setup_func ? set_test_up : NULL;
        wrapped[nth].test_func = tests[nth].test_func ? run_whole_test : NULL;
        wrapped[nth].teardown_func = tests[nth].teardown_func ? tear_test_down : NULL;
        wrapped[nth].initial_state = &states[nth];
    }
    group.set_up = set_up;
    group.tear_down = tear_down;
    group.state = NULL;
    group.unseen_failures = 0;
    failures = _cmocka_run_group_tests(name, wrapped, count, set_up ? set_group_up : NULL, tear_group_down);
    test_free(states);
    test_free(wrapped);
    return failures + group.unseen_failures;
}
