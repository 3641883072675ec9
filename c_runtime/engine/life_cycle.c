/* ==== Life cycle: what runners call around each test ==== */

#if HOLDS_FAILURES && CMOCK_FOR_UNITY
/* Unity does not say when a test begins. Its thread is the first to reset or verify a mock since then. */
static void find_test_thread(void)
{
    static unsigned test;

    tests_ended_at = 0;
    if (test != port_test_number() || !test) {
        test = port_test_number();
        threads.of_test = thread_id();
    }
}
#else
#define find_test_thread() (void)0
#endif

/* Under Unity the header's order decides which unmet function is reported, as with CMock. */
#define is_reported_before(one, other) \
    (CMOCK_FOR_UNITY ? (one)->function->first_slot < (other)->function->first_slot : record_unmet(one)->place < record_unmet(other)->place)

/* In both of these, NULL stands for every module. */
void cmock_verify(const cmock_module_t *module)
{
    const record_t *first = NULL;
    const record_t *record;

    LOCK();
    find_test_thread();
    owes_verification = 0;
#if HOLDS_FAILURES
    /* A child that verifies has taken the test over. */
    threads.is_child = 0;
#endif
    verify_none_let_through();
    for (record = record_after(NULL); record; record = record_after(record)) {
        const cmock_function_t *function = record->function;

        if ((!module || function->module == module) && record_unmet(record) && (!first || is_reported_before(record, first))) {
            first = record;
        }
    }
    if (first) {
        fail_unmet(first, record_unmet(first));
    }
#if HOLDS_FAILURES
    self.has_to_tell = held_failure.is_there && !is_worker();
#endif
    UNLOCK();
}

static void record_empty(record_t *record)
{
    note_t *note;

    for (note = note_at(record->notes); note; note = note_at(note->block.next)) {
        if (note->kind == NOTE_DEFAULTS || note->kind == NOTE_PROHIBITIONS) {
            ring_drop_all((link_t *)note_data(note));
        }
    }
    ring_drop_all(&record->expected);
    ring_drop_all(&record->ignored);
    notes_free(&record->notes);
    record->history = RECORD_BLANK;
}

void cmock_forget(const cmock_module_t *module)
{
    link_t *link = &newest_record;

    /* Unity's runners verify right after tearDown, so ending the test from there jumps over that. */
    if (module && owes_verification) {
        cmock_verify(NULL);
    }
    LOCK();
    find_test_thread();
    while (open_entries) {
        entry_free(close_entry());
    }
    while (*link) {
        record_t *record = (record_t *)block_at(*link);
        int is_forgotten = !module || record->function->module == module;

        if (is_forgotten) {
            record_empty(record);
        }
        /* The entries that other threads are using need their records. */
        if (is_forgotten && !WORKERS_INSIDE) {
            record_free(link, record);
        } else {
            link = &older_than(record);
        }
    }
    if (!newest_record) {
        pool_drop_all();
        files_forget();
    }
    /* Under a runner that does not count tests, this is the only sign that one is over. */
    if (!port_test_number()) {
        order.mode = order.first_mode = ORDER_AS_CONFIGURED;
    }
    port_name(NULL, NULL);
#if HOLDS_FAILURES && CMOCK_FOR_UNITY
    threads.is_child = 0;
    /* Unity's own runners do not verify after a failure in tearDown. */
    if (!is_worker() && Unity.CurrentTestFailed) {
        add_to_verdict(&held_failure);
        held_failure.is_there = 0;
    }
#endif
    UNLOCK();
}

void CMock_Guts_MemFreeAll(void)
{
    cmock_forget(NULL);
}

void CMock_Guts_MemFreeFinal(void)
{
    cmock_forget(NULL);
    LOCK();
    order.mode = order.first_mode = ORDER_AS_CONFIGURED;
    if (!WORKERS_INSIDE) {
        pool_close();
    }
#if HOLDS_FAILURES && CMOCK_FOR_UNITY
    tests_ended_at = port_test_number() + 1;
#endif
    UNLOCK();
}

CMOCK_MEM_INDEX_TYPE CMock_Guts_MemBytesCapacity(void)
{
    return (CMOCK_MEM_INDEX_TYPE)POOL_CAPACITY;
}

CMOCK_MEM_INDEX_TYPE CMock_Guts_MemBytesFree(void)
{
    return (CMOCK_MEM_INDEX_TYPE)((size_t)POOL_CAPACITY - pool.used);
}

CMOCK_MEM_INDEX_TYPE CMock_Guts_MemBytesUsed(void)
{
    return (CMOCK_MEM_INDEX_TYPE)pool.used;
}
