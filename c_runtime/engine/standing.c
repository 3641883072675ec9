/* ==== Standing entries: defaults and prohibitions, which no call uses up ====
 *
 * Each kind is a ring in one note of the record. There, the newest comes first. */

static void add_standing(entry_t *entry, int kind, cmock_step_t step)
{
    record_t *record = record_at(entry->record);
    note_t *note = record_note(record, kind);

    if (!note) {
        note = note_insert(&record->notes, kind, CMOCK_NO_PARAMETER, sizeof(link_t), entry->place);
    }
    if (note) {
        link_t *ring = (link_t *)note_data(note);
        link_t last = *ring;

        note->step = step;
        entry_clear(entry, ENTRY_ORDERED);
        ring_add(ring, entry);
        *ring = last ? last : *ring;
    }
}

static entry_t *first_match(const cmock_call_t *call, const link_t *ring)
{
    entry_t *entry = ring_oldest(*ring);
    int outcome = PROBE_DIFFERS;

    while (entry && (outcome = probe(call, entry)) == PROBE_DIFFERS) {
        entry = ring_after(*ring, entry);
    }
    return outcome == PROBE_MATCHES ? entry : NULL;
}

/* The first parameter that an entry checks with a custom assertion, or CMOCK_NO_PARAMETER. An assertion cannot say in
 * silence whether two values are equal, and their bits might say otherwise than it would. */
static int asserted_parameter(entry_t *entry)
{
    const cmock_function_t *function = function_of(entry);
    int i;

    for (i = 0; i < function->parameter_count; i++) {
        unsigned flags = entry_argument_flags(entry)[i];

        if ((flags & ARGUMENT_ASSERTED) || (flags == ARGUMENT_GIVEN && type_of(function, i)->assertion)) {
            return i;
        }
    }
    return CMOCK_NO_PARAMETER;
}

/* Has the call hold the default that serves it, if one does. A lone one says what differs. */
static void choose_default(cmock_call_t *call, int parameter, void *payload)
{
    const link_t *ring = (const link_t *)payload;
    int is_alone = ring_oldest(*ring) == entry_at(*ring);
    entry_t *entry = is_alone ? entry_at(*ring) : first_match(call, ring);

    (void)parameter;
    call->is_decisive = 1;
    if (entry) {
        call_hold(call, entry);
    }
    if (is_alone) {
        check_entry(call, entry);
    }
}

static void add_default(entry_t *entry)
{
    const link_t *ring = (const link_t *)note_data(record_note(record_at(entry->record), NOTE_DEFAULTS));
    /* Of the earlier ones, only the first can have an assertion. */
    entry_t *suspect = ring && asserted_parameter(entry) < 0 ? entry_at(*ring) : entry;

    if (ring && asserted_parameter(suspect) >= 0) {
        fail(function_of(entry), asserted_parameter(suspect), suspect->place,
             LONG_REASON("A custom assertion cannot choose among defaults. Use MOCK_CHECK_ARG_THAT."));
    }
    add_standing(entry, NOTE_DEFAULTS, choose_default);
}

static void enforce_prohibitions(cmock_call_t *call, int parameter, void *ring)
{
    const entry_t *entry = first_match(call, (const link_t *)ring);

    (void)parameter;
    if (entry) {
        call->treatment = CALL_FAILED;
        fail_call(call, entry->place,
                  SAY((entry->flags & (ENTRY_POSITIONAL | ENTRY_NAMED) ? TOO_MANY_PHRASE " It should never be called with such arguments."
                                                                       : TOO_MANY_PHRASE " It should never be called."),
                      TOO_MANY_PHRASE), 0);
    }
}

/* Takes the innermost entry. It is the step of a count of 0, so that tests without one link none of this. */
static void add_prohibition(cmock_call_t *none, int parameter, void *nothing)
{
    entry_t *entry = close_entry();
    const cmock_function_t *function = function_of(entry);
    note_t *note;

    (void)none, (void)parameter, (void)nothing;
    if (asserted_parameter(entry) >= 0) {
        fail(function, asserted_parameter(entry), entry->place,
             LONG_REASON("A custom assertion cannot tell which calls to forbid. Use MOCK_CHECK_ARG_THAT."));
    }
    for (note = note_at(entry->notes); note; note = note_at(note->block.next)) {
        if (can_never_match(note)) {
            fail(function, note_parameter(note), entry->place, LONG_REASON(UNFIT_NUMBER));
        }
    }
    add_standing(entry, NOTE_PROHIBITIONS, enforce_prohibitions);
}

void cmock_may_prohibit(void)
{
    counts_t *counts = open_entries ? entry_counts(entry_at(open_entries)) : NULL;

    if (counts && !counts->maximum) {
        note_of(counts)->step = add_prohibition;
    }
}
