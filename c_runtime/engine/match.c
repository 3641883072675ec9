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
    size_t end = values_end(record_of(entry), CMOCK_RESULT);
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
    counts_t *counts = entry->notes ? entry_counts(entry) : NULL;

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

/* Whether the entry is still where the call found it. Another thread may have brought a neighbour to the front. */
#define is_still_queued(call, entry)                                                          \
    (!((entry)->flags & (ENTRY_DROPPED | ENTRY_RETIRED)) &&                                   \
     (!CMOCK_THREADS || !(entry)->notes || (call)->treatment == CALL_CHECKING_DEFAULT ||      \
      (entry) == ring_oldest(record_of(entry)->expected)))

/* Gives the call to the entry that it has been checked against, or else moves on from that one. */
static int conclude_check(cmock_call_t *call)
{
    entry_t *entry = call_entry(call);

    if (entry && is_still_queued(call, entry)) {
        if (!call->has_mismatch) {
            if (call->treatment == CALL_CHECKING_DEFAULT) {
                count_seen(call, entry_counts(entry));
                return CALL_EXPECTED;
            }
            if (entry->earlier) {
                retire_earlier(entry);
            }
            count_call(call, record_of(entry), entry);
            return CALL_EXPECTED;
        }
        if (!call->is_decisive) {
            tell_those_behind(NULL, entry);
            ring_drop_oldest(&record_of(entry)->expected);
        }
    }
    call_release(call);
    return call->has_mismatch && call->is_decisive ? CALL_FAILED : CALL_NEW;
}

/* For a call that no expectation is left for. */
static int try_defaults(cmock_call_t *call, const record_t *record)
{
    note_t *defaults = record_note(record, NOTE_DEFAULTS);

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

/* Has the call hold and check the next entry that could serve it, unless it is to be served unchecked. */
static int try_next(cmock_call_t *call, record_t *record)
{
    entry_t *front = record ? record_front(record) : NULL;
    note_t *turn;

    if (front && front->notes && (turn = note_find(front->notes, NOTE_TURN)) != NULL) {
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
    if (!front) {
        return try_defaults(call, record);
    }
    call->is_decisive = !front->notes || !record_can_move_on(record, front);
    call_hold(call, front);
    check_entry(call, front);
    return CALL_CHECKING;
}

#define is_checking(call) ((call)->treatment == CALL_CHECKING || (call)->treatment == CALL_CHECKING_DEFAULT)

/* Fails a call that is forbidden. Returns what record_find would afterwards. */
static record_t *meet_prohibitions(cmock_call_t *call)
{
    record_t *record = record_in_bucket(call->function);
    note_t *prohibitions = record_note(record, NOTE_PROHIBITIONS);

    if (prohibitions) {
        prohibitions->step(call, CMOCK_NO_PARAMETER, note_data(prohibitions));
        return record_find(call->function);
    }
    return unless_blank(record);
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

static void start_matching(cmock_call_t *call)
{
    record_t *record;

    if (IS_CALLING_OUT) {
        call->treatment = CALL_ACCEPTED;
        return;
    }
    if (call->function->module->flags & CMOCK_TRACED) {
        inform(call->function, TEST_PLACE, "CMock: mock %s called");
    }
    record = meet_prohibitions(call);
    if (call->treatment == CALL_NEW) {
        call->treatment = (unsigned char)try_next(call, record);
    }
}

/* Concludes the check of one entry, and if the call moves on from that, checks the next. */
static void continue_matching(cmock_call_t *call)
{
    call->treatment = (unsigned char)conclude_check(call);
    if (call->treatment == CALL_NEW) {
        call->treatment = (unsigned char)try_next(call, record_find(call->function));
    }
}

/* Stops at each entry that fits so far, so that the mock can run checks of its own. */
static int call_match(cmock_call_t *call)
{
    if (call->treatment == CALL_NEW) {
        start_matching(call);
    } else if (is_checking(call)) {
        continue_matching(call);
    }
    while (is_checking(call) && !is_still_matching(call)) {
        continue_matching(call);
    }
    return is_checking(call);
}
