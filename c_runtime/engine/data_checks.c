/* ==== Data checks: what a pointer argument points to ==== */

/* Its copy follows, if it has one. */
typedef struct {
    void *given;
    long count;
} data_check_t;

/* In a settled check's `how`, the subject is the way of comparing, and CMOCK_WRITABLE accepts the very same address. */
#define DATA_IS_COPIED CMOCK_WITH_COUNT
/* The clause gave a count, so it reads what a test may have mapped at a chip's addresses. */
#define DATA_HAS_COUNT CMOCK_VOLATILE

/* What a mismatch says, beyond the values. */
static const char *data_phrase(const cmock_call_t *call, int parameter, const data_check_t *check, unsigned how)
{
    const cmock_type_t *type = type_of(call->function, parameter);

    if (how & CMOCK_OPEN_ENDED) {
        return MISMATCH_PHRASE " It ends in a flexible array, so only addresses are compared. Use MOCK_CHECK_MEM.";
    }
    if (pointer_at(call->cmock_arguments[parameter]) == check->given && (how & DATA_IS_COPIED)) {
        return MISMATCH_PHRASE " The address is the same, but the data changed after set-up. MOCK_CHECK_PTR checks only the address.";
    }
    if ((how & CMOCK_SUBJECT) == DATA_WHOLE_ARRAY) {
        return MISMATCH_PHRASE " All of the array was compared. MOCK_CHECK_ARRAY compares less.";
    }
    if ((how & CMOCK_SUBJECT) == DATA_ADDRESS && type->kind == CMOCK_BUFFER && check->given && !(how & CMOCK_WRITABLE)) {
        return MISMATCH_PHRASE " Nothing gives the data a size, so only addresses are compared. Use MOCK_CHECK_MEM.";
    }
    return MISMATCH_PHRASE;
}

#define is_unreadable(actual, how) (is_made_up(actual) || (!((how) & DATA_HAS_COUNT) && is_below_program(actual)))
#define expected_data(check, how) ((how) & DATA_IS_COPIED ? copy_after(check) : (check)->given)

static void compare_data(cmock_call_t *call, int parameter, data_check_t *check, unsigned how, long count)
{
    void *actual = pointer_at(call->cmock_arguments[parameter]);
    void *expected = expected_data(check, how);

    if (actual == check->given && (how & CMOCK_WRITABLE)) {
        return;
    }
    if (GIVES_ADVICE) {
        call->phrase = data_phrase(call, parameter, check, how);
    }
    if ((how & CMOCK_SUBJECT) == DATA_ADDRESS || is_unreadable(actual, how)) {
        compare_addresses(call, parameter, &check->given);
    } else if ((how & CMOCK_SUBJECT) == DATA_TEXT) {
        cmock_match_text(call, parameter, (const char *)expected, (const char *)actual);
    } else {
        compare_elements(call, parameter, data_element(call->function, parameter, how), &expected, count,
                         how & CMOCK_BY_POSITION ? CMOCK_CLOSELY : CMOCK_EQ);
    }
    if (GIVES_ADVICE) {
        call->phrase = MISMATCH_PHRASE;
    }
}

static void check_data(cmock_call_t *call, int parameter, void *payload)
{
    compare_data(call, parameter, (data_check_t *)payload, note_of(payload)->how, ((data_check_t *)payload)->count);
}

/* The fewest elements that a call must have. A string needs no terminator there. */
static long least_count(data_check_t *check, unsigned how)
{
    const char *text = (const char *)expected_data(check, how);
    size_t size = (size_t)check->count;

    if ((how & CMOCK_SUBJECT) == DATA_TEXT) {
        return (long)text_size(text, NO_LIMIT) - 1;
    }
    return (how & (CMOCK_GIVEN_TEXT | CMOCK_CHARACTERS)) == CMOCK_GIVEN_TEXT && is_one_string(text, size) ? (long)text_size(text, size) - 1
                                                                                                          : check->count;
}

/* For an expectation that wants no size: the call's own says how much may be read, and how much there is to compare. */
static void check_within_call(cmock_call_t *call, int parameter, void *payload)
{
    data_check_t *check = (data_check_t *)payload;
    unsigned how = note_of(payload)->how, way = how & CMOCK_SUBJECT;
    const void *actual = pointer_at(call->cmock_arguments[parameter]);
    long size = size_of_call(call, parameter), least;

    if (size < 0 || !actual || !check->given || is_unreadable(actual, how) ||
        (actual == check->given && ((how & CMOCK_WRITABLE) || way == DATA_FIRST_OF_MORE))) {
        check_data(call, parameter, payload);
        return;
    }
    least = least_count(check, how);
    if (size < least) {
        mismatch(call, parameter, SAY(" Expected more data than the size of the call says it has", ""));
    } else if (way == DATA_TEXT ? size == least : size < check->count) {
        compare_data(call, parameter, check, (how & ~(unsigned)CMOCK_SUBJECT) | DATA_ELEMENTS, size ? size : DEPTH_EMPTY);
    } else {
        check_data(call, parameter, payload);
    }
    if (way == DATA_FIRST_OF_MORE && size > check->count && is_still_matching(call)) {
        cmock_fail(call, parameter, ADVISE("The call has more data, but a pointer stands for one element. Use MOCK_CHECK_ARRAY "
                                           "to compare more, or a plain value if one is meant.", "Use MOCK_CHECK_ARRAY."));
    }
}

static void check_other_data(cmock_call_t *call, int parameter, void *payload)
{
    static const cmock_type_t string = {sizeof(char *), CMOCK_TEXT, 0, NULL, NULL, NULL};
    static const cmock_type_t address = {sizeof(void *), CMOCK_ADDRESS, 0, NULL, NULL, NULL};
    data_check_t *check = (data_check_t *)payload;
    unsigned how = note_of(payload)->how, way = how & CMOCK_SUBJECT;
    void *argument = call->cmock_arguments[parameter];
    cmock_call_t trial;

    trial = *call;
    if (way != DATA_ADDRESS && !pointer_at(argument)) {
        target_or_mismatch(call, parameter);
        return;
    }
    trial.is_decisive = 0;
    (how & CMOCK_COUNTED ? check_within_call : check_data)(&trial, parameter, payload);
    if (trial.has_mismatch) {
        return;
    }
    if (way == DATA_ADDRESS || way == DATA_TEXT) {
        mismatch_showing(call, parameter, CMOCK_NE, way == DATA_TEXT ? &string : &address, argument, argument);
    } else if (check->count == 1) {
        mismatch_showing(call, parameter, CMOCK_NE, data_element(call->function, parameter, how), pointer_at(argument), pointer_at(argument));
    } else {
        mismatch(call, parameter, " Expected other data");
    }
}

/* The draft that MOCK_CHECK_ARGS made for a parameter, or NULL. */
static data_draft_t *positional_draft(const entry_t *entry, int parameter)
{
    note_t *note = note_find(entry->notes, NOTE_DRAFT);

    while (note && (note_parameter(note) != parameter || (note->how & (CMOCK_BY_POSITION | CMOCK_WITH_COUNT)) != CMOCK_BY_POSITION)) {
        note = note_find(note->block.next, NOTE_DRAFT);
    }
    return (data_draft_t *)note_data(note);
}

/* Adds the check that a draft stands for, right after it. */
static void add_data_check(int parameter, data_draft_t *draft, unsigned how, unsigned way)
{
    entry_t *entry = entry_at(open_entries);
    int has_contents = way != DATA_ADDRESS && !is_made_up(draft->given);
    const cmock_type_t *element = data_element(function_of(entry), parameter, how | way);
    size_t size = has_contents && draft->count > 0 && can_be_copied(draft->given) ? bytes_of((size_t)draft->count, element->size) : 0;
    data_check_t *check = (data_check_t *)add_with_copy(draft, CMOCK_PHASE_CHECK, check_data, sizeof *check, draft->given, size);

    if (!check) {
        return;
    }
    check->given = draft->given;
    check->count = draft->count;
    note_of(check)->how = (unsigned short)((how & ~(unsigned)CMOCK_COUNTED) | (has_contents ? way : (unsigned)DATA_ADDRESS) | (size ? DATA_IS_COPIED : 0));
    if (has_contents && draft->given && element->assertion) {
        entry_argument_flags(entry)[parameter] |= ARGUMENT_ASSERTED;
    }
}

/* The check that a settled draft has added, or NULL. */
static data_check_t *check_after(void *draft)
{
    note_t *note = note_at(note_of(draft)->block.next);

    return note && note->step == check_data ? (data_check_t *)note_data(note) : NULL;
}

/* Copies the strings that a check's elements point to. A writable `char **` may be an output, which has none yet. */
static void keep_strings(int parameter, data_check_t *check)
{
    unsigned how = check ? note_of(check)->how : 0;
    const cmock_type_t *element = data_element(function_of(entry_at(open_entries)), parameter, how);
    long i;

    for (i = 0; (how & DATA_IS_COPIED) && !(how & CMOCK_WRITABLE) && is_text(element) && i < check->count; i++) {
        keep_now(check, bytes_after(copy_after(check), (size_t)i * element->size), NO_LIMIT);
    }
}

/* Says whether it has added a check. A positional value may be compared as another clause or the configuration says. */
static int settle_by_rule(int parameter, data_draft_t *draft, counting_t *count)
{
    entry_t *entry = entry_at(open_entries);
    unsigned how = note_of(draft)->how;
    int is_never_read = (how & (CMOCK_VOLATILE | CMOCK_OPEN_ENDED)) || is_below_program(draft->given);

    if (how & CMOCK_BY_POSITION) {
        const cmock_type_t *type = type_of(function_of(entry), parameter);
        unsigned char *flags = entry_argument_flags(entry) + parameter;

        if ((*flags & ARGUMENT_HAS_MODE) || type->assertion || type->kind <= CMOCK_ADDRESS) {
            return 0;
        }
        *flags |= ARGUMENT_HAS_MODE;
    } else {
        entry->flags |= ENTRY_NAMED;
    }
    add_data_check(parameter, draft, how, is_never_read ? (unsigned)DATA_ADDRESS : count(parameter, draft, how));
    return 1;
}

static void settle_plain_data(cmock_call_t *none, int parameter, void *draft)
{
    (void)none;
    settle_by_rule(parameter, (data_draft_t *)draft, count_without_size);
}

/* Returns the check that it has added, or NULL. */
static data_check_t *settle_any_data(int parameter, void *draft)
{
    counting_t *count = note_of(draft)->how & CMOCK_CHARACTERS ? count_characters : count_elements;
    data_check_t *check = settle_by_rule(parameter, (data_draft_t *)draft, count) ? check_after(draft) : NULL;

    keep_strings(parameter, check);
    return check;
}

static void settle_data(cmock_call_t *none, int parameter, void *draft)
{
    data_check_t *check = settle_any_data(parameter, draft);

    (void)none;
    if (check && (note_of(check)->how & CMOCK_COUNTED)) {
        note_of(check)->step = check_within_call;
    }
}

void cmock_check_data(int parameter, unsigned how, size_t bound, size_t room, const volatile void *given)
{
    add_data_draft(settle_data, parameter, how, bound, room, 0, given, 0);
}

void cmock_check_plain_data(int parameter, unsigned how, size_t bound, size_t room, const volatile void *given)
{
    add_data_draft(settle_plain_data, parameter, how, bound, room, 0, given, 0);
}

void cmock_describe_data(int parameter, size_t object_size, int is_text)
{
    note_t *note = open_entries ? note_find(entry_at(open_entries)->notes, NOTE_DRAFT) : NULL;
    note_t *last = NULL;

    for (; note; note = note_find(note->block.next, NOTE_DRAFT)) {
        last = note_parameter(note) == parameter ? note : last;
    }
    if (last) {
        ((data_draft_t *)note_data(last))->count = (long)object_size;
        last->how = (unsigned short)(last->how | (is_text ? CMOCK_GIVEN_TEXT : 0));
    }
}

static void settle_as_other(cmock_call_t *none, int parameter, void *draft)
{
    data_check_t *check = settle_any_data(parameter, draft);

    (void)none;
    if (check) {
        note_of(check)->step = check_other_data;
    }
    if ((entry_argument_flags(entry_at(open_entries))[parameter] & ARGUMENT_ASSERTED) && ((data_draft_t *)draft)->given) {
        refuse_data(parameter, "A custom assertion cannot tell that values differ. Use MOCK_CHECK_ARG_THAT.");
    }
}

void cmock_data_differs(void)
{
    note_t *note = last_note();

    if (note && (note->step == settle_data || note->step == settle_plain_data)) {
        note->step = settle_as_other;
    }
}

static void settle_as_told(cmock_call_t *none, int parameter, void *payload)
{
    data_draft_t *draft = (data_draft_t *)payload;
    entry_t *entry = entry_at(open_entries);
    unsigned how = note_of(draft)->how;
    const data_draft_t *positional = how & CMOCK_BY_POSITION ? positional_draft(entry, parameter) : NULL;

    (void)none;
    if (how & CMOCK_BY_POSITION) {
        draft->given = pointer_at(entry_value(entry, function_of(entry), parameter));
    }
    if (positional) {
        draft->room = positional->room;
        draft->unit = positional->unit;
    }
    count_as_told(parameter, draft, how);
    add_data_check(parameter, draft, (how & (CMOCK_BY_POSITION | CMOCK_IN_BYTES)) | DATA_HAS_COUNT, DATA_ELEMENTS);
    keep_strings(parameter, check_after(draft));
}

void cmock_check_elements(int parameter, unsigned how, size_t room, size_t unit, const volatile void *given, size_t count)
{
    add_data_draft(settle_as_told, parameter, how | CMOCK_WITH_COUNT, 0, room, unit, given, count);
    if (!(how & CMOCK_BY_POSITION)) {
        flag_once(ENTRY_NAMED, 0, "");
    } else if (open_entries) {
        entry_argument_flags(entry_at(open_entries))[parameter] |= ARGUMENT_HAS_MODE;
    }
}

void cmock_positional_unit(int parameter, size_t unit)
{
    data_draft_t *draft = open_entries ? positional_draft(entry_at(open_entries), parameter) : NULL;

    if (draft) {
        draft->unit = unit;
    }
}

/* The last character of the string or character literal that starts at `quote`. */
static const char *end_of_quotation(const char *quote)
{
    const char *next = quote + 1;

    while (*next != *quote) {
        next += *next == '\\' ? 2 : 1;
    }
    return next;
}

void cmock_positional_literals(const char *spelling)
{
    int parameter = 0, depth = 0;
    char last = 0, before_last = 0;

    for (; open_entries && *spelling; spelling++) {
        char next = *spelling;
        data_draft_t *draft = next == '{' && last == ')' && before_last == ']' && !depth ? positional_draft(entry_at(open_entries), parameter) : NULL;

        if (draft) {
            draft->count = UNMEASURED_ARRAY;
        }
        if (next == '"' || next == '\'') {
            spelling = end_of_quotation(spelling);
        }
        depth += (next == '(' || next == '{') - (next == ')' || next == '}');
        parameter += next == ',' && !depth;
        if (next != ' ') {
            before_last = last;
            last = next;
        }
    }
}
