/* ==== Port: all that touches Unity ==== */

static void port_fail(const char *message, unsigned line)
{
    UNITY_CLR_DETAILS();
    UnityFail(message, (UNITY_LINE_TYPE)line);
}

static void port_message(const char *message, unsigned line)
{
    UnityMessage(message, (UNITY_LINE_TYPE)line);
}

static unsigned port_test_line(void)
{
    return (unsigned)Unity.CurrentTestLineNumber;
}

/* Counts from 1. It is 0 before the first test, and under a runner that does not count. */
#define port_test_number() ((unsigned)Unity.NumberOfTests)

#define port_has_verdict() (Unity.CurrentTestFailed || Unity.CurrentTestIgnored)

/* Has Unity's own assertions name a function and an argument. Either may be NULL. */
static void port_name(const char *function, const char *argument)
{
    if (argument) {
        UNITY_SET_DETAILS(function, argument);
    } else if (function) {
        UNITY_SET_DETAIL(function);
    } else {
        UNITY_CLR_DETAILS();
    }
}

/* Returns only where Unity has no way to jump. */
static void port_end_test(void)
{
    TEST_ABORT();
}

#ifdef UNITY_EXCLUDE_DETAILS
#define PORT_SHOWS_NAMES 0
#else
#define PORT_SHOWS_NAMES 1
#endif

#ifdef UNITY_COMPARE_PTRS_ON_ZERO_ARRAY
#define PORT_NO_ELEMENTS_MEANS_ADDRESS 1
#else
#define PORT_NO_ELEMENTS_MEANS_ADDRESS 0
#endif
