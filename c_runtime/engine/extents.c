/* ==== Extents: how many elements a check on data compares ==== */

/* Ways of comparing data. */
enum {
    DATA_ELEMENTS = 0x10,
    DATA_INNERMOST_ELEMENTS = 0x20,
    DATA_FIRST_OF_MORE = 0x30, /* one object, where the call's size may say that there are more */
    DATA_TEXT = 0x40,
    DATA_WHOLE_ARRAY = 0x50,   /* a positional array, as nothing says how much of it counts */
    DATA_ADDRESS = CMOCK_OF_ADDRESS
};

static const cmock_type_t *data_element(const cmock_function_t *function, int parameter, unsigned how)
{
    const cmock_type_t *pointer = type_of(function, parameter);

    if (how & CMOCK_IN_BYTES) {
        return &byte_type;
    }
    return (how & CMOCK_SUBJECT) == DATA_INNERMOST_ELEMENTS ? innermost_target(function->module, pointer)
                                                            : target_of(function->module, pointer);
}

/* The value that the entry wants an integer parameter to have, or a negative one if it wants none. */
static long wanted_size(entry_t *entry, int parameter)
{
    const cmock_function_t *function = function_of(entry);
    note_t *note = note_at(entry->notes);
    long size = -1;

    if (entry_argument_flags(entry)[parameter] & ARGUMENT_GIVEN) {
        return long_at(type_of(function, parameter), entry_value(entry, function, parameter));
    }
    while (note && !(note->kind == CMOCK_PHASE_CHECK && note_parameter(note) == parameter && is_wanted_integer(note))) {
        note = note_at(note->block.next);
    }
    if (note) {
        wide_store(&((const number_check_t *)note_data(note))->bound, &size, sizeof size);
    }
    return size;
}

/* Turns the count of a draft into the number of elements to compare. */
static void count_as_told(int parameter, data_draft_t *draft, unsigned how)
{
    const cmock_function_t *function = function_of(entry_at(open_entries));
    int is_untyped = !type_of(function, parameter)->target && !(how & CMOCK_IN_BYTES);
    size_t bytes = bytes_of((size_t)draft->count, is_untyped ? draft->unit : data_element(function, parameter, how)->size);

    if ((how & CMOCK_OPEN_ENDED) && !(how & CMOCK_IN_BYTES)) {
        refuse_data(parameter, "It ends in a flexible array, which would be passed over. Use MOCK_CHECK_MEM.");
    } else if (is_untyped && !draft->unit) {
        refuse_data(parameter, "The size of its elements is not known here. Use MOCK_CHECK_MEM, or give MOCK_CHECK_ARRAY the data.");
    } else if (draft->count < 0) {
        return;
    } else if (draft->room && bytes > draft->room) {
        refuse_data(parameter, BEYOND_ARRAY);
        draft->count = -1;
    } else if (is_untyped) {
        draft->count = as_count(bytes) < 0 ? LONG_MAX : as_count(bytes);
    }
}

/* How many elements the entry wants a pointer to have, or a negative number. With :array, MOCK_CHECK_ARGS also
 * follows the sizes that _Expect does. */
static long wanted_count(int parameter, unsigned how)
{
    entry_t *entry = entry_at(open_entries);
    int size_parameter = how & CMOCK_COUNTED ? parameter + 1
                         : how & CMOCK_BY_POSITION ? paired_size(function_of(entry), parameter) : CMOCK_NO_PARAMETER;

    return size_parameter >= 0 ? wanted_size(entry, size_parameter) : -1;
}

/* Says how to compare a draft that has no count, and gives it one. With CMOCK_COUNTED, the call's size has a say too. */
typedef unsigned counting_t(int parameter, data_draft_t *draft, unsigned how);

/* How many elements the parameter's bound, or else the array that was given, has. It is 0 without either. */
static long held_count(int parameter, const data_draft_t *draft, unsigned way)
{
    size_t unit = data_element(function_of(entry_at(open_entries)), parameter, way)->size;

    return unit ? (long)((draft->bound ? draft->bound : draft->room) / unit) : 0;
}

static unsigned count_without_size(int parameter, data_draft_t *draft, unsigned how)
{
    int is_untyped = !type_of(function_of(entry_at(open_entries)), parameter)->target;
    long held = held_count(parameter, draft, DATA_ELEMENTS);

    if (draft->room && draft->room < draft->bound) {
        refuse_data(parameter, BELOW_BOUND);
        return DATA_ADDRESS;
    }
    if (!held && draft->count == UNMEASURED_ARRAY) {
        refuse_data(parameter, "The length of this compound literal is not known. Put it in parentheses.");
        return DATA_ADDRESS;
    }
    /* By position, a writable `void *` is a context or an output, whatever it is given. */
    if (is_untyped && (held ? (how & CMOCK_BY_POSITION) && (how & CMOCK_WRITABLE) : !draft->count)) {
        return DATA_ADDRESS;
    }
    draft->count = held ? held : draft->count ? draft->count : 1;
    return !CMOCK_TERSE && held > 1 && !draft->bound && (how & CMOCK_BY_POSITION) ? DATA_WHOLE_ARRAY : DATA_ELEMENTS;
}

static unsigned count_elements(int parameter, data_draft_t *draft, unsigned how)
{
    long wanted = draft->bound ? -1 : wanted_count(parameter, how);
    unsigned way = how & CMOCK_COUNTED ? DATA_ELEMENTS : DATA_INNERMOST_ELEMENTS;
    long held = held_count(parameter, draft, way);

    if (wanted >= 0) {
        draft->count = held && held < wanted ? held : wanted ? wanted : DEPTH_EMPTY;
        return way;
    }
    way = count_without_size(parameter, draft, how);
    if (way == DATA_ADDRESS || draft->bound || !(how & CMOCK_COUNTED)) {
        return way;
    }
    return CMOCK_COUNTED | (held ? way : (unsigned)DATA_FIRST_OF_MORE);
}

/* Whether a size that is in doubt would cut a string short, or read past its end. */
static int is_not_its_length(const data_draft_t *draft, long wanted)
{
    const char *text = (const char *)draft->given;

    return text && !is_made_up(text) && (!draft->room || is_one_string(text, draft->room)) &&
           text_size(text, (size_t)wanted + 1) != (size_t)wanted + 1;
}

/* Input with a bound or a size is that many characters. Any other string ends at its terminator, or where it must. */
static unsigned count_characters(int parameter, data_draft_t *draft, unsigned how)
{
    long wanted = wanted_count(parameter, how);
    int is_in_doubt = (how & CMOCK_SIZE_IN_DOUBT) && (wanted <= 0 || is_not_its_length(draft, wanted));
    size_t limit = draft->room ? draft->room : draft->bound ? draft->bound : wanted > 0 && !is_in_doubt ? (size_t)wanted : NO_LIMIT;
    int has_length = draft->bound ? limit >= draft->bound : wanted > 0 && !is_in_doubt;
    int is_input = !(how & CMOCK_WRITABLE);
    size_t size;

    if (has_length && is_input) {
        return count_elements(parameter, draft, how);
    }
    size = can_be_copied(draft->given) ? text_size((const char *)draft->given, limit) : 1;
    draft->count = (long)(size ? size : limit);
    return (size ? DATA_TEXT : DATA_ELEMENTS) | (is_input && !is_in_doubt && wanted < 0 && !draft->bound ? how & CMOCK_COUNTED : 0);
}
