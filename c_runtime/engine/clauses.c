/* ==== Clauses: counts, orders and actions, and what all clauses share ==== */

enum { GIVEN_MINIMUM = 1, GIVEN_MAXIMUM = 2, GIVEN_EXACT = 7 };

static void refuse_with(const entry_t *entry, const char *format, long count)
{
    fail(function_of(entry), CMOCK_NO_PARAMETER, entry->place, format, count);
}

/* `format` may hold one %ld. */
#define refuse(entry, format, count) refuse_with(entry, REASON(format), count)
#define warn(entry, format) inform(function_of(entry), (entry)->place, format)

static counts_t *reserve_counts(entry_t *entry)
{
    counts_t *counts = entry_counts(entry);

    if (!counts) {
        /* In front, where every call finds it at once. */
        counts = (counts_t *)note_data(note_insert(&entry->notes, NOTE_COUNTS, CMOCK_NO_PARAMETER, sizeof *counts, entry->place));
    }
    return counts;
}

static counts_t *set_count(int clause, long count)
{
    entry_t *entry = innermost_entry();
    counts_t *counts = entry ? reserve_counts(entry) : NULL;

    if (!counts) {
        return NULL;
    }
    if (count < 0) {
        refuse(entry, "An expectation cannot have the negative count %ld.", count);
        count = 1;
    } else if (counts->given & clause) {
        refuse(entry, (counts->given & clause & GIVEN_MINIMUM ? TWO_OF("minimum") : TWO_OF("maximum")), 0);
    }
    counts->given = (unsigned char)(counts->given | clause);
    counts->minimum = clause == GIVEN_MAXIMUM ? counts->minimum : count;
    counts->maximum = clause != GIVEN_MINIMUM ? count : counts->given & GIVEN_MAXIMUM ? counts->maximum : NO_MAXIMUM;
    return counts;
}

void cmock_called(long count)
{
    set_count(GIVEN_EXACT, count);
}

void cmock_called_min(long count)
{
    counts_t *counts = set_count(GIVEN_MINIMUM, count);

    if (counts && counts->maximum == NO_MAXIMUM) {
        note_of(counts)->step = mark_starved;
    }
}

void cmock_called_max(long count)
{
    set_count(GIVEN_MAXIMUM, count);
}

void cmock_ends_test(void)
{
    set_action(ENTRY_ENDS_TEST);
}

void cmock_ordered(void)
{
    flag_once(ENTRY_ORDERED, ENTRY_UNORDERED, REASON(TWO_OF("order")));
}

void cmock_unordered(void)
{
    flag_once(ENTRY_UNORDERED, ENTRY_ORDERED, REASON(TWO_OF("order")));
}

void cmock_positional(void)
{
    flag_once(ENTRY_POSITIONAL, ENTRY_POSITIONAL, REASON(TWO_OF("arguments")));
}

void cmock_open_positional(const cmock_function_t *function, const char *file, CMOCK_LINE_TYPE line)
{
    cmock_open_at(function, file, line);
    cmock_positional();
}

void cmock_reads_late(void)
{
    flag_once(ENTRY_READS_LATE, 0, "");
}

/* Adds a note with a `how` to the innermost entry, and returns its data. */
static void *add_clause(int kind, int parameter, unsigned how, cmock_step_t step, size_t size)
{
    void *payload = add_step(kind, parameter, step, size);

    if (payload) {
        note_of(payload)->how = (unsigned short)how;
    }
    return payload;
}

/* Makes a step of the operand that was put last, and returns that operand. */
static void *use_operand(int phase, int parameter, unsigned how, cmock_step_t step)
{
    entry_t *entry = innermost_entry();
    note_t *note = entry ? note_find(entry->notes, NOTE_OPERAND) : NULL;

    if (note) {
        note->kind = (unsigned char)phase;
        note->parameter = (unsigned char)(parameter + 1);
        note->how = (unsigned short)how;
        note->step = step;
    }
    return note_data(note);
}

/* The note that the newest clause has added, or NULL. */
static note_t *last_note(void)
{
    note_t *note = open_entries ? note_at(entry_at(open_entries)->notes) : NULL;

    while (note && note->block.next) {
        note = note_at(note->block.next);
    }
    return note;
}
