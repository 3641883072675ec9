/* ==== Extents: how many elements a check on data compares ==== */

/* Ways of comparing data. */
enum {
    DATA_ELEMENTS = 0x10,
    DATA_INNERMOST_ELEMENTS = 0x20,
    DATA_FIRST_OF_MORE = 0x30, /* one element, where there seem to be more */
    DATA_TEXT = 0x40,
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

/* Says how to compare a draft that has no count, and gives it one. */
typedef unsigned counting_t(int parameter, data_draft_t *draft, unsigned how);

static unsigned count_elements(int parameter, data_draft_t *draft, unsigned how)
{
    const cmock_function_t *function = function_of(entry_at(open_entries));
    long wanted = draft->bound ? -1 : wanted_count(parameter, how);
    unsigned way = wanted >= 0 && !(how & CMOCK_COUNTED) ? DATA_INNERMOST_ELEMENTS : DATA_ELEMENTS;
    size_t unit = data_element(function, parameter, way)->size;
    long held = unit ? (long)((draft->bound ? draft->bound : draft->room) / unit) : 0;

    if (draft->room && draft->room < draft->bound) {
        refuse_data(parameter, BELOW_BOUND);
        return DATA_ADDRESS;
    }
    if (wanted >= 0) {
        draft->count = held && held < wanted ? held : wanted ? wanted : DEPTH_EMPTY;
        return way;
    }
    if (held > 1 && (draft->bound || !(how & CMOCK_BY_POSITION))) {
        draft->count = held;
        return way;
    }
    draft->count = 1;
    if (!type_of(function, parameter)->target) {
        return DATA_ADDRESS;
    }
    return !CMOCK_TERSE && !draft->bound && (held ? held > 1 : (how & CMOCK_COUNTED) != 0) ? (unsigned)DATA_FIRST_OF_MORE : way;
}

/* Input with a bound or a size is that many characters. Any other string ends at its terminator, or where it must. */
static unsigned count_characters(int parameter, data_draft_t *draft, unsigned how)
{
    long wanted = wanted_count(parameter, how);
    size_t limit = draft->room ? draft->room : draft->bound ? draft->bound : wanted > 0 ? (size_t)wanted : NO_LIMIT;
    int has_length = draft->bound ? limit >= draft->bound : wanted > 0;
    size_t size;

    if (has_length && !(how & CMOCK_WRITABLE)) {
        return count_elements(parameter, draft, how);
    }
    size = can_be_copied(draft->given) ? text_size((const char *)draft->given, limit) : 1;
    draft->count = (long)(size ? size : limit);
    return size ? DATA_TEXT : DATA_ELEMENTS;
}
