/* ==== Records: what a test has set up for one function ====
 *
 * They live in the pool and are found by the function's address, so a mock has no variables of its own. */

#define BUCKET_COUNT (POOL_GROWS || CMOCK_MEM_SIZE / 512 > 255 ? 256 : CMOCK_MEM_SIZE / 512 + 1)

#if MAX_FILES
typedef place_t history_t;
#else
typedef span_t history_t;
#endif

/* Both queues are rings, known by their newest entry. */
typedef struct {
    block_t block;
    link_t expected;
    link_t ignored; /* results for ignored calls; the function is ignored just while there is one */
    link_t notes;
    history_t history; /* one of the states below; RECORD_EXPECTING plus the place of the expectation that took the last call */
#if BUCKET_COUNT > 1
    link_t older;
#endif
#if CMOCK_THREADS
    unsigned changes; /* counts the entries that have left their place in a queue */
#endif
    const cmock_function_t *function;
} record_t;

#if CMOCK_THREADS
#define queue_changes(record) (record)->changes
#define count_queue_change(entry) (record_of(entry)->changes++)
#else
#define queue_changes(record) 0u
#define count_queue_change(entry) (void)0
#endif

enum {
    RECORD_BLANK,    /* as if there were none: it has only prohibitions, or its first expectation is being built */
    RECORD_SET_UP,
    RECORD_EXPECTING /* it has had an expectation, so its defaults no longer serve */
};

/* Where memory is plentiful, a record is followed by its entries' layout, so that this is worked out once in a test. */
#if FAVOURS_SPEED
typedef struct {
    size_t size, end;
} value_layout_t;

#define LAYOUT_SIZE(function) (((function)->parameter_count + 1u) * sizeof(value_layout_t))
#define layout_of(record) ((value_layout_t *)(void *)((record) + 1) + 1)
#define values_end(record, slot) layout_of(record)[slot].end
#define value_size(record, slot) layout_of(record)[slot].size

static void record_lay_out(record_t *record)
{
    const cmock_function_t *function = record->function;
    value_layout_t *layout = layout_of(record) + CMOCK_RESULT;
    size_t end = values_start(function);
    int slot;

    for (slot = CMOCK_RESULT; slot < function->parameter_count; slot++) {
        size_t size = type_of(function, slot)->size;

        layout->size = size;
        layout++->end = end = value_end(end, size);
    }
}
#else
#define LAYOUT_SIZE(function) 0
#define value_size(record, slot) type_of((record)->function, slot)->size
#define values_end(record, slot) entry_size((record)->function, slot)
#define record_lay_out(record) (void)0
#endif

typedef struct {
    cmock_code_t routine; /* first, as relays expect */
    long runs;
    int is_stub;
} callback_t;

static link_t buckets[BUCKET_COUNT];

/* All records are on one list too, the newest first. */
#if BUCKET_COUNT > 1
static link_t newest_record;
#define older_than(record) (record)->older
#else
#define newest_record buckets[0]
#define older_than(record) (record)->block.next
#endif

#define record_at(link) ((record_t *)pool_at(link))
#define record_of(entry) ((record_t *)block_at((entry)->record))

static const cmock_function_t *function_of(const entry_t *entry)
{
    return record_of(entry)->function;
}

#define bucket_of(function) (buckets + (size_t)((CMOCK_MEM_PTR_AS_INT)(function) / sizeof(void *) % BUCKET_COUNT))

static record_t *record_in_bucket(const cmock_function_t *function)
{
    link_t link = *bucket_of(function);

    while (link) {
        record_t *record = (record_t *)block_at(link);

        if (record->function == function) {
            return record;
        }
        link = record->block.next;
    }
    return NULL;
}

#define unless_blank(record) ((record) && (record)->history != RECORD_BLANK ? (record) : NULL)

static record_t *record_find(const cmock_function_t *function)
{
    record_t *record = record_in_bucket(function);

    return unless_blank(record);
}

static record_t *record_reserve(const cmock_function_t *function, place_t place)
{
    record_t *record = record_in_bucket(function);

    if (!record) {
        record = (record_t *)take_or_fail(sizeof *record + LAYOUT_SIZE(function), place);
        if (record) {
            record->function = function;
            record_lay_out(record);
            record->block.next = *bucket_of(function);
#if BUCKET_COUNT > 1
            record->older = newest_record;
            newest_record = link_to(record);
#endif
            *bucket_of(function) = link_to(record);
        }
    }
    return record;
}

/* Notes that something is being set up. `record` may be NULL. */
static record_t *record_use(record_t *record)
{
    if (record && record->history == RECORD_BLANK) {
        record->history = RECORD_SET_UP;
    }
    return record;
}

/* Notes the place of the expectation that has taken a call, for later messages. One that does not fit is left out. */
static void record_remember_call(record_t *record, const entry_t *entry)
{
    history_t history = (history_t)(RECORD_EXPECTING + entry->place);

    if (!CMOCK_TERSE) {
        record->history = history == RECORD_EXPECTING + (unsigned long)entry->place ? history : (history_t)RECORD_EXPECTING;
    }
}

/* Steps through all records, starting from NULL. */
static record_t *record_after(const record_t *record)
{
    return record_at(record ? older_than(record) : newest_record);
}

/* `link` is the one that leads to the record in the list of all. */
static void record_free(link_t *link, record_t *record)
{
#if BUCKET_COUNT > 1
    link_t *in_bucket = bucket_of(record->function);

    while (*in_bucket != *link) {
        in_bucket = &record_at(*in_bucket)->block.next;
    }
    *in_bucket = record->block.next;
#endif
    *link = older_than(record);
    pool_give(&record->block);
}

#define record_note(record, kind) ((record) && (record)->notes ? note_find((record)->notes, kind) : NULL)

static note_t *record_callback(const record_t *record)
{
    note_t *note = record_note(record, NOTE_CALLBACK);

    return note && ((callback_t *)note_data(note))->routine ? note : NULL;
}

static callback_t *record_stub(const record_t *record)
{
    callback_t *callback = (callback_t *)note_data(record_callback(record));

    return callback && callback->is_stub ? callback : NULL;
}

#define is_ignored(function, record) ((record) ? (record)->ignored != 0 : ((function)->module->flags & CMOCK_LENIENT) != 0)

static entry_t *ring_oldest(link_t ring)
{
    return ring ? known_entry(known_entry(ring)->block.next) : NULL;
}

/* Returns NULL after the newest. */
static entry_t *ring_after(link_t ring, const entry_t *entry)
{
    return entry == entry_at(ring) ? NULL : entry_at(entry->block.next);
}

static void ring_add(link_t *ring, entry_t *entry)
{
    entry_t *newest = *ring ? known_entry(*ring) : entry;

    entry->block.next = newest->block.next;
    newest->block.next = *ring = link_to(entry);
}

static void ring_drop_after(link_t *ring, entry_t *before)
{
    link_t link = before->block.next;
    entry_t *entry = known_entry(link);

    before->block.next = entry->block.next;
    if (*ring == link) {
        *ring = entry == before ? 0 : link_to(before);
    }
    count_queue_change(entry);
    if (entry->flags & ENTRY_ORDERED) {
        order_remove(entry);
    }
    entry_free(entry);
}

static void ring_drop_oldest(link_t *ring)
{
    ring_drop_after(ring, known_entry(*ring));
}

static void ring_drop_all(link_t *ring)
{
    while (*ring) {
        ring_drop_oldest(ring);
    }
}

/* The oldest expectation that can still take a call, or NULL. */
static entry_t *record_front(record_t *record)
{
    while (record->expected) {
        entry_t *oldest = known_entry(known_entry(record->expected)->block.next);

        if (!(oldest->flags & ENTRY_RETIRED)) {
            return oldest;
        }
        ring_drop_oldest(&record->expected);
    }
    return NULL;
}

/* Whether a call may move on from the front expectation: to another, or to being ignored or stubbed. */
static int record_can_move_on(record_t *record, entry_t *front)
{
    entry_t *next;

    if (!entry_has_minimum(front)) {
        return 0;
    }
    while ((next = ring_after(record->expected, front)) != NULL && (next->flags & ENTRY_RETIRED)) {
        ring_drop_after(&record->expected, front);
    }
    return next || record->ignored || record_stub(record);
}

/* The oldest expectation that lacks its minimum or is starved. Ignoring a function excuses its legacy ones. */
static entry_t *record_unmet(const record_t *record)
{
    entry_t *entry = ring_oldest(record->expected);

    while (entry && (entry_has_minimum(entry) ? !(entry->flags & ENTRY_STARVED) : record->ignored && !(entry->flags & ENTRY_FLUENT))) {
        entry = ring_after(record->expected, entry);
    }
    return entry;
}

/* The entry that _IgnoreArg and _ReturnThruPtr change, or NULL. `record` may be NULL. */
static entry_t *record_newest(const record_t *record)
{
    entry_t *entry = record ? entry_at(record->ignored) : NULL;

    if (record && (!entry || (entry->flags & ENTRY_SERVED))) {
        entry = entry_at(record->expected);
    }
    return entry && !(entry->flags & ENTRY_RETIRED) ? entry : NULL;
}

/* Makes an entry that is in no queue yet, with room for the values up to `last_slot`. */
static entry_t *entry_new(const cmock_function_t *function, int last_slot, place_t place)
{
    record_t *record = record_reserve(function, place);
    entry_t *entry = record ? (entry_t *)take_or_fail(values_end(record, last_slot), place) : NULL;

    if (entry) {
        entry->record = link_to(record);
        entry->place = place;
    }
    return entry;
}
