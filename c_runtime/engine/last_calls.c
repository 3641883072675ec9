/* ==== Last calls: what a failed test did just before ====
 *
 * Every test pays for this, so a call only copies its values. No pointer is followed, and nothing is made text. */

#if REPORTS_CALLS
#define LAST_CALLS 10u

typedef struct {
    const cmock_function_t *function;
    const cmock_call_t *call;
    unsigned long calls_at_return; /* 0 if it has not returned */
    aligned_t values[256 / sizeof(aligned_t)]; /* the result and then the arguments, as far as they fit */
} last_call_t;

static last_call_t last_calls[LAST_CALLS];
static unsigned long calls_made;

#define units_of(type) (((type)->size + sizeof(aligned_t) - 1) / sizeof(aligned_t))

/* Where the next value goes, or NULL if it has no room. */
static void *next_kept(last_call_t *last, size_t *used, const cmock_type_t *type)
{
    if (*used + units_of(type) > sizeof last->values / sizeof(aligned_t)) {
        return NULL;
    }
    *used += units_of(type);
    return last->values + (*used - units_of(type));
}

static void keep_call(const cmock_call_t *call)
{
    const cmock_function_t *function = call->function;
    last_call_t *last;
    size_t used = 0;
    int i;

    if (IS_CALLING_OUT) {
        return;
    }
    LOCK();
    last = last_calls + calls_made++ % LAST_CALLS;
    last->function = function;
    last->call = call;
    last->calls_at_return = 0;
    for (i = CMOCK_RESULT; i < function->parameter_count; i++) {
        const cmock_type_t *type = type_of(function, i);
        void *place = next_kept(last, &used, type);

        if (place && i != CMOCK_RESULT) {
            CMOCK_MEMCPY(place, call->cmock_arguments[i], type->size);
        }
    }
    UNLOCK();
}

static void keep_result(const cmock_call_t *call)
{
    unsigned long age;

    for (age = 1; age <= calls_made && age <= LAST_CALLS && call->treatment != CALL_FAILED && !IS_CALLING_OUT; age++) {
        last_call_t *last = last_calls + (calls_made - age) % LAST_CALLS;

        if (last->call == call) {
            size_t size = call->result ? type_of(call->function, CMOCK_RESULT)->size : 0;

            if (size && size <= sizeof last->values) {
                CMOCK_MEMCPY(last->values, call->result, size);
            }
            last->calls_at_return = calls_made;
            return;
        }
    }
}
#else
#define keep_call(call) (void)0
#define keep_result(call) (void)0
#endif
