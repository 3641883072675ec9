/* ==== Any turn: neighbours in a queue that are matched by their arguments ====
 *
 * The one that matches is brought to the front, of its queue and of its neighbours in the order. From there a call
 * goes the usual way. A note holds each one's number, by which the front one is put back. */

static unsigned long *turn_of(const entry_t *entry)
{
    return entry ? (unsigned long *)note_data(note_find(entry->notes, NOTE_TURN)) : NULL;
}

/* Moves the entry that follows `from` to follow `to`. NULL stands for the place before the oldest. */
static void ring_move(link_t *ring, entry_t *from, entry_t *to)
{
    entry_t *before = from ? from : entry_at(*ring);
    entry_t *entry = entry_at(before->block.next);
    int becomes_newest = to == entry_at(*ring);

    if (from == to) {
        return;
    }
    count_queue_change(entry);
    before->block.next = entry->block.next;
    if (entry == entry_at(*ring)) {
        *ring = pool_link(before);
    }
    to = to ? to : entry_at(*ring);
    entry->block.next = to->block.next;
    to->block.next = pool_link(entry);
    if (becomes_newest) {
        *ring = pool_link(entry);
    }
}

static void put_front_back(record_t *record)
{
    entry_t *front = ring_oldest(record->expected);
    entry_t *place = NULL;
    entry_t *next = ring_after(record->expected, front);

    for (; turn_of(next) && *turn_of(next) < *turn_of(front); next = ring_after(record->expected, next)) {
        place = next;
    }
    ring_move(&record->expected, NULL, place);
}

/* The first of the neighbours that stand together with an ordered entry in the order. */
static entry_t *first_in_order(entry_t *entry)
{
    while (entry->earlier && entry_at(entry->earlier)->record == entry->record && turn_of(entry_at(entry->earlier))) {
        entry = entry_at(entry->earlier);
    }
    return entry;
}

static void lead_in_order(entry_t *entry)
{
    entry_t *first = first_in_order(entry);
    entry_t *later;

    if (first == entry) {
        return;
    }
    for (later = first; later && (later->flags & ENTRY_IN_TURN); later = entry_at(later->later)) {
        entry_clear(later, ENTRY_IN_TURN);
    }
    entry_at(entry->earlier)->later = entry->later;
    *(entry->later ? &entry_at(entry->later)->earlier : &order.last) = entry->earlier;
    entry->earlier = order.frontier = first->earlier;
    entry->later = pool_link(first);
    *(first->earlier ? &entry_at(first->earlier)->later : &order.first) = pool_link(entry);
    first->earlier = pool_link(entry);
    order_advance();
}

static int probe_in_any_turn(const cmock_call_t *call, entry_t *entry)
{
    cmock_call_t trial;

    if ((entry->flags & ENTRY_RETIRED) || ((entry->flags & ENTRY_ORDERED) && !order_allows(first_in_order(entry)))) {
        return PROBE_DIFFERS;
    }
    trial = *call;
    trial.treatment = CALL_PROBING_ANY_TURN;
    return probe(&trial, entry);
}

/* If none matches, the oldest that lacks its minimum comes to the front, to say what differs.
 * Returns 0 if a queue changed while a check ran, so that the search has to start again. */
static int search_neighbours(cmock_call_t *call, record_t *record)
{
    entry_t *before = NULL, *before_unmet = NULL, *unmet = NULL;
    entry_t *entry;
    int outcome = PROBE_DIFFERS;

    put_front_back(record);
    for (entry = ring_oldest(record->expected); turn_of(entry); entry = ring_after(record->expected, entry)) {
        unsigned changes = queue_changes(record);

        outcome = probe_in_any_turn(call, entry);
        if (changes != queue_changes(record)) {
            return 0;
        }
        if (outcome != PROBE_DIFFERS) {
            break;
        }
        if (!unmet && !entry_has_minimum(entry)) {
            unmet = entry;
            before_unmet = before;
        }
        before = entry;
    }
    if (outcome == PROBE_DIFFERS) {
        entry = unmet;
        before = before_unmet;
    }
    if (entry && outcome != PROBE_LOST) {
        ring_move(&record->expected, before, NULL);
        if ((entry->flags & ENTRY_ORDERED) && order_allows(first_in_order(entry))) {
            lead_in_order(entry);
        }
    }
    return 1;
}

static void bring_match_forward(cmock_call_t *call, int parameter, void *payload)
{
    record_t *record = (record_t *)payload;

    (void)parameter;
    while (record && turn_of(record_front(record)) && !search_neighbours(call, record)) {
        record = record_find(call->function);
    }
}

void cmock_any_turn(void)
{
    static unsigned long turns;

    LOCK();
    turns++;
    cmock_attach(NOTE_TURN, CMOCK_NO_PARAMETER, bring_match_forward, &turns, sizeof turns);
    UNLOCK();
}
