/* ==== Surplus calls: letting them through, so that one run shows them all ==== */

#if CMOCK_HOSTED
/* Code that waits for another result than zero would never end. */
#define MAX_LET_THROUGH 10000L

/* Since the last verification. */
static struct {
    long count;
    const cmock_function_t *first;
} let_through;

#if REPORTS_CALLS > 1
static void send_unexpected(const cmock_call_t *call, int is_endless);
#else
#define send_unexpected(call, is_endless) (void)0
#endif

/* An expectation would put a function's defaults out of service, so a call that misses those fails as ever.
 * So does one that comes while the runner is not listening: it is outside any test, and no verification may follow. */
static int lets_through(cmock_call_t *call)
{
    const record_t *record = record_find(call->function);

    if (!(call->function->module->flags & CMOCK_LETS_THROUGH) || (REPORTS_CALLS > 1 && !cmock_listener) ||
        (record_note(record, NOTE_DEFAULTS) && record->history < RECORD_EXPECTING)) {
        return 0;
    }
    if (!let_through.count++) {
        let_through.first = call->function;
    }
    if (let_through.count <= MAX_LET_THROUGH) {
        send_unexpected(call, let_through.count == MAX_LET_THROUGH);
    }
    call->earlier_calls = let_through.count;
    return let_through.count < MAX_LET_THROUGH;
}

#define was_let_through(call) ((call)->treatment == CALL_ACCEPTED && (call)->earlier_calls)

static void verify_none_let_through(void)
{
    long count = let_through.count;

    let_through.count = 0;
    if (count) {
        fail(let_through.first, CMOCK_NO_PARAMETER, TEST_PLACE, TOO_MANY_PHRASE " Calls that were let through: %ld.", count);
    }
}
#else
#define lets_through(call) 0
#define verify_none_let_through() (void)0
#endif
