/* ==== Entries: one expectation, default or prohibition, or one result for ignored calls ==== */

enum {
    ENTRY_FLUENT = 1,
    ENTRY_ORDERED = 2,     /* it is, or is to be, on the order list */
    ENTRY_UNORDERED = 4,
    ENTRY_IN_TURN = 8,     /* every ordered one before it has its minimum */
    ENTRY_RETIRED = 16,    /* a later ordered one has fired; it goes when its queue comes to it */
    ENTRY_HELD = 32,       /* a call is using it, and frees it if it is dropped meanwhile */
    ENTRY_DROPPED = 64,
    ENTRY_SERVED = 128,    /* it stays only as the standing result */
    ENTRY_LASTING = 256,   /* outputs added later inherit its result even then */
    ENTRY_RETURNS = 512,   /* its result overrules a callback's */
    ENTRY_ENDS_TEST = 1024,
    ENTRY_POSITIONAL = 2048,
    ENTRY_NAMED = 4096,
    ENTRY_READS_LATE = 8192,
    ENTRY_STARVED = 16384  /* it waits behind one with no maximum, which took a call that it would have matched */
};

/* What is known of each parameter. */
enum {
    ARGUMENT_GIVEN = 1,
    ARGUMENT_WAIVED = 2,
    ARGUMENT_HAS_MODE = 4, /* a note takes the place of the configured comparison */
    ARGUMENT_ASSERTED = 8  /* a note's check is up to the user's own assertion */
};

#define is_compared_as_configured(flags) (((flags) & ~(unsigned)ARGUMENT_ASSERTED) == ARGUMENT_GIVEN)

/* Its values follow, as layout.c says. */
typedef struct {
    block_t block;
    link_t notes;
    link_t earlier, later;
    link_t record;
    place_t place;
#if CMOCK_THREADS
    unsigned short holders; /* how many calls are using it */
#endif
    unsigned short flags;
} entry_t;

/* Kinds of note, besides the phases. */
enum {
    NOTE_OUTPUT = CMOCK_PHASE_LEAVE + 1, /* a fill that comes last of all */
    NOTE_COUNTS,
    NOTE_OPERAND,
    NOTE_DRAFT, /* its step runs once all clauses are known, and may add notes after it */
    NOTE_COPY,
    NOTE_TURN,  /* its step brings the neighbour that matches a call to the front */
    NOTE_STATE,
    /* A record's. */
    NOTE_CALLBACK,
    NOTE_DEFAULTS,
    NOTE_PROHIBITIONS
};

/* Whatever most entries do without. Its data follows. */
typedef struct {
    block_t block;
    unsigned char kind;
    unsigned char parameter; /* counted from 1 */
    unsigned short how;      /* its step's to use */
    cmock_step_t step;
} note_t;

/* The `how` of a step that is not the engine's, and so may block or jump. */
#define FOREIGN_STEP 0xFFFFu

/* Without this note, an expectation is for exactly one call. */
typedef struct {
    long minimum, maximum, seen;
    unsigned char given; /* which clauses set them */
} counts_t;

#define NO_MAXIMUM (-1L)

#define entry_at(link) ((entry_t *)pool_at(link))
#define known_entry(link) ((entry_t *)block_at(link))
#define note_at(link) ((note_t *)pool_at(link))

#define NOTE_HEADER ROUND_UP(sizeof(note_t), POOL_UNIT)
#define note_of(payload) ((note_t *)(void *)((unsigned char *)(payload) - NOTE_HEADER))
#define note_parameter(note) ((note)->parameter - 1)

static void *note_data(note_t *note)
{
    return note ? bytes_after(note, NOTE_HEADER) : NULL;
}

/* The first note of a kind, in the list that starts at `link`. */
static note_t *note_find(link_t link, int kind)
{
    note_t *note = note_at(link);

    while (note && note->kind != kind) {
        note = note_at(note->block.next);
    }
    return note;
}

/* Makes a note of a new block, in front of `*place`. The block may be NULL. */
static note_t *note_link(link_t *place, void *block, int kind, int parameter)
{
    note_t *note = (note_t *)block;

    if (note) {
        note->kind = (unsigned char)kind;
        note->parameter = (unsigned char)(parameter + 1);
        note->block.next = *place;
        *place = pool_link(note);
    }
    return note;
}

/* Puts a note with `size` zeroed bytes of data in front of `*link`. */
static note_t *note_insert(link_t *link, int kind, int parameter, size_t size, place_t place)
{
    note_t *note;

    LOCK();
    note = note_link(link, take_or_fail(NOTE_HEADER + size, place), kind, parameter);
    UNLOCK();
    return note;
}

static note_t *note_append(entry_t *entry, int kind, int parameter, size_t size)
{
    link_t *place = &entry->notes;

    while (*place) {
        place = &note_at(*place)->block.next;
    }
    return note_insert(place, kind, parameter, size, entry->place);
}

static void notes_free(link_t *list)
{
    while (*list) {
        note_t *note = note_at(*list);

        *list = note->block.next;
        pool_give(&note->block);
    }
}

static counts_t *entry_counts(const entry_t *entry)
{
    return (counts_t *)note_data(note_find(entry->notes, NOTE_COUNTS));
}

/* A plain expectation leaves its queue with its one call, so it never has its minimum. */
static int entry_has_minimum(const entry_t *entry)
{
    const counts_t *counts = entry_counts(entry);

    return counts && counts->seen >= counts->minimum;
}

#define entry_clear(entry, unwanted) ((entry)->flags = (unsigned short)((entry)->flags & ~(unsigned)(unwanted)))

static void entry_free(entry_t *entry)
{
    if (entry->flags & ENTRY_HELD) {
        entry->flags |= ENTRY_DROPPED;
    } else {
        if (entry->notes) {
            notes_free(&entry->notes);
        }
        pool_give(&entry->block);
    }
}
