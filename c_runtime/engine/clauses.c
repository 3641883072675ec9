/* ==== Clauses of MOCK_EXPECT, and the rules on combining them ==== */

enum { GIVEN_EXACT = 1, GIVEN_MINIMUM = 2, GIVEN_MAXIMUM = 4 };

#define ENDS_AT_ONCE "MOCK_END_TEST ends the test on the first call; "
#define ONE_ACTION "MOCK_RETURNS, MOCK_THROWS, MOCK_LEAVE and MOCK_END_TEST are mutually exclusive, and each may be given once."

static void refuse_with(const entry_t *entry, const char *format, long count)
{
    fail(function_of(entry), CMOCK_NO_PARAMETER, entry->line, format, count);
}

/* In terse builds, `cmock-host check` is the way to the reasons and the warnings. `format` may hold one %ld. */
#define REASON(format) SAY(format, "Its clauses are wrong.")
#define refuse(entry, format, count) refuse_with(entry, REASON(format), count)
#define warn(entry, format) inform(function_of(entry), (entry)->line, format)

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

static void set_count(int clause, long count)
{
    entry_t *entry = innermost_entry();
    counts_t *counts = entry ? entry_counts(entry) : NULL;

    if (entry && !counts) {
        /* In front, where every call finds it at once. */
        counts = (counts_t *)note_data(note_insert(&entry->notes, NOTE_COUNTS, CMOCK_NO_PARAMETER, sizeof *counts, entry->line));
    }
    if (!counts) {
        return;
    }
    if (count < 0) {
        refuse(entry, "An expectation cannot have the negative count %ld.", count);
    } else if (counts->given & (clause == GIVEN_EXACT ? ~0 : clause | GIVEN_EXACT)) {
        refuse(entry, "MOCK_CALLED and MOCK_CALLED_MIN or _MAX are mutually exclusive, and each may be given once.", 0);
    }
    counts->given = (unsigned char)(counts->given | clause);
    counts->minimum = clause == GIVEN_MAXIMUM ? counts->minimum : count;
    counts->maximum = clause != GIVEN_MINIMUM ? count : counts->given & GIVEN_MAXIMUM ? counts->maximum : NO_MAXIMUM;
}

void cmock_called(long count)
{
    set_count(GIVEN_EXACT, count);
}

void cmock_called_min(long count)
{
    set_count(GIVEN_MINIMUM, count);
}

void cmock_called_max(long count)
{
    set_count(GIVEN_MAXIMUM, count);
}

void cmock_returns(void)
{
    flag_once(ENTRY_RETURNS, ENTRY_RETURNS | ENTRY_ENDS_TEST, REASON(ONE_ACTION));
}

void cmock_ends_test(void)
{
    flag_once(ENTRY_ENDS_TEST, ENTRY_RETURNS | ENTRY_ENDS_TEST, REASON(ONE_ACTION));
}

#define ONE_ORDER "MOCK_ORDERED and MOCK_UNORDERED are mutually exclusive."

void cmock_ordered(void)
{
    flag_once(ENTRY_ORDERED, ENTRY_UNORDERED, REASON(ONE_ORDER));
}

void cmock_unordered(void)
{
    flag_once(ENTRY_UNORDERED, ENTRY_ORDERED, REASON(ONE_ORDER));
}

void cmock_positional(void)
{
    flag_once(ENTRY_POSITIONAL, ENTRY_POSITIONAL, REASON("Two MOCK_CHECK_ARGS are mutually exclusive."));
}

/* Any negative count is the same mistake, and none may look like DEPTH_EMPTY. */
static long as_depth(long count)
{
    return count < 0 ? -1 : count;
}

void cmock_compare_as(int parameter, int subject, long count)
{
    criterion_t *criterion = (criterion_t *)add_mode(parameter, check_mode, sizeof *criterion);

    if (criterion) {
        criterion->subject = (unsigned char)subject;
        criterion->count = as_depth(count);
    }
}

/* Turns the operand that was put last into a check. */
static criterion_t *add_criterion(int parameter, cmock_step_t step)
{
    entry_t *entry = innermost_entry();
    note_t *note = entry ? note_find(entry->notes, NOTE_OPERAND) : NULL;

    if (note) {
        entry->flags |= ENTRY_NAMED;
        note->kind = CMOCK_PHASE_CHECK;
        note->parameter = (unsigned char)(parameter + 1);
        note->step = step;
    }
    return (criterion_t *)note_data(note);
}

static void add_equality(int parameter, int subject, long count, cmock_step_t step)
{
    criterion_t *criterion = add_criterion(parameter, step);

    if (criterion) {
        const entry_t *entry = entry_at(open_entries);
        const cmock_function_t *function = function_of(entry);

        criterion->subject = (unsigned char)subject;
        criterion->count = as_depth(count);
        if (subject == CMOCK_TARGET && criterion->size != target_of(function->module, type_of(function, parameter))->size) {
            refuse(entry, "This argument can only be checked against a pointer of its own type.", 0);
        }
    }
}

void cmock_check_equal(int parameter, int subject, long count)
{
    add_equality(parameter, subject, count, check_equal);
}

void cmock_check_different(int parameter, int subject)
{
    add_equality(parameter, subject, 1, check_different);
}

void cmock_check_number(int parameter, int relation, int kind, cmock_floating_t floating)
{
    criterion_t *criterion = add_criterion(parameter, check_number);

    if (criterion) {
        const entry_t *entry = entry_at(open_entries);

        criterion->subject = is_pointer(type_of(function_of(entry), parameter)) ? CMOCK_TARGET : CMOCK_ITSELF;
        criterion->relation = (unsigned char)relation;
        criterion->kind = (unsigned char)kind;
        criterion->floating = floating;
        if (criterion->size > WIDEST_INTEGER || kind == CMOCK_NOTHING) {
            refuse(entry, "Only float, double, long double and integers of up to %ld bytes can be put in order.", WIDEST_INTEGER);
        }
    }
}

void cmock_check_that(int parameter, cmock_step_t relay, cmock_code_t predicate, const char *name)
{
    cmock_predicate_t data;

    data.cmock_code = predicate;
    data.cmock_name = name;
    flag_once(ENTRY_NAMED, 0, "");
    if (predicate) {
        cmock_attach(CMOCK_PHASE_CHECK, parameter, relay, &data, sizeof data);
    } else {
        cmock_attach_code(CMOCK_PHASE_CHECK, parameter, relay, NULL);
    }
}

void cmock_fills(int parameter, const volatile void *source, size_t size)
{
    fill_t fill;

    fill.source = source;
    fill.size = size;
    cmock_attach(CMOCK_PHASE_FILL, parameter, write_output, &fill, sizeof fill);
}

static void review_counts_for_ending(const entry_t *entry, const counts_t *counts)
{
    if (counts->given & GIVEN_MAXIMUM) {
        refuse(entry, ENDS_AT_ONCE "MOCK_CALLED_MAX(%ld) will never be checked.", counts->maximum);
    } else if (counts->minimum > 1) {
        refuse(entry, (counts->given & GIVEN_EXACT
                          ? ENDS_AT_ONCE "MOCK_CALLED(%ld) can never be satisfied - did you mean MOCK_CALLED(1)?"
                          : ENDS_AT_ONCE "MOCK_CALLED_MIN(%ld) can never be satisfied."), counts->minimum);
    } else if (!counts->minimum && counts->maximum) {
        warn(entry, "MOCK_END_TEST with MOCK_CALLED_MIN(0) means: if this function is called "
             "at all, the test will exit immediately. Verify this is intentional.");
    }
}

static void review(const entry_t *entry)
{
    const cmock_function_t *function = function_of(entry);
    const counts_t *counts = entry_counts(entry);
    const note_t *leaves = note_find(entry->notes, CMOCK_PHASE_LEAVE);
    int has_action = leaves || (entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST));
    int ends_test = (entry->flags & ENTRY_ENDS_TEST) ||
                    (!has_action && function->is_noreturn && (function->module->flags & CMOCK_AUTO_END));

    if (leaves && ((entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST)) || note_find(leaves->block.next, CMOCK_PHASE_LEAVE))) {
        refuse(entry, ONE_ACTION, 0);
    } else if (counts && counts->maximum != NO_MAXIMUM && counts->minimum > counts->maximum) {
        refuse(entry, "The minimum is above the maximum.", 0);
    } else if (counts && ends_test) {
        review_counts_for_ending(entry, counts);
    }
    if (function->is_noreturn && !ends_test && !leaves) {
        warn(entry, "%s is declared noreturn but no MOCK_END_TEST clause was specified - the mock will "
             "fail the test if it is called, as returning would violate the noreturn contract.");
    }
    if ((entry->flags & ENTRY_POSITIONAL) && (entry->flags & ENTRY_NAMED)) {
        warn(entry, "%s: do not mix MOCK_CHECK_ARGS with named checks. Both apply.");
    }
}

void cmock_queue_fluent(void)
{
    entry_t *entry = innermost_entry();

    if (entry) {
        entry->flags |= ENTRY_FLUENT;
        review(entry);
        cmock_queue();
    }
}

void cmock_never(const cmock_function_t *function, UNITY_LINE_TYPE line)
{
    record_t *record = record_use(record_reserve(function, (unsigned)line));

    if (record && !note_find(record->notes, NOTE_NEVER)) {
        note_t *note = note_insert(&record->notes, NOTE_NEVER, CMOCK_NO_PARAMETER, sizeof(unsigned), (unsigned)line);

        if (note) {
            *(unsigned *)note_data(note) = (unsigned)line;
        }
    }
}

void cmock_enforce_order(int is_enforced)
{
    order.mode = is_enforced ? ORDER_ENFORCED : ORDER_ANY;
}
