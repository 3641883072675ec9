/* ==== Ignoring, and outputs, which behave otherwise while a function is ignored ==== */

static void add_ignored(entry_t *entry)
{
    record_t *record = record_use(record_at(entry->record));

    if (record->ignored && (entry_at(record->ignored)->flags & ENTRY_SERVED)) {
        ring_drop_oldest(&record->ignored);
    }
    ring_add(&record->ignored, entry);
}

void cmock_ignore(const cmock_function_t *function)
{
    const record_t *record;
    entry_t *entry;

    LOCK();
    record = record_find(function);
    entry = record && record->ignored ? NULL : entry_new(function, CMOCK_RESULT, TEST_PLACE);
    if (entry) {
        entry->flags = ENTRY_SERVED;
        add_ignored(entry);
    }
    UNLOCK();
}

void cmock_open_ignored_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line)
{
    open_entry(function, CMOCK_RESULT, file, (unsigned)line);
}

void cmock_queue_ignored(void)
{
    entry_t *entry;

    LOCK();
    entry = close_entry();
    if (entry) {
        add_ignored(entry);
    }
    UNLOCK();
}

static void drop_legacy_expectations(record_t *record)
{
    entry_t *before = entry_at(record->expected);
    const entry_t *newest = before;
    entry_t *entry = NULL;

    while (entry != newest) {
        entry = entry_at(before->block.next);
        if (entry->flags & ENTRY_FLUENT) {
            before = entry;
        } else {
            ring_drop_after(&record->expected, before);
        }
    }
}

void cmock_replace_with_ignored(void)
{
    entry_t *entry;

    LOCK();
    entry = close_entry();
    if (entry) {
        record_t *record = record_at(entry->record);

        drop_legacy_expectations(record);
        ring_drop_all(&record->ignored);
        entry->flags = ENTRY_SERVED | ENTRY_LASTING;
        add_ignored(entry);
    }
    UNLOCK();
}

void cmock_stop_ignoring(const cmock_function_t *function)
{
    int is_due;
    record_t *record;

    LOCK();
    is_due = is_ignored(function, record_find(function));
    record = is_due ? record_use(record_reserve(function, TEST_PLACE)) : NULL;
    if (record) {
        ring_drop_all(&record->ignored);
    }
    UNLOCK();
}

typedef struct {
    const volatile void *source;
    size_t size;
} fill_t;

static void write_output(cmock_call_t *call, int parameter, void *payload)
{
    const fill_t *fill = (const fill_t *)payload;
    void *source = pointer_at(&fill->source);
    void *target = pointer_at(call->cmock_arguments[parameter]);

    if (!target) {
        cmock_fail(call, parameter, "Pointer is NULL.");
    } else if (fill->size > (size_t)-1 / 2) {
        cmock_fail(call, parameter, "The output has a negative size.");
    } else if (fill->size && !source) {
        cmock_fail(call, parameter, "The source of the output is NULL.");
    } else if (fill->size && source != target) {
        CMOCK_MEMCPY(target, source, fill->size);
    }
}

/* Where the output for a parameter is or belongs. Outputs are kept in the order of their parameters. */
static link_t *output_place(entry_t *entry, int parameter)
{
    link_t *place = &entry->notes;

    while (*place && (note_at(*place)->kind != NOTE_OUTPUT || note_parameter(note_at(*place)) < parameter)) {
        place = &note_at(*place)->block.next;
    }
    return place;
}

static note_t *output_of(entry_t *entry, int parameter)
{
    note_t *note = note_at(*output_place(entry, parameter));

    return note && note_parameter(note) == parameter ? note : NULL;
}

/* Queues one more ignored call, with the result of the one before. */
static entry_t *add_ignored_call(const cmock_function_t *function, entry_t *before, place_t place)
{
    entry_t *entry = entry_new(function, CMOCK_RESULT, place);
    entry_t *standing = entry ? entry_at(record_at(entry->record)->ignored) : NULL;

    if (!before && standing && (standing->flags & ENTRY_LASTING)) {
        before = standing;
    }
    if (entry && before) {
        CMOCK_MEMCPY(entry_value(entry, function, CMOCK_RESULT), entry_value(before, function, CMOCK_RESULT),
                     type_of(function, CMOCK_RESULT)->size);
        entry->flags = before->flags & ENTRY_LASTING;
    }
    if (entry) {
        add_ignored(entry);
    }
    return entry;
}

void cmock_output_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line, int parameter,
                     const volatile void *source, size_t size)
{
    const record_t *record;
    entry_t *entry;
    place_t place;
    note_t *note = NULL;

    LOCK();
    record = record_find(function);
    entry = record_newest(record);
    place = place_in(file, (unsigned)line);
    if (is_ignored(function, record) && (!entry || output_of(entry, parameter))) {
        entry = add_ignored_call(function, entry, place);
    } else if (!entry) {
        report("ReturnThruPtr called before Expect.", place);
    }
    if (entry && (note = output_of(entry, parameter)) == NULL) {
        note = note_insert(output_place(entry, parameter), NOTE_OUTPUT, parameter, sizeof(fill_t), place);
    }
    if (note) {
        note->step = write_output;
        ((fill_t *)note_data(note))->source = source;
        ((fill_t *)note_data(note))->size = size;
    }
    UNLOCK();
}
