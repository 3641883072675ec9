/* ==== Clauses: counts, orders and actions, and what all clauses share ==== */

enum { GIVEN_MINIMUM = 1, GIVEN_MAXIMUM = 2, GIVEN_EXACT = 7 };

/* `cmock-host check` has the same words. */
#define TWO_OF(group) "Two clauses give the " group ", and they are mutually exclusive."

static void refuse_with(const entry_t *entry, const char *format, long count)
{
    fail(function_of(entry), CMOCK_NO_PARAMETER, entry->place, format, count);
}

/* In terse builds, `cmock-host check` is the way to the reasons and the warnings. `format` may hold one %ld. */
#define WRONG_CLAUSES "Its clauses are wrong."
#define REASON(format) SAY(format, WRONG_CLAUSES)
#define LONG_REASON(format) ADVISE(format, WRONG_CLAUSES)
#define refuse(entry, format, count) refuse_with(entry, REASON(format), count)
#define warn(entry, format) inform(function_of(entry), (entry)->place, format)

/* Sets a flag of the innermost expectation, unless it already has one of `excluded`. */
static void flag_once(unsigned flag, unsigned excluded, const char *complaint)
{
    entry_t *entry = innermost_entry();

    if (entry && (entry->flags & excluded)) {
        refuse_with(entry, complaint, 0);
    } else if (entry) {
        entry->flags = (unsigned short)(entry->flags | flag);
    }
}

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

void cmock_returns(void)
{
    flag_once(ENTRY_RETURNS, ENTRY_RETURNS | ENTRY_ENDS_TEST, REASON(TWO_OF("action")));
}

void cmock_ends_test(void)
{
    flag_once(ENTRY_ENDS_TEST, ENTRY_RETURNS | ENTRY_ENDS_TEST, REASON(TWO_OF("action")));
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
