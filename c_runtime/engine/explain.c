/* ==== Explanations: calls that should not have come, and calls that did not ==== */

#define TOO_MANY_PHRASE "Called more times than expected."
#define TOO_FEW_PHRASE "Called fewer times than expected."

/* The ordered expectation whose turn it is, or else the unmet one that was written first. */
static entry_t *due_expectation(void)
{
    entry_t *first = NULL;
    record_t *record;

    if (order_due()) {
        return order_due();
    }
    for (record = record_after(NULL); record; record = record_after(record)) {
        entry_t *unmet = record_unmet(record);

        if (unmet && (!first || unmet->place < first->place)) {
            first = unmet;
        }
    }
    return first;
}

static void show_call(text_t *text, const cmock_call_t *call)
{
    int i;

    text_format(text, "%s(", call->function->names);
    for (i = 0; i < call->function->parameter_count; i++) {
        text_format(text, i ? ", %s=" : "%s=", name_of(call->function, i));
        show_argument(text, call, i);
    }
    text_char(text, ')');
}

/* `format` may hold one %P, for `earlier`. */
static void fail_call(const cmock_call_t *call, place_t place, const char *format, place_t earlier)
{
    const cmock_function_t *function = call->function;
    const entry_t *due;
    text_t text;

    if (CMOCK_TERSE) {
        fail(function, CMOCK_NO_PARAMETER, place, format, earlier);
        return;
    }
    due = due_expectation();
    failure_start(&text);
    failure_name(&text, function, CMOCK_NO_PARAMETER);
    text_format(&text, format, earlier);
    if (due) {
        text_format(&text, " Due was %s, expected %P.", function_of(due)->names, due->place);
    }
    text_add(&text, " The call was ");
    show_call(&text, call);
    text_char(&text, '.');
    report(text.chars, place);
}

static void fail_surplus_call(const cmock_call_t *call, const record_t *record)
{
    place_t last_place = !CMOCK_TERSE && record && record->history > RECORD_EXPECTING ? (place_t)(record->history - RECORD_EXPECTING) : 0;
    const char *format = last_place ? TOO_MANY_PHRASE " The call before met the expectation %P." : TOO_MANY_PHRASE;

    if (!CMOCK_TERSE && record_note(record, NOTE_DEFAULTS)) {
        format = record->history < RECORD_EXPECTING
                     ? "No default matches this call."
                     : TOO_MANY_PHRASE " Once a test has an expectation on a function, its defaults no longer serve.";
    }
    fail_call(call, CMOCK_FOR_UNITY || !last_place ? TEST_PLACE : last_place, format, last_place);
}

/* An expectation in front of `waiting` that has taken calls, has no maximum and can take more, or NULL. */
static const entry_t *greedy_expectation(const record_t *record, const entry_t *waiting)
{
    const entry_t *entry;

    for (entry = ring_oldest(record->expected); entry != waiting; entry = ring_after(record->expected, entry)) {
        const counts_t *counts = entry_counts(entry);

        if (counts && counts->maximum == NO_MAXIMUM && counts->seen && !(entry->flags & ENTRY_RETIRED)) {
            return entry;
        }
    }
    return NULL;
}

static void fail_unmet(const record_t *record, const entry_t *unmet)
{
    int is_fluent = unmet->flags & ENTRY_FLUENT;
    place_t place = is_fluent || !CMOCK_FOR_UNITY ? unmet->place : TEST_PLACE;
    const counts_t *counts;
    const entry_t *greedy;
    text_t text;

    if (CMOCK_TERSE) {
        fail(record->function, CMOCK_NO_PARAMETER, place, TOO_FEW_PHRASE);
        return;
    }
    counts = entry_counts(unmet);
    greedy = greedy_expectation(record, unmet);
    failure_start(&text);
    failure_name(&text, record->function, CMOCK_NO_PARAMETER);
    if (entry_has_minimum(unmet)) {
        text_add(&text, TOO_FEW_PHRASE);
    } else if (is_fluent || !CMOCK_FOR_UNITY) {
        text_format(&text, TOO_FEW_PHRASE " Calls wanted %s%ld, seen %ld.",
                    counts && counts->maximum != counts->minimum ? "at least " : "", counts ? counts->minimum : 1L,
                    counts ? counts->seen : 0L);
    } else {
        text_format(&text, TOO_FEW_PHRASE " The expectation %P is unmet.", unmet->place);
    }
    if (greedy) {
        text_format(&text, " It is starved by the expectation %P, which has no maximum. "
                    "Use MOCK_DEFAULT for what a test may overrule.", greedy->place);
    }
    report(text.chars, place);
}
