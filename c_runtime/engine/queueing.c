/* ==== Queueing: what happens once all clauses are known, and the rules on combining them ==== */

#define ENDS_AT_ONCE "MOCK_END_TEST ends the test on the first call; "

/* A draft may look at the others, so none goes before all have run. */
static void settle_drafts(entry_t *entry)
{
    link_t *place = &entry->notes;
    note_t *note;

    for (note = note_find(*place, NOTE_DRAFT); note; note = note_find(note->block.next, NOTE_DRAFT)) {
        note->step(NULL, note_parameter(note), note_data(note));
    }
    while ((note = note_at(*place)) != NULL) {
        if (note->kind == NOTE_DRAFT) {
            *place = note->block.next;
            pool_give(&note->block);
        } else {
            place = &note->block.next;
        }
    }
}

/* The innermost entry, now that it is complete. */
static entry_t *finish_clauses(void)
{
    entry_t *entry = innermost_entry();

    if (entry) {
        entry->flags |= ENTRY_FLUENT;
        settle_drafts(entry);
        if ((entry->flags & ENTRY_POSITIONAL) && (entry->flags & ENTRY_NAMED)) {
            warn(entry, "%s: do not mix MOCK_CHECK_ARGS with named checks. Both apply.");
        }
    }
    return entry;
}

/* Says whether a call that the entry serves ends the test. */
static int review_actions(const entry_t *entry, int takes_calls)
{
    const cmock_function_t *function = function_of(entry);
    const note_t *leaves = note_find(entry->notes, CMOCK_PHASE_LEAVE);
    int has_action = leaves || (entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST));
    int cannot_return = takes_calls && function->is_noreturn;
    int ends_test = (entry->flags & ENTRY_ENDS_TEST) || (cannot_return && !has_action && (function->module->flags & CMOCK_AUTO_END));

    if (leaves && ((entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST)) || note_find(leaves->block.next, CMOCK_PHASE_LEAVE))) {
        refuse(entry, TWO_OF("action"), 0);
    }
    if (cannot_return && !ends_test && !leaves) {
        warn(entry, "%s is declared noreturn but no MOCK_END_TEST clause was specified - the mock will "
             "fail the test if it is called, as returning would violate the noreturn contract.");
    }
    return ends_test;
}

static void review_counts_for_ending(const entry_t *entry, const counts_t *counts)
{
    if ((counts->given & GIVEN_MAXIMUM) && counts->given != GIVEN_EXACT) {
        refuse(entry, ENDS_AT_ONCE "MOCK_CALLED_MAX(%ld) will never be checked.", counts->maximum);
    } else if (counts->minimum > 1) {
        refuse(entry, (counts->given == GIVEN_EXACT
                          ? ENDS_AT_ONCE "MOCK_CALLED(%ld) can never be satisfied - did you mean MOCK_CALLED(1)?"
                          : ENDS_AT_ONCE "MOCK_CALLED_MIN(%ld) can never be satisfied."), counts->minimum);
    } else if (!counts->minimum && counts->maximum) {
        warn(entry, "MOCK_END_TEST with MOCK_CALLED_MIN(0) means: if this function is called "
             "at all, the test will exit immediately. Verify this is intentional.");
    }
}

/* Ignoring and stubbing would serve calls before the new entry could. */
static void end_ignoring_and_stubbing(record_t *record)
{
    callback_t *stub = record_stub(record);

    if (stub) {
        stub->routine = NULL;
    }
    ring_drop_all(&record->ignored);
}

void cmock_queue_fluent(void)
{
    entry_t *entry;
    counts_t *counts;
    int takes_calls;
    int ends_test;

    LOCK();
    entry = finish_clauses();
    counts = entry ? entry_counts(entry) : NULL;
    takes_calls = !counts || counts->maximum;
    ends_test = entry && review_actions(entry, takes_calls);
    if (counts && counts->maximum != NO_MAXIMUM && counts->minimum > counts->maximum) {
        refuse(entry, "The minimum is above the maximum.", 0);
    } else if (counts && ends_test) {
        review_counts_for_ending(entry, counts);
    }
    if (!takes_calls) {
        note_of(counts)->step(NULL, CMOCK_NO_PARAMETER, NULL);
    } else if (entry) {
        end_ignoring_and_stubbing(record_at(entry->record));
        cmock_queue();
    }
    UNLOCK();
}

static int has_count_or_order(const entry_t *entry)
{
    const counts_t *counts = entry_counts(entry);

    return (counts && counts->given) || (entry->flags & (ENTRY_ORDERED | ENTRY_UNORDERED)) || note_find(entry->notes, NOTE_TURN);
}

void cmock_queue_default(void)
{
    entry_t *entry;

    LOCK();
    entry = finish_clauses();
    if (!entry) {
        UNLOCK();
        return;
    }
    if (has_count_or_order(entry)) {
        refuse(entry, "MOCK_DEFAULT takes no count and no order. Use MOCK_EXPECT for those.", 0);
    }
    if (review_actions(entry, 1)) {
        warn(entry, "This default ends the test, so any call of the function skips the rest of it. Verify this is intentional.");
    }
    /* It counts its calls for callbacks. */
    if (reserve_counts(entry)) {
        end_ignoring_and_stubbing(record_use(record_at(entry->record)));
        add_default(close_entry());
    }
    UNLOCK();
}

void cmock_queue_never(void)
{
    entry_t *entry;
    int phase, has_more_than_checks;

    LOCK();
    entry = finish_clauses();
    if (!entry) {
        UNLOCK();
        return;
    }
    has_more_than_checks = has_count_or_order(entry) || (entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST));
    for (phase = CMOCK_PHASE_OBSERVE; phase <= CMOCK_PHASE_LEAVE; phase++) {
        has_more_than_checks = has_more_than_checks || note_find(entry->notes, phase);
    }
    if (has_more_than_checks) {
        refuse(entry, "MOCK_NEVER takes only checks.", 0);
    }
    add_prohibition(NULL, CMOCK_NO_PARAMETER, NULL);
    UNLOCK();
}
