/* ==== Number checks: an argument and a number of any type, by their true values ==== */

typedef struct {
    cmock_floating_t floating; /* set if any of the numbers is floating */
    cmock_number_t bound;
    cmock_number_t tolerance;  /* there is room for it only in a check for CMOCK_NEAR */
} number_check_t;

/* In the `how` of a check: its bound has become a value of the argument's own type. No other check has this bit. */
#define NUMBER_IS_CONVERTED 0x8000u
#define is_wanted_integer(note) (((note)->how & (NUMBER_IS_CONVERTED | CMOCK_RELATION)) == (NUMBER_IS_CONVERTED | CMOCK_EQ))

#define UNFIT_NUMBER "The value does not fit this parameter, so nothing would be checked. Cast it to the parameter's type."

static int integers_relate(int relation, const wide_t *actual, const number_check_t *check)
{
    wide_t difference;
    int sign;

    difference = check->bound;
    if (relation <= CMOCK_NE) {
        return (first_different_byte(actual, &difference, sizeof difference) == sizeof difference) == (relation == CMOCK_EQ);
    }
    wide_subtract_from(&difference, actual);
    sign = wide_sign(&difference);
    switch (relation) {
    case CMOCK_LT: return sign < 0;
    case CMOCK_LE: return sign <= 0;
    case CMOCK_GT: return sign > 0;
    case CMOCK_GE: return sign >= 0;
    default: break;
    }
    if (sign < 0) {
        wide_subtract_from(&difference, NULL);
    }
    wide_subtract_from(&difference, &check->tolerance);
    return wide_sign(&difference) >= 0;
}

static void number_load(cmock_number_t *number, unsigned kind, const void *value, size_t size)
{
    if (kind == CMOCK_OF_REAL) {
        real_load(number, value, size);
    } else {
        wide_load(number, value, size, kind == CMOCK_OF_SIGNED);
    }
}

static void show_number(text_t *text, cmock_floating_t floating, const cmock_number_t *number, const cmock_number_t *other)
{
    if (number->real_size) {
        show_floating(text, floating, number, other);
    } else {
        text_wide(text, number, 'd', 0);
    }
}

/* The number that an argument is, or points to. */
static const cmock_type_t *number_type(const cmock_function_t *function, int parameter)
{
    const cmock_type_t *type = type_of(function, parameter);

    return is_pointer(type) ? target_of(function->module, type) : type;
}

static void check_number(cmock_call_t *call, int parameter, void *payload)
{
    const number_check_t *check = (const number_check_t *)payload;
    const cmock_type_t *type = number_type(call->function, parameter);
    unsigned how = note_of(payload)->how;
    int relation = (int)(how & CMOCK_RELATION);
    void *value = is_pointer(type_of(call->function, parameter)) ? target_or_mismatch(call, parameter) : call->cmock_arguments[parameter];
    cmock_number_t actual;
    text_t text;

    if (!value) {
        return;
    }
    number_load(&actual, how & CMOCK_SUBJECT, value, type->size);
    if (check->floating ? floats_relate(check->floating, relation, &actual, &check->bound, &check->tolerance)
                        : integers_relate(relation, &actual, check)) {
        return;
    }
    if (!CMOCK_TERSE && (how & NUMBER_IS_CONVERTED)) {
        /* As the type shows its values, which for an enum is by name. */
        wide_store(&check->bound, &actual, type->size);
        mismatch_showing(call, parameter, relation, type, &actual, value);
    } else if (mismatch_start(call, parameter, &text)) {
        text_format(&text, " Expected %s", relation_words(relation));
        show_number(&text, check->floating, &check->bound, &actual);
        if (relation == CMOCK_NEAR) {
            text_add(&text, " +/- ");
            show_number(&text, check->floating, &check->tolerance, NULL);
        }
        text_add(&text, " Was ");
        show_number(&text, check->floating, &actual, &check->bound);
        mismatch_report(call, parameter, &text);
    }
}

/* Whether an integer fits in `size` bytes, as signed or as unsigned. */
static int wide_fits(const wide_t *wide, size_t size)
{
    unsigned char extension = wide->bytes[WIDEST_INTEGER];

    if (extension && wide->bytes[size - 1] <= SCHAR_MAX) {
        return 0;
    }
    while (size < WIDEST_INTEGER && wide->bytes[size] == extension) {
        size++;
    }
    return size == WIDEST_INTEGER;
}

/* Converts an integer to the argument's type if it fits, and says whether it does. */
static int convert(wide_t *wide, unsigned kind, size_t size)
{
    wide_t native;

    native = *wide;
    /* A bool is one bit wide, which holds 0, 1 and -1. */
    if (kind == CMOCK_OF_BOOL && wide_sign(wide) < 0) {
        wide_subtract_from(&native, NULL);
    }
    if (kind == CMOCK_OF_BOOL ? !wide_fits(&native, 1) || native.bytes[0] > 1 : !wide_fits(&native, size)) {
        return 0;
    }
    *wide = native;
    CMOCK_MEMSET(wide->bytes + size, kind == CMOCK_OF_SIGNED && wide->bytes[size - 1] > SCHAR_MAX ? UCHAR_MAX : 0, sizeof wide->bytes - size);
    return 1;
}

static number_check_t *add_number(int parameter, unsigned how, cmock_floating_t floating, int kind, const void *value, size_t size)
{
    entry_t *entry = innermost_entry();
    unsigned relation = how & CMOCK_RELATION;
    note_t *last = relation == CMOCK_TOLERANCE ? last_note() : NULL;
    number_check_t *check = NULL;
    cmock_number_t number;

    if (!entry) {
        return NULL;
    }
    entry->flags |= ENTRY_NAMED;
    number_load(&number, (unsigned)kind, value, size);
    if (!(how & CMOCK_SUBJECT) || number_type(function_of(entry), parameter)->size > WIDEST_INTEGER) {
        refuse(entry, "Only float, double, long double and integers of up to %ld bytes can be put in order.", WIDEST_INTEGER);
    } else if (relation == CMOCK_TOLERANCE) {
        check = last && (last->how & CMOCK_RELATION) == CMOCK_NEAR ? (number_check_t *)note_data(last) : NULL;
    } else {
        check = (number_check_t *)add_clause(CMOCK_PHASE_CHECK, parameter, how & (CMOCK_RELATION | CMOCK_SUBJECT), check_number,
                                             relation == CMOCK_NEAR ? sizeof *check : offsetof(number_check_t, tolerance));
    }
    if (check) {
        check->floating = floating ? floating : check->floating;
        CMOCK_MEMCPY(relation == CMOCK_TOLERANCE ? &check->tolerance : &check->bound, &number, sizeof number);
    }
    return check;
}

void cmock_check_number(int parameter, unsigned how, cmock_floating_t floating, int kind, const void *value, size_t size)
{
    number_check_t *check = add_number(parameter, how, floating, kind, value, size);
    size_t width;
    wide_t given;

    if (!check || floating || (how & CMOCK_RELATION) > CMOCK_NE) {
        return;
    }
    if ((how & CMOCK_CHARACTERS) && !wide_sign(&check->bound)) {
        refuse_data(parameter, "For a string, 0 could mean two things. Write NULL or \"\".");
    }
    width = number_type(function_of(entry_at(open_entries)), parameter)->size;
    given = check->bound;
    /* A mask such as ~0UL is wider on a PC than on the target. MOCK_CHECK_ARGS takes it as signed too. */
    if (size == sizeof(cmock_integer_t) && width < size) {
        wide_load(&given, value, size, 1);
    }
    if (convert(&given, how & CMOCK_SUBJECT, width)) {
        check->bound = given;
        note_of(check)->how |= NUMBER_IS_CONVERTED;
    } else if ((how & CMOCK_RELATION) == CMOCK_NE && given.bytes[width] == UCHAR_MAX) {
        /* As with ~0x80 for a uint8_t, the ones above the parameter's width were hardly meant. */
        refuse_data(parameter, UNFIT_NUMBER);
    }
}

/* Whether a note wants an integer to equal what it cannot hold. */
static int can_never_match(note_t *note)
{
    return note->step == check_number && (note->how & (NUMBER_IS_CONVERTED | CMOCK_RELATION)) == CMOCK_EQ &&
           !((const number_check_t *)note_data(note))->floating;
}

void cmock_equal_signed(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_integer_t value)
{
    (void)room;
    cmock_check_number(parameter, how, floating, CMOCK_OF_SIGNED, &value, sizeof value);
}

void cmock_equal_unsigned(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_unsigned_t value)
{
    (void)room;
    cmock_check_number(parameter, how, floating, CMOCK_OF_UNSIGNED, &value, sizeof value);
}

void cmock_relate_signed(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_integer_t value)
{
    (void)room;
    add_number(parameter, how, floating, CMOCK_OF_SIGNED, &value, sizeof value);
}

void cmock_relate_unsigned(int parameter, unsigned how, size_t room, cmock_floating_t floating, cmock_unsigned_t value)
{
    (void)room;
    add_number(parameter, how, floating, CMOCK_OF_UNSIGNED, &value, sizeof value);
}

/* Where the lowest bytes of a wider integer are. It fails the test unless they hold all of it. */
static void *narrowed(const entry_t *entry, int parameter, cmock_integer_t *value)
{
    size_t size = type_of(function_of(entry), parameter)->size;
    wide_t wide;

    /* Any integer holds the smallest numbers, which most are. */
    if (CMOCK_TERSE || *value < SCHAR_MIN || *value > UCHAR_MAX) {
        wide_load(&wide, value, sizeof *value, 1);
        if (!wide_fits(&wide, size)) {
            fail(function_of(entry), parameter, entry->place, REASON("The value %lld does not fit this parameter."), *value);
        }
    }
    return bytes_after(value, native_place(0, sizeof *value) ? sizeof *value - size : 0);
}

void cmock_put_narrowed(int parameter, cmock_integer_t value)
{
    const entry_t *entry = innermost_entry();

    if (entry) {
        cmock_put(parameter, narrowed(entry, parameter, &value), type_of(function_of(entry), parameter)->size);
    }
}
