/* ==== Calls: doing what the expectation says ==== */

/* A call that a plugin accepts may be one of memset, memcpy or putchar, on its way to the real function. So it must
 * reach neither the C library nor Unity. `volatile` keeps the compiler from making calls of these loops. */
static void set_result(const cmock_call_t *call, const volatile unsigned char *bytes)
{
    volatile unsigned char *result = (volatile unsigned char *)call->result;
    size_t left = result ? type_of(call->function, CMOCK_RESULT)->size : 0;

    while (left--) {
        result[left] = bytes ? bytes[left] : 0;
    }
}

static void call_begin(cmock_call_t *call, const cmock_function_t *function, void *result, void **arguments)
{
    call->function = function;
    call->result = result;
    call->cmock_arguments = arguments;
    call->cmock_rest = NULL;
    call->earlier_calls = 0;
    call->entry = NULL;
    call->phrase = MISMATCH_PHRASE;
    call->generation = 0;
    call->treatment = CALL_NEW;
    call->is_holder = call->is_decisive = call->has_mismatch = 0;
}

void cmock_begin(cmock_call_t *call, const cmock_function_t *function, void *result, void **arguments)
{
    call_begin(call, function, result, arguments);
    set_result(call, NULL);
    keep_call(call);
}

void cmock_return(cmock_call_t *call, const volatile void *value)
{
    set_result(call, (const volatile unsigned char *)value);
}

static void return_stored_result(const cmock_call_t *call, entry_t *entry)
{
    if (call->result) {
        const cmock_function_t *function = call->function;
        size_t size = type_of(function, CMOCK_RESULT)->size;

        CMOCK_MEMCPY(call->result, bytes_after(entry, value_start(values_start(function), size)), size);
    }
}

static int call_fill(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);

    if (entry) {
        return_stored_result(call, entry);
        if (entry->notes) {
            run_steps(call, CMOCK_PHASE_OBSERVE);
            run_steps(call, CMOCK_PHASE_FILL);
        }
    }
    return call->treatment == CALL_EXPECTED;
}

static void run_installed_callback(cmock_call_t *call, const record_t *record)
{
    note_t *note = record_callback(record);

    /* A stub waits until the fluent expectations are used up. */
    if (note && (call->treatment == CALL_STUBBED || !record_stub(record))) {
        callback_t *callback = (callback_t *)note_data(note);
        const entry_t *entry = call_entry(call);
        long earlier_calls = call->earlier_calls;
        /* Another thread may install the next one while this runs. */
        cmock_step_t relay = note->step;
        cmock_code_t routine = callback->routine;

        /* If the callback throws, an entry that is still held stays until the test ends. */
        if (entry && !entry->notes && !(entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST))) {
            call_release(call);
        }
        call->earlier_calls = callback->runs;
        callback->runs += callback->runs < LONG_MAX;
        name_in_failures(call->function, CMOCK_NO_PARAMETER);
        UNLOCKED(relay(call, CMOCK_NO_PARAMETER, &routine));
        port_name(NULL, NULL);
        call->earlier_calls = earlier_calls;
    }
}

static int call_act(cmock_call_t *call)
{
    entry_t *entry;

    if (call->treatment == CALL_EXPECTED || call->treatment == CALL_STUBBED) {
        const record_t *record = record_in_bucket(call->function);

        if (record && record->notes) {
            run_installed_callback(call, record);
        }
    }
    if (call->treatment != CALL_EXPECTED) {
        return 0;
    }
    entry = call_entry(call);
    if (entry && (entry->notes || (entry->flags & ENTRY_RETURNS))) {
        run_steps(call, CMOCK_PHASE_CALLBACK);
        if (call_entry(call) && (entry->flags & ENTRY_RETURNS)) {
            return_stored_result(call, entry);
        }
        run_steps(call, CMOCK_PHASE_ACT);
    }
    return 1;
}

/* A mock has ended the test, and no verification has followed yet. */
static unsigned char owes_verification;

static void end_test(const cmock_call_t *call, place_t place)
{
    const cmock_function_t *function = call->function;

#if HOLDS_FAILURES
    if (is_in_child()) {
        UNLOCKED(stop_program(0));
    }
#endif
    if (!can_leave_test()) {
        fail(function, CMOCK_NO_PARAMETER, place, "A test can only be ended while it runs, and on its own thread.");
        set_result(call, NULL);
        return;
    }
    owes_verification = CMOCK_FOR_UNITY;
    if (function->module->before_ending_test) {
        function->module->before_ending_test();
    }
    UNLOCKED(port_end_test());
    fail(function, CMOCK_NO_PARAMETER, TEST_PLACE, CANNOT_END_TEST);
}

/* Nothing runs after a jump, so the entry goes first. */
static void leave_call(cmock_call_t *call, note_t *note)
{
#if CMOCK_THREADS
    /* Another thread may take its memory at once. The step gets a copy of its data, or else the entry stays held. */
    aligned_t copy[4];
    size_t size = note->block.size - NOTE_HEADER;
    int is_copied = size <= sizeof copy && !note_find(call_entry(call)->notes, NOTE_COPY);
    void *payload = is_copied ? (void *)copy : note_data(note);
    cmock_step_t step = note->step;
    int parameter = note_parameter(note);

    if (is_copied) {
        CMOCK_MEMCPY(copy, note_data(note), size);
        call_release(call);
    }
    UNLOCKED(step(call, parameter, payload));
    call_release(call);
#else
    /* Its notes can still be read. */
    call_release(call);
    UNLOCKED(note->step(call, note_parameter(note), note_data(note)));
#endif
}

/* Writes the outputs, or else leaves by a jump. */
static void run_last_steps(cmock_call_t *call, entry_t *entry)
{
    note_t *leaves = call->treatment == CALL_EXPECTED ? note_find(entry->notes, CMOCK_PHASE_LEAVE) : NULL;

    if (leaves) {
        port_name(NULL, NULL);
        leave_call(call, leaves);
        return;
    }
    run_steps(call, NOTE_OUTPUT);
    if (entry->flags & ENTRY_SERVED) {
        /* Its outputs were for one call. */
        notes_free(&entry->notes);
    }
}

/* For a call that is to end the test, or whose function is noreturn. `flags` are those of its expectation. */
static void keep_from_returning(const cmock_call_t *call, unsigned flags, place_t place)
{
    const cmock_function_t *function = call->function;

    if (HOLDS_FAILURES && (call->treatment == CALL_FAILED || IS_CALLING_OUT)) {
        /* It has been reported. */
    } else if (flags & ENTRY_ENDS_TEST) {
        end_test(call, place);
    } else if (!(flags & ENTRY_RETURNS) && (function->module->flags & CMOCK_AUTO_END)) {
        inform(function, place, "%s called (noreturn) - ending test early, tearDown will run");
        end_test(call, place);
    } else {
        fail(function, CMOCK_NO_PARAMETER, place,
             SAY("It is declared noreturn, so its mock must end the test or throw.", "It is noreturn."));
    }
#if HOLDS_FAILURES
    if (function->is_noreturn) {
        UNLOCKED(never_return());
    }
#endif
}

static void call_end(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);
    unsigned flags = entry && call->treatment == CALL_EXPECTED ? entry->flags : 0;
    place_t place = entry ? entry->place : TEST_PLACE;

    if (call->treatment == CALL_ACCEPTED && !call->function->is_noreturn) {
        return;
    }
    if (entry && entry->notes) {
        run_last_steps(call, entry);
    }
    /* An earlier callback that threw has left its mock's name behind. */
    port_name(NULL, NULL);
    call_release(call);
    if ((flags & ENTRY_ENDS_TEST) || call->function->is_noreturn) {
        keep_from_returning(call, flags, place);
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

    call_begin(&call, function, result, arguments);
    keep_call(&call);
    LOCK();
    start_matching(&call);
    while (is_checking(&call)) {
        continue_matching(&call);
    }
    if (!FAVOURS_SPEED || !call_entry(&call)) {
        set_result(&call, NULL);
    }
    call_fill(&call);
    call_act(&call);
    call_end(&call);
    keep_result(&call);
    UNLOCK();
}

static int take_step(cmock_call_t *call, int (*step)(cmock_call_t *))
{
    int answer;

    LOCK();
    answer = step(call);
    UNLOCK();
    return answer;
}

int cmock_match(cmock_call_t *call) { return take_step(call, call_match); }
int cmock_fill(cmock_call_t *call) { return take_step(call, call_fill); }
int cmock_act(cmock_call_t *call) { return take_step(call, call_act); }

void cmock_end(cmock_call_t *call)
{
    LOCK();
    call_end(call);
    keep_result(call);
    UNLOCK();
}

void cmock_fail(cmock_call_t *call, int parameter, const char *format, ...)
{
    va_list values;

    call->has_mismatch = call->is_decisive = 1;
    va_start(values, format);
    vfail(call->function, parameter, call->treatment == CALL_IGNORED ? TEST_PLACE : call_place(call), format, values);
    va_end(values);
    if (HOLDS_FAILURES && call->treatment >= CALL_EXPECTED) {
        call->treatment = CALL_FAILED;
        set_result(call, NULL);
    }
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
    const entry_t *entry;
    note_t *note;

    LOCK();
    entry = call_entry(call);
    note = entry ? note_find(entry->notes, NOTE_STATE) : NULL;
    UNLOCK();
    CMOCK_MEMSET(spare, 0, size);
    return note ? note_data(note) : spare;
}
