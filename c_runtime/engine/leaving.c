/* ==== Leaving: MOCK_RUN, and the jump of MOCK_LEAVE to its end ==== */

#ifndef UNITY_EXCLUDE_SETJMP_H
static struct {
    cmock_run_t *innermost;
    unsigned era;
} runs;

/* The code under test may use CException where the test does not. Its state starts with the first task's innermost
 * frame, and a weak reference finds that if it is linked. */
#if defined(__GNUC__) && defined(__ELF__)
static void *volatile exception_frame __attribute__((__weakref__("CExceptionFrames")));
#define EXCEPTION_FRAME (&exception_frame)
#else
#define EXCEPTION_FRAME NULL
#endif

/* It changes whenever a test's body is left by a jump, which passes the end of every open MOCK_RUN. */
static unsigned current_era(void)
{
    return port_test_number() * 4u + (port_has_verdict() ? 2u : 0u) + owes_verification;
}

static cmock_run_t *innermost_run(void)
{
    return runs.era == current_era() ? runs.innermost : NULL;
}

void cmock_run_begin(cmock_run_t *run)
{
    void *volatile *frame = EXCEPTION_FRAME;

    run->cmock_try = frame ? *frame : NULL;
    run->cmock_outer = innermost_run();
    runs.innermost = run;
    runs.era = current_era();
}

void cmock_run_end(const cmock_run_t *run)
{
    runs.innermost = run->cmock_outer;
}

static void leave(cmock_call_t *call, int parameter, void *line)
{
    cmock_run_t *run = innermost_run();
    void *volatile *frame = EXCEPTION_FRAME;

    if (run && frame) {
        *frame = run->cmock_try;
    }
    if (run) {
        longjmp(run->cmock_landing, 1);
    }
    fail(call->function, parameter, *(const unsigned *)line,
         SAY("MOCK_LEAVE has nothing to leave. Call the code inside MOCK_RUN(...).", "No MOCK_RUN is open."));
}

void cmock_leaves(void)
{
    const entry_t *entry = innermost_entry();

    if (entry) {
        cmock_attach(CMOCK_PHASE_LEAVE, CMOCK_NO_PARAMETER, leave, &entry->line, sizeof entry->line);
    }
}
#endif
