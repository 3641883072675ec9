/* ==== Leaving: MOCK_RUN, and the jump of MOCK_LEAVE to its end ==== */

#ifndef CMOCK_EXCLUDE_SETJMP
#if HOLDS_FAILURES
#define runs self
#else
static struct {
    cmock_run_t *run; /* the innermost */
    unsigned run_era;
} runs;
#endif

/* The code under test may use CException where the test does not. Its state starts with the first task's innermost
 * frame, and a weak reference finds that if it is linked. */
#if defined(__GNUC__) && defined(__ELF__)
static void *volatile exception_frame __attribute__((__weakref__("CExceptionFrames")));
#define EXCEPTION_FRAME (&exception_frame)
#else
#define EXCEPTION_FRAME ((void *volatile *)NULL)
#endif

/* Other threads have frames of their own, if they have any. */
static void *volatile *exception_frame_here(void)
{
    void *volatile *frame;

    LOCK();
    frame = is_worker() ? NULL : EXCEPTION_FRAME;
    UNLOCK();
    return frame;
}

/* It changes whenever a test's body is left by a jump, which passes the end of every open MOCK_RUN. */
static unsigned current_era(void)
{
    unsigned era;

    LOCK();
#if CMOCK_FOR_UNITY
    era = is_worker() ? 0 : port_test_number() * 4u + (port_has_verdict() ? 2u : 0u) + owes_verification;
#else
    era = is_worker() ? 0 : port_test_number();
#endif
    UNLOCK();
    return era;
}

static cmock_run_t *innermost_run(void)
{
    return runs.run_era == current_era() ? runs.run : NULL;
}

void cmock_run_begin(cmock_run_t *run)
{
    void *volatile *frame = exception_frame_here();

#if !CMOCK_FOR_UNITY
    run->cmock_throw = NULL;
    run->cmock_was_thrown = 0;
#endif
    run->cmock_try = frame ? *frame : NULL;
    run->cmock_outer = innermost_run();
    runs.run = run;
    runs.run_era = current_era();
}

void cmock_run_end(const cmock_run_t *run)
{
    runs.run = run->cmock_outer;
}

static void leave(cmock_call_t *call, int parameter, void *place)
{
    cmock_run_t *run = innermost_run();
    void *volatile *frame = exception_frame_here();

    if (run && frame) {
        *frame = run->cmock_try;
    }
#if !CMOCK_FOR_UNITY
    if (run && run->cmock_throw) {
        run->cmock_was_thrown = 1;
        run->cmock_throw();
    }
#endif
    if (run) {
        longjmp(run->cmock_landing, 1);
    }
    fail(call->function, parameter, *(const place_t *)place,
         SAY("MOCK_LEAVE has nothing to leave. Call the code inside MOCK_RUN(...).", "No MOCK_RUN is open."));
    call->treatment = CALL_FAILED;
}

void cmock_leaves(void)
{
    const entry_t *entry = innermost_entry();

    if (entry) {
        cmock_attach(CMOCK_PHASE_LEAVE, CMOCK_NO_PARAMETER, leave, &entry->place, sizeof entry->place);
    }
}
#endif
