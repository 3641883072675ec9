/* ==== Setting up: building expectations, and changing the newest ==== */

#define CUT_SHORT "Set-up was cut short."

/* `open_entries` are those that this thread is building, innermost first. An argument of one may run code that sets
 * up another. */
static void open_entry(const cmock_function_t *function, int last_slot, const char *file, unsigned line)
{
    entry_t *entry;

    LOCK();
    entry = entry_new(function, last_slot, place_in(file, line));
    if (entry) {
        entry->block.next = open_entries;
        open_entries = link_to(entry);
        count_worker(1);
    }
    UNLOCK();
}

static entry_t *innermost_entry(void)
{
    if (open_entries) {
        return known_entry(open_entries);
    }
    report(SAY("The mocks were reset while an expectation was being set up.", CUT_SHORT), TEST_PLACE);
    return NULL;
}

static entry_t *close_entry(void)
{
    entry_t *entry = innermost_entry();

    if (entry) {
        open_entries = entry->block.next;
        count_worker(-1);
    }
    return entry;
}

/* `cmock-host check` has the same words. */
#define TWO_OF(group) "Two clauses give the " group ", and they are mutually exclusive."

/* In terse builds, `cmock-host check` is the way to the reasons and the warnings. */
#define WRONG_CLAUSES "Its clauses are wrong."
#define REASON(format) SAY(format, WRONG_CLAUSES)
#define LONG_REASON(format) ADVISE(format, WRONG_CLAUSES)

/* Sets a flag of the innermost expectation, unless it already has one of `excluded`. */
static void flag_once(unsigned flag, unsigned excluded, const char *complaint)
{
    entry_t *entry = innermost_entry();

    if (entry && (entry->flags & excluded)) {
        fail(function_of(entry), CMOCK_NO_PARAMETER, entry->place, complaint);
    } else if (entry) {
        entry->flags = (unsigned short)(entry->flags | flag);
    }
}

#define set_action(flag) flag_once(flag, ENTRY_RETURNS | ENTRY_ENDS_TEST, REASON(TWO_OF("action")))

/* Adds a note to the innermost entry, and returns its data. */
static void *add_step(int kind, int parameter, cmock_step_t step, size_t size)
{
    entry_t *entry = innermost_entry();
    note_t *note = entry ? note_append(entry, kind, parameter, size) : NULL;

    if (note) {
        note->step = step;
    }
    return note_data(note);
}

/* Adds a check that takes the place of the configured comparison. */
static void *add_mode(int parameter, cmock_step_t step, size_t size)
{
    void *payload = add_step(CMOCK_PHASE_CHECK, parameter, step, size);

    if (payload) {
        entry_argument_flags(entry_at(open_entries))[parameter] |= ARGUMENT_HAS_MODE;
    }
    return payload;
}

void cmock_open_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line)
{
    open_entry(function, function->parameter_count - 1, file, (unsigned)line);
}

void cmock_put(int slot, const volatile void *value, size_t size)
{
    entry_t *entry = FAVOURS_SPEED && open_entries ? known_entry(open_entries) : innermost_entry();
    record_t *record;
    size_t end;

    if (!entry) {
        return;
    }
    if (slot == CMOCK_OPERAND) {
        cmock_attach(NOTE_OPERAND, CMOCK_NO_PARAMETER, NULL, unqualified(value), size);
        return;
    }
    if (slot == CMOCK_RETURNED) {
        set_action(ENTRY_RETURNS);
        slot = CMOCK_RESULT;
    }
    /* An exception in an argument may have left another function's entry open. */
    record = record_of(entry);
    if (slot >= record->function->parameter_count || value_size(record, slot) != size ||
        (end = values_end(record, slot)) > entry->block.size) {
        fail(record->function, CMOCK_NO_PARAMETER, entry->place, SAY("Setting up this expectation was cut short.", CUT_SHORT));
        return;
    }
    CMOCK_MEMCPY(bytes_after(entry, end - size), unqualified(value), size);
    if (slot != CMOCK_RESULT) {
        entry_argument_flags(entry)[slot] |= ARGUMENT_GIVEN;
    }
}

void cmock_depth(int parameter, int depth)
{
    long *payload = (long *)add_mode(parameter, check_depth, sizeof *payload);

    if (payload) {
        /* Any negative depth is the same mistake, and none may look like DEPTH_EMPTY. */
        *payload = depth < 0 ? -1 : depth;
    }
}

void *cmock_attach(int phase, int parameter, cmock_step_t step, const void *payload, size_t size)
{
    void *copy = add_step(phase, parameter, step, size);

    if (HOLDS_FAILURES && copy) {
        note_of(copy)->how = FOREIGN_STEP;
    }
    if (copy && size) {
        CMOCK_MEMCPY(copy, payload, size);
    }
    return copy;
}

void cmock_attach_code(int phase, int parameter, cmock_step_t step, cmock_code_t routine)
{
    entry_t *entry = innermost_entry();

    if (routine) {
        cmock_attach(phase, parameter, step, &routine, sizeof routine);
    } else if (entry) {
        fail(function_of(entry), parameter, entry->place, "The function to call is NULL.");
    }
}

void cmock_queue(void)
{
    entry_t *entry;

    LOCK();
    entry = close_entry();
    if (entry) {
        record_t *record = record_of(entry);
        int is_ordered = (entry->flags & ENTRY_ORDERED) ||
                         (!(entry->flags & ENTRY_UNORDERED) && order_is_enforced(record->function->module));

        if (record->ignored) {
            ring_drop_all(&record->ignored);
        }
        if (record->history < RECORD_EXPECTING) {
            record->history = RECORD_EXPECTING;
        }
        ring_add(&record->expected, entry);
        if (is_ordered) {
            order_append(entry);
        }
    }
    UNLOCK();
}

void cmock_waive_at(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line, int parameter)
{
    entry_t *entry;

    LOCK();
    entry = record_newest(record_find(function));
    if (entry && (entry->flags & ENTRY_FLUENT)) {
        fail(function, parameter, place_in(file, (unsigned)line),
             ADVISE("_IgnoreArg cannot excuse a MOCK_EXPECT. Name the arguments that matter with MOCK_CHECK_ARG.", "Use MOCK_CHECK_ARG."));
    } else if (entry) {
        entry_argument_flags(entry)[parameter] |= ARGUMENT_WAIVED;
    } else {
        report("IgnoreArg called before Expect.", place_in(file, (unsigned)line));
    }
    UNLOCK();
}

void *cmock_newest_state(const cmock_function_t *function, CMOCK_LINE_TYPE line, void *spare, size_t size)
{
    entry_t *entry;
    note_t *note;

    LOCK();
    entry = record_newest(record_find(function));
    note = entry ? note_find(entry->notes, NOTE_STATE) : NULL;
    if (!entry) {
        fail(function, CMOCK_NO_PARAMETER, (unsigned)line, "There is no expectation to change.");
    } else if (!note) {
        note = note_append(entry, NOTE_STATE, CMOCK_NO_PARAMETER, size);
    }
    UNLOCK();
    return note ? note_data(note) : spare;
}

void cmock_set_callback(const cmock_function_t *function, cmock_step_t relay, cmock_code_t callback, int is_stub)
{
    record_t *record;
    note_t *note;

    LOCK();
    record = record_use(record_reserve(function, TEST_PLACE));
    note = record ? note_find(record->notes, NOTE_CALLBACK) : NULL;
    if (record && !note) {
        note = note_insert(&record->notes, NOTE_CALLBACK, CMOCK_NO_PARAMETER, sizeof(callback_t), TEST_PLACE);
    }
    if (note) {
        callback_t *payload = (callback_t *)note_data(note);

        note->step = relay;
        payload->routine = callback;
        payload->runs = 0;
        payload->is_stub = is_stub;
        ring_drop_all(&record->ignored);
    }
    UNLOCK();
}

int cmock_callback_runs(const cmock_function_t *function)
{
    const record_t *record;
    note_t *note;
    int runs;

    LOCK();
    record = record_find(function);
    note = record_note(record, NOTE_CALLBACK);
    runs = note ? (int)((callback_t *)note_data(note))->runs : 0;
    UNLOCK();
    return runs;
}

int cmock_is_set_up(const cmock_function_t *function)
{
    const record_t *record;
    int is_set_up;

    LOCK();
    record = IS_OWN_CALL ? NULL : record_in_bucket(function);
    is_set_up = record && (record->history != RECORD_BLANK || record->notes);
    UNLOCK();
    return is_set_up;
}
