/* ==== Unity: the port that is built in ==== */

#if CMOCK_FOR_UNITY
/* Returns only where Unity has no way to jump. */
static void port_fail(const char *message, unsigned line)
{
    UNITY_CLR_DETAILS();
    UnityFail(message, (UNITY_LINE_TYPE)line);
}

#define port_note(file, line, message) UnityMessage(message, (UNITY_LINE_TYPE)(line))

/* Returns only where Unity has no way to jump. */
static void port_end_test(void)
{
    TEST_ABORT();
}

#define CANNOT_END_TEST SAY("The test cannot be ended, as Unity has no setjmp.", "No setjmp.")

#define port_test_file() Unity.TestFile
#define port_test_line() ((unsigned)Unity.CurrentTestLineNumber)

/* Counts from 1. It is 0 before the first test, and under a runner that does not count. */
#define port_test_number() ((unsigned)Unity.NumberOfTests)

#define port_has_verdict() (Unity.CurrentTestFailed || Unity.CurrentTestIgnored)

/* Has Unity's own assertions name a function and an argument. Either may be NULL. */
static void port_name(const char *function, const char *argument)
{
    if (is_worker()) {
        return;
    }
    if (argument) {
        UNITY_SET_DETAILS(function, argument);
    } else if (function) {
        UNITY_SET_DETAIL(function);
    } else {
        UNITY_CLR_DETAILS();
    }
}

#if HOLDS_FAILURES
/* Runners free the mocks' memory when they are done. This is the number of their last test, plus 1. */
static unsigned tests_ended_at;

/* False before the first test and after the last, as a failure has nowhere to jump to. */
static int port_is_in_test(void)
{
#ifdef UNITY_EXCLUDE_SETJMP_H
    return tests_ended_at != port_test_number() + 1;
#else
    const unsigned char *frame = (const unsigned char *)&Unity.AbortFrame;
    size_t left = sizeof Unity.AbortFrame;

    while (left && !frame[left - 1]) {
        left--;
    }
    return left && tests_ended_at != port_test_number() + 1;
#endif
}
#endif

#ifdef UNITY_EXCLUDE_DETAILS
#define PORT_SHOWS_NAMES 0
#endif
#ifdef UNITY_COMPARE_PTRS_ON_ZERO_ARRAY
#define PORT_NO_ELEMENTS_MEANS_ADDRESS 1
#endif
#endif

#ifndef PORT_SHOWS_NAMES
#define PORT_SHOWS_NAMES 1
#endif
#ifndef PORT_NO_ELEMENTS_MEANS_ADDRESS
#define PORT_NO_ELEMENTS_MEANS_ADDRESS 0
#endif
