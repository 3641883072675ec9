/* ==== Calls: finding the expectation, and doing what it says ====
 *
 * Steps are users' code. They may call mocks, set expectations or reset everything, so a call holds its entry
 * and looks the rest up again after each. */

enum { CALL_NEW, CALL_CHECKING, CALL_EXPECTED, CALL_IGNORED, CALL_STUBBED, CALL_FAILED };

static entry_t *call_entry(const cmock_call_t *call)
{
    return call->generation == pool.generation ? (entry_t *)call->entry : NULL;
}

static void call_hold(cmock_call_t *call, entry_t *entry)
{
    call->entry = entry;
    call->generation = pool.generation;
    call->is_holder = !(entry->flags & ENTRY_HELD);
    entry->flags |= ENTRY_HELD;
}

static void call_release(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);

    call->entry = NULL;
    if (entry && call->is_holder) {
        entry_clear(entry, ENTRY_HELD);
        if (entry->flags & ENTRY_DROPPED) {
            entry_free(entry);
        }
    }
}

static void run_step(cmock_call_t *call, note_t *note)
{
    name_in_failures(call->function, note_parameter(note));
    note->step(call, note_parameter(note), note_data(note));
    port_name(NULL, NULL);
}

static void run_steps(cmock_call_t *call, int kind)
{
    const entry_t *entry = call_entry(call);
    note_t *note = entry && entry->notes ? note_find(entry->notes, kind) : NULL;

    while (note) {
        run_step(call, note);
        note = call_entry(call) ? note_find(note->block.next, kind) : NULL;
    }
}

static void run_checks(cmock_call_t *call, int parameter)
{
    note_t *note = note_find(call_entry(call)->notes, CMOCK_PHASE_CHECK);

    while (note && !call->has_mismatch) {
        if (note_parameter(note) == parameter) {
            run_step(call, note);
        }
        note = call_entry(call) ? note_find(note->block.next, CMOCK_PHASE_CHECK) : NULL;
    }
}

static int is_still_matching(const cmock_call_t *call)
{
    return !call->has_mismatch && call_entry(call);
}

static void check_expectation(cmock_call_t *call, entry_t *entry)
{
    int i;

    if (!order_allows(entry)) {
        call->has_mismatch = 1;
        if (call->is_decisive) {
            fail_call(call, entry->line, "Called earlier than expected.", 0);
        }
    }
    for (i = 0; i < call->function->parameter_count && is_still_matching(call); i++) {
        unsigned flags = entry_argument_flags(entry)[i];

        if (flags == ARGUMENT_GIVEN) {
            compare_as_configured(call, i, NULL);
        }
        if (entry->notes && !(flags & ARGUMENT_WAIVED) && is_still_matching(call)) {
            run_checks(call, i);
        }
    }
    if (is_still_matching(call) && entry->notes) {
        run_checks(call, CMOCK_NO_PARAMETER);
    }
}

/* Counts the call against the front expectation, which the call holds. */
static void count_call(cmock_call_t *call, record_t *record, entry_t *entry)
{
    counts_t *counts = entry_counts(entry);

    record_remember_call(record, entry);
    if (counts) {
        call->earlier_calls = counts->seen;
        counts->seen += counts->seen < LONG_MAX;
    }
    if (!counts || counts->seen == counts->maximum) {
        ring_drop_oldest(&record->expected);
    }
    order_advance();
}

/* All ordered expectations before one that fires have their minimum, and get no more calls. */
static void retire_earlier(const entry_t *fired)
{
    while ((fired->flags & ENTRY_ORDERED) && fired->earlier) {
        entry_t *earlier = entry_at(fired->earlier);

        order_remove(earlier);
        earlier->flags |= ENTRY_RETIRED;
        /* Gives its memory back now, if nothing older is in the way. */
        record_front(record_at(earlier->record));
    }
}

/* An ignored or stubbed call uses up the oldest entry unchecked. */
static void take_unchecked(cmock_call_t *call, record_t *record)
{
    entry_t *entry = record_front(record);

    while (entry && entry_has_minimum(entry) && (record->ignored || record_can_move_on(record, entry))) {
        ring_drop_oldest(&record->expected);
        entry = record_front(record);
    }
    if (entry) {
        call_hold(call, entry);
        count_call(call, record, entry);
    } else if (record->ignored) {
        entry = ring_oldest(record->ignored);
        call_hold(call, entry);
        if (entry == entry_at(record->ignored)) {
            entry->flags |= ENTRY_SERVED;
        } else {
            ring_drop_oldest(&record->ignored);
        }
    }
}

/* Decides what kind of call this is. */
static int treatment_of(cmock_call_t *call, record_t *record)
{
    note_t *never = record ? note_find(record->notes, NOTE_NEVER) : NULL;
    note_t *callback = record_callback(record);
    int is_stubbed = callback && ((callback_t *)note_data(callback))->is_stub;

    if (never) {
        fail_call(call, *(unsigned *)note_data(never), SAY(TOO_MANY_PHRASE " It should never be called.", TOO_MANY_PHRASE), 0);
        return CALL_FAILED;
    }
    if (is_ignored(call->function, record)) {
        if (record) {
            take_unchecked(call, record);
        }
        return CALL_IGNORED;
    }
    if (is_stubbed) {
        take_unchecked(call, record);
        call_release(call);
        return CALL_STUBBED;
    }
    return CALL_CHECKING;
}

/* Gives the call to the expectation that it has been checked against, or else moves on from that one. */
static int conclude_check(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);
    int is_queued = entry && !(entry->flags & (ENTRY_DROPPED | ENTRY_RETIRED));

    if (is_queued && !call->has_mismatch) {
        retire_earlier(entry);
        count_call(call, record_at(entry->record), entry);
        return CALL_EXPECTED;
    }
    if (is_queued && !call->is_decisive) {
        ring_drop_oldest(&record_at(entry->record)->expected);
    }
    call_release(call);
    return call->has_mismatch && call->is_decisive ? CALL_FAILED : CALL_CHECKING;
}

void cmock_begin(cmock_call_t *call, const cmock_function_t *function, void *result, void **arguments)
{
    CMOCK_MEMSET(call, 0, sizeof *call);
    call->function = function;
    call->cmock_arguments = arguments;
    call->result = result;
    if (result) {
        CMOCK_MEMSET(result, 0, type_of(function, CMOCK_RESULT)->size);
    }
    if (function->module->flags & CMOCK_TRACED) {
        inform(function, port_test_line(), "CMock: mock %s called");
    }
}

int cmock_match(cmock_call_t *call)
{
    call->treatment = (unsigned char)(call->treatment == CALL_NEW ? treatment_of(call, record_find(call->function))
                                                                  : conclude_check(call));
    while (call->treatment == CALL_CHECKING) {
        record_t *record = record_find(call->function);
        entry_t *entry = record ? record_front(record) : NULL;

        if (!entry) {
            call->treatment = CALL_FAILED;
            fail_surplus_call(call, record);
            break;
        }
        call->is_decisive = !record_can_move_on(record, entry);
        call->has_mismatch = 0;
        call_hold(call, entry);
        check_expectation(call, entry);
        if (is_still_matching(call)) {
            return 1;
        }
        call->treatment = (unsigned char)conclude_check(call);
    }
    return 0;
}

void cmock_return(cmock_call_t *call, const volatile void *value)
{
    if (call->result) {
        CMOCK_MEMCPY(call->result, pointer_at(&value), type_of(call->function, CMOCK_RESULT)->size);
    }
}

static void return_stored_result(cmock_call_t *call)
{
    if (call->result && call_entry(call)) {
        cmock_return(call, entry_value(call_entry(call), call->function, CMOCK_RESULT));
    }
}

int cmock_fill(cmock_call_t *call)
{
    return_stored_result(call);
    run_steps(call, CMOCK_PHASE_OBSERVE);
    run_steps(call, CMOCK_PHASE_FILL);
    return call->treatment == CALL_EXPECTED;
}

static void run_installed_callback(cmock_call_t *call)
{
    note_t *note = record_callback(record_find(call->function));

    if (note) {
        callback_t *callback = (callback_t *)note_data(note);
        const entry_t *entry = call_entry(call);
        long earlier_calls = call->earlier_calls;

        /* If the callback throws, an entry that is still held stays until the test ends. */
        if (entry && !entry->notes && !(entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST))) {
            call_release(call);
        }
        call->earlier_calls = callback->runs;
        callback->runs += callback->runs < LONG_MAX;
        run_step(call, note);
        call->earlier_calls = earlier_calls;
    }
}

int cmock_act(cmock_call_t *call)
{
    if (call->treatment == CALL_EXPECTED || call->treatment == CALL_STUBBED) {
        run_installed_callback(call);
    }
    if (call->treatment != CALL_EXPECTED) {
        return 0;
    }
    run_steps(call, CMOCK_PHASE_CALLBACK);
    if (call_entry(call) && (call_entry(call)->flags & ENTRY_RETURNS)) {
        return_stored_result(call);
    }
    run_steps(call, CMOCK_PHASE_ACT);
    return 1;
}

/* A mock has ended the test, and no verification has followed yet. */
static unsigned char owes_verification;

static void end_test(const cmock_function_t *function)
{
    owes_verification = 1;
    if (function->module->before_ending_test) {
        function->module->before_ending_test();
    }
    port_end_test();
    fail(function, CMOCK_NO_PARAMETER, port_test_line(), SAY("The test cannot be ended, as Unity has no setjmp.", "No setjmp."));
}

void cmock_end(cmock_call_t *call)
{
    const cmock_function_t *function = call->function;
    entry_t *entry = call_entry(call);
    int is_expected = entry && call->treatment == CALL_EXPECTED;
    note_t *leaves = is_expected ? note_find(entry->notes, CMOCK_PHASE_LEAVE) : NULL;
    int ends_test = is_expected && (entry->flags & ENTRY_ENDS_TEST);
    int may_end_test = !is_expected || !(entry->flags & ENTRY_RETURNS);
    unsigned line = call_line(call);

    if (!leaves) {
        run_steps(call, NOTE_OUTPUT);
    }
    if (entry && (entry->flags & ENTRY_SERVED)) {
        /* Its outputs were for one call. */
        notes_free(&entry->notes);
    }
    /* Nothing runs after a jump, so the entry goes first. Its last note can still be read. */
    call_release(call);
    /* An earlier callback that threw has left its mock's name behind. */
    port_name(NULL, NULL);
    if (leaves) {
        leaves->step(call, note_parameter(leaves), note_data(leaves));
    }
    if (ends_test) {
        end_test(function);
    } else if (function->is_noreturn && may_end_test && (function->module->flags & CMOCK_AUTO_END)) {
        inform(function, line, "%s called (noreturn) - ending test early, tearDown will run");
        end_test(function);
    } else if (function->is_noreturn) {
        fail(function, CMOCK_NO_PARAMETER, line,
             SAY("It is declared noreturn, so its mock must end the test or throw.", "It is noreturn."));
    }
}

void cmock_handle(const cmock_function_t *function, void *result, ...)
{
    void *arguments[CMOCK_MAX_SHORT_CALL];
    cmock_call_t call;
    va_list addresses;
    int i;

    va_start(addresses, result);
    for (i = 0; i < function->parameter_count; i++) {
        arguments[i] = va_arg(addresses, void *);
    }
    va_end(addresses);

    if (TAKES_SHORTCUTS && take_shortcut(function, result, arguments)) {
        return;
    }
    cmock_begin(&call, function, result, arguments);
    while (cmock_match(&call)) {
    }
    cmock_fill(&call);
    cmock_act(&call);
    cmock_end(&call);
}

void cmock_fail(cmock_call_t *call, int parameter, const char *format, ...)
{
    va_list values;

    call->has_mismatch = call->is_decisive = 1;
    va_start(values, format);
    vfail(call->function, parameter, call->treatment == CALL_IGNORED ? port_test_line() : call_line(call), format, values);
    va_end(values);
}

cmock_integer_t cmock_integer(cmock_call_t *call, int parameter)
{
    const cmock_type_t *type = type_of(call->function, parameter);
    cmock_integer_t value = 0;
    wide_t wide;

    if (type->kind < CMOCK_SIGNED || type->kind > CMOCK_ENUM || type->size > sizeof value) {
        cmock_fail(call, parameter, "It is not known to be an integer of at most %d bytes.", (int)sizeof value);
    } else {
        wide_load(&wide, call->cmock_arguments[parameter], type->size, is_signed(type));
        wide_store(&wide, &value, sizeof value);
    }
    return value;
}

void *cmock_state(cmock_call_t *call, void *spare, size_t size)
{
    note_t *note = call_entry(call) ? note_find(call_entry(call)->notes, NOTE_STATE) : NULL;

    CMOCK_MEMSET(spare, 0, size);
    return note ? note_data(note) : spare;
}
