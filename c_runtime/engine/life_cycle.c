/* ==== Life cycle: what runners call around each test ==== */

/* In both of these, NULL stands for every module. */
void cmock_verify(const cmock_module_t *module)
{
    const record_t *first = NULL;
    const record_t *record;

    owes_verification = 0;
    for (record = record_after(NULL); record; record = record_after(record)) {
        const cmock_function_t *function = record->function;

        if ((!module || function->module == module) &&
            (!first || function->first_slot < first->function->first_slot) && record_unmet(record)) {
            first = record;
        }
    }
    if (first) {
        fail_unmet(first, record_unmet(first));
    }
}

static void record_free(record_t *record)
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
    pool_give(&record->block);
}

void cmock_forget(const cmock_module_t *module)
{
    size_t bucket;

    /* Unity's runners verify right after tearDown, so ending the test from there jumps over that. */
    if (module && owes_verification) {
        cmock_verify(NULL);
    }
    while (open_entries) {
        entry_free(close_entry());
    }
    for (bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        link_t *place = buckets + bucket;

        while (*place) {
            record_t *record = record_at(*place);

            if (module && record->function->module != module) {
                place = &record->block.next;
                continue;
            }
            *place = record->block.next;
            record_free(record);
        }
    }
    if (!record_after(NULL)) {
        pool_drop_all();
    }
    /* Under a runner that does not count tests, this is the only sign that one is over. */
    if (!port_test_number()) {
        order.mode = order.first_mode = ORDER_AS_CONFIGURED;
    }
    port_name(NULL, NULL);
}

void CMock_Guts_MemFreeAll(void)
{
    cmock_forget(NULL);
}

void CMock_Guts_MemFreeFinal(void)
{
    cmock_forget(NULL);
    order.mode = order.first_mode = ORDER_AS_CONFIGURED;
    pool_close();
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
