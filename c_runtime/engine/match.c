/* ==== Matching: finding what serves a call ====
 *
 * Steps are users' code. They may call mocks, set expectations or reset everything, so a call holds its entry
 * and looks the rest up again after each. Other threads get their turn at those times too, and at no other. */

enum {
    CALL_NEW, CALL_CHECKING, CALL_CHECKING_DEFAULT, CALL_PROBING_ANY_TURN,
    CALL_EXPECTED, CALL_IGNORED, CALL_STUBBED, CALL_ACCEPTED, CALL_FAILED
};

static void call_hold(cmock_call_t *call, entry_t *entry)
{
    call->entry = entry;
    call->generation = pool.generation;
#if CMOCK_THREADS
    entry->holders = (unsigned short)(entry->holders + (entry->holders < USHRT_MAX));
    count_worker(1);
#else
    call->is_holder = !(entry->flags & ENTRY_HELD);
#endif
    entry->flags |= ENTRY_HELD;
}

static void call_release(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);

    call->entry = NULL;
#if CMOCK_THREADS
    if (entry) {
        call->is_holder = !--entry->holders;
        count_worker(-1);
    }
#endif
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
    if (HOLDS_FAILURES && note->how == FOREIGN_STEP) {
        UNLOCKED(note->step(call, note_parameter(note), note_data(note)));
    } else {
        note->step(call, note_parameter(note), note_data(note));
    }
    port_name(NULL, NULL);
}

/* Most entries have no notes, and so no steps. */
#define may_have_steps(call) (!FAVOURS_SPEED || (call_entry(call) && ((entry_t *)(call)->entry)->notes))

static void run_steps(cmock_call_t *call, int kind)
{
    const entry_t *entry = call_entry(call);
    note_t *note = entry ? note_find(entry->notes, kind) : NULL;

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

#define is_still_matching(call) (!(call)->has_mismatch && call_entry(call))

/* Checks the call against the entry that it holds. */
static void check_entry(cmock_call_t *call, entry_t *entry)
{
    const cmock_function_t *function = call->function;
    const cmock_type_t *types = function->module->types;
    const cmock_slot_t *row = slot_of(function, CMOCK_RESULT);
    size_t end = entry_size(function, CMOCK_RESULT);
    int i;

    if (!order_allows(entry) && call->treatment != CALL_PROBING_ANY_TURN) {
        call->has_mismatch = 1;
        if (call->is_decisive) {
            fail_call(call, entry->place, "Called earlier than expected.", 0);
        }
    }
    for (i = 0; i < function->parameter_count && is_still_matching(call); i++) {
        unsigned flags = entry_argument_flags(entry)[i];
        const cmock_type_t *type = types + (++row)->type;
        size_t size = type->size;

        end = value_end(end, size);
        if (is_compared_as_configured(flags)) {
            compare_as_configured(call, i, type, bytes_after(entry, end - size), NULL);
        }
        if (entry->notes && is_still_matching(call) && !(flags & ARGUMENT_WAIVED)) {
            run_checks(call, i);
        }
    }
    if (entry->notes && is_still_matching(call)) {
        run_checks(call, CMOCK_NO_PARAMETER);
    }
}

static void count_seen(cmock_call_t *call, counts_t *counts)
{
    call->earlier_calls = counts->seen;
    counts->seen += counts->seen < LONG_MAX;
}

/* Follows each call that an expectation takes and stays for. A NULL call says that it takes no more. */
static void tell_those_behind(cmock_call_t *call, entry_t *entry)
{
    counts_t *counts = entry_counts(entry);

    if (counts && counts->seen && counts->maximum == NO_MAXIMUM) {
        note_of(counts)->step(call, CMOCK_NO_PARAMETER, entry);
    }
}

/* Counts the call against the front expectation, which the call holds. */
static void count_call(cmock_call_t *call, record_t *record, entry_t *entry)
{
    counts_t *counts = entry_counts(entry);

    record_remember_call(record, entry);
    if (counts) {
        count_seen(call, counts);
    }
    if (!counts || counts->seen == counts->maximum) {
        ring_drop_oldest(&record->expected);
        return;
    }
    order_advance();
    tell_those_behind(call, entry);
}

/* All ordered expectations before one that fires have their minimum, and get no more calls. */
static void retire_earlier(const entry_t *fired)
{
    while ((fired->flags & ENTRY_ORDERED) && fired->earlier) {
        entry_t *earlier = entry_at(fired->earlier);
        record_t *record = record_at(earlier->record);

        if (earlier->flags & ENTRY_STARVED) {
            fail_unmet(record, earlier);
        }
        tell_those_behind(NULL, earlier);
        order_remove(earlier);
        earlier->flags |= ENTRY_RETIRED;
        /* Gives its memory back now, if nothing older is in the way. */
        record_front(record);
    }
}

/* An ignored or stubbed call uses up the oldest legacy expectation unchecked. `front` is that, or NULL. */
static void take_unchecked(cmock_call_t *call, record_t *record, entry_t *front)
{
    if (front) {
        call_hold(call, front);
        count_call(call, record, front);
    } else if (record && record->ignored) {
        entry_t *result = ring_oldest(record->ignored);

        call_hold(call, result);
        if (result == entry_at(record->ignored)) {
            result->flags |= ENTRY_SERVED;
        } else {
            ring_drop_oldest(&record->ignored);
        }
    }
}

/* Gives the call to the entry that it has been checked against, or else moves on from that one. */
static int conclude_check(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);
    int is_queued = entry && !(entry->flags & (ENTRY_DROPPED | ENTRY_RETIRED));

    /* Another thread may have brought a neighbour to the front. */
    if (CMOCK_THREADS && is_queued && entry->notes && call->treatment == CALL_CHECKING) {
        is_queued = entry == ring_oldest(record_at(entry->record)->expected);
    }
    if (is_queued && !call->has_mismatch && call->treatment == CALL_CHECKING_DEFAULT) {
        count_seen(call, entry_counts(entry));
        return CALL_EXPECTED;
    }
    if (is_queued && !call->has_mismatch) {
        if (entry->earlier) {
            retire_earlier(entry);
        }
        count_call(call, record_of(entry), entry);
        return CALL_EXPECTED;
    }
    if (is_queued && !call->is_decisive) {
        tell_those_behind(NULL, entry);
        ring_drop_oldest(&record_at(entry->record)->expected);
    }
    call_release(call);
    return call->has_mismatch && call->is_decisive ? CALL_FAILED : CALL_NEW;
}

/* Has the call hold and check the next entry that could serve it, unless it is to be served unchecked. */
static int try_next(cmock_call_t *call)
{
    record_t *record = record_find(call->function);
    entry_t *front = record ? record_front(record) : NULL;
    note_t *turn = front && front->notes ? note_find(front->notes, NOTE_TURN) : NULL;
    note_t *defaults;

    if (turn) {
        turn->step(call, CMOCK_NO_PARAMETER, record);
        record = record_find(call->function);
        front = record ? record_front(record) : NULL;
    }
    if (!front || !(front->flags & ENTRY_FLUENT)) {
        if (is_ignored(call->function, record)) {
            take_unchecked(call, record, front);
            return CALL_IGNORED;
        }
        if (record && record->notes && record_stub(record)) {
            take_unchecked(call, record, front);
            call_release(call);
            return CALL_STUBBED;
        }
    }
    call->has_mismatch = 0;
    if (front) {
        call->is_decisive = !front->notes || !record_can_move_on(record, front);
        call_hold(call, front);
        check_entry(call, front);
        return CALL_CHECKING;
    }
    defaults = record_note(record, NOTE_DEFAULTS);
    if (defaults && record->history < RECORD_EXPECTING) {
        defaults->step(call, CMOCK_NO_PARAMETER, note_data(defaults));
    }
    if (call->entry) {
        return CALL_CHECKING_DEFAULT;
    }
    if (lets_through(call)) {
        return CALL_ACCEPTED;
    }
    fail_surplus_call(call, record_find(call->function));
    return CALL_FAILED;
}

#define is_checking(call) ((call)->treatment == CALL_CHECKING || (call)->treatment == CALL_CHECKING_DEFAULT)

static void meet_prohibitions(cmock_call_t *call)
{
    const record_t *record = record_in_bucket(call->function);
    note_t *prohibitions = record_note(record, NOTE_PROHIBITIONS);

    if (prohibitions) {
        prohibitions->step(call, CMOCK_NO_PARAMETER, note_data(prohibitions));
    }
}

/* A call beyond the expected ones is not offered to plugins, or no count would have a maximum. */
int cmock_is_unexpected(cmock_call_t *call)
{
    int is_set_up = 0;

    LOCK();
    if (call->treatment == CALL_NEW && !IS_OWN_CALL) {
        is_set_up = record_find(call->function) != NULL;
        if (!is_set_up) {
            meet_prohibitions(call);
        }
    }
    UNLOCK();
    return !is_set_up && call->treatment == CALL_NEW;
}

void cmock_accept(cmock_call_t *call)
{
    if (call->treatment == CALL_NEW) {
        call->treatment = CALL_ACCEPTED;
    }
}

static int call_match(cmock_call_t *call)
{
    if (call->treatment == CALL_NEW) {
        if (IS_CALLING_OUT) {
            call->treatment = CALL_ACCEPTED;
            return 0;
        }
        if (call->function->module->flags & CMOCK_TRACED) {
            inform(call->function, TEST_PLACE, "CMock: mock %s called");
        }
        meet_prohibitions(call);
    }
    while (call->treatment == CALL_NEW || is_checking(call)) {
        call->treatment = (unsigned char)(call->treatment == CALL_NEW ? try_next(call) : conclude_check(call));
        if (is_checking(call) && is_still_matching(call)) {
            return 1;
        }
    }
    return 0;
}
