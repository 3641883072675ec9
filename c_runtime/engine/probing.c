/* ==== Probing: whether another expectation would have taken a call ==== */

/* PROBE_LOST: a check has reset the mock, so the entry and its neighbours are gone. */
enum { PROBE_DIFFERS, PROBE_MATCHES, PROBE_LOST };

/* Tells in silence whether an entry would take the call. */
static int probe(const cmock_call_t *call, entry_t *entry)
{
    cmock_call_t trial;
    int outcome;

    trial = *call;
    trial.is_decisive = trial.has_mismatch = 0;
    call_hold(&trial, entry);
    check_entry(&trial, entry);
    outcome = !call_entry(&trial) || (entry->flags & ENTRY_DROPPED) ? PROBE_LOST : trial.has_mismatch ? PROBE_DIFFERS : PROBE_MATCHES;
    call_release(&trial);
    return outcome;
}

/* The step of an expectation with no maximum, whose data is that entry. It marks those behind it that would have
 * matched the call, or without a call clears the marks. One that lacks its minimum fails anyway, so it ends the search. */
static void mark_starved(cmock_call_t *call, int parameter, void *greedy)
{
    entry_t *entry = (entry_t *)greedy;
    const record_t *record = record_at(entry->record);
    int outcome = PROBE_DIFFERS;

    (void)parameter;
    while (outcome != PROBE_LOST && (entry = ring_after(record->expected, entry)) != NULL && entry_has_minimum(entry)) {
        /* Only the mock's own code can tell whether a plugin's state lets it match. */
        if (!call) {
            entry_clear(entry, ENTRY_STARVED);
        } else if (!(entry->flags & (ENTRY_RETIRED | ENTRY_STARVED)) && !note_find(entry->notes, NOTE_STATE) &&
                   (outcome = probe(call, entry)) == PROBE_MATCHES) {
            entry->flags |= ENTRY_STARVED;
        }
    }
}
