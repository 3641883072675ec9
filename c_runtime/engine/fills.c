/* ==== Fills: what an expectation writes through a pointer argument ==== */

/* In a settled fill's `how`. CMOCK_CHARACTERS says that the source is a string, and its size only a limit. */
#define FILL_MAY_BE_STRING CMOCK_IN_BYTES   /* it is an array of characters */
#define FILL_IS_FIRST_OF_MORE CMOCK_WITH_COUNT /* it is one element behind a pointer, which may have more */

/* How many bytes the call's size argument allows. */
static size_t room_of_call(const cmock_call_t *call, int parameter, unsigned how)
{
    long count = how & CMOCK_COUNTED ? size_of_call(call, parameter) : -1;

    return count < 0 ? NO_LIMIT : bytes_of((size_t)count, data_element(call->function, parameter, 0)->size);
}

/* Says whether that many bytes are right for the call, and fails the test if not. */
static int fits_call(cmock_call_t *call, int parameter, unsigned how, size_t size)
{
    size_t room = room_of_call(call, parameter, how);
    void *target = pointer_at(call->cmock_arguments[parameter]);

    if (is_made_up(target)) {
        cmock_fail(call, parameter, "Pointer is no real address.");
    } else if (target && size > room && size < TOO_LARGE) {
        cmock_fail(call, parameter, "The fill has %lu bytes, but the call has room for %lu.",
                   (unsigned long)size, (unsigned long)room);
    } else if (target && (how & FILL_IS_FIRST_OF_MORE) && size < room && room != NO_LIMIT) {
        cmock_fail(call, parameter, ADVISE("The call has room for more, but a pointer stands for one element. Use MOCK_FILL_ARRAY "
                                           "to write more, or MOCK_FILL_VALUE if one is meant.", "Use MOCK_FILL_ARRAY."));
    } else {
        return 1;
    }
    return 0;
}

static void fill_data(cmock_call_t *call, int parameter, void *payload)
{
    unsigned how = note_of(payload)->how;
    const char *text;
    int is_too_long;
    fill_t fill;

    fill = *(const fill_t *)payload;
    text = (const char *)pointer_at(&fill.source);
    is_too_long = (how & FILL_MAY_BE_STRING) && fill.size > room_of_call(call, parameter, how);
    if (text && ((how & CMOCK_CHARACTERS) || (is_too_long && is_one_string(text, fill.size)))) {
        size_t size = text_size(text, fill.size);

        fill.size = size ? size : fill.size;
    }
    if (fits_call(call, parameter, how, fill.size)) {
        write_output(call, parameter, &fill);
    }
}

/* Whether the source is a string with more characters than the parameter's bound. */
static int is_cut_by_bound(const data_draft_t *draft)
{
    const char *text = (const char *)draft->given;

    return draft->bound && (!draft->room || (draft->room > draft->bound && text_size(text, draft->room) && is_one_string(text, draft->room))) &&
           !text_size(text, draft->bound + 1);
}

/* What a fill without a count has to mind during the call. */
static unsigned doubts_of_fill(int parameter, const data_draft_t *draft, unsigned how)
{
    int is_untyped = !type_of(function_of(entry_at(open_entries)), parameter)->target;

    if (draft->bound || (how & (CMOCK_WITH_COUNT | CMOCK_ONE_MEANT))) {
        return 0;
    }
    if (draft->room) {
        return how & CMOCK_CHARACTERS ? FILL_MAY_BE_STRING : 0;
    }
    /* For a `void *`, a pointer to anything wider than a byte is an object, and the call's size a capacity. */
    return (how & CMOCK_CHARACTERS) || (is_untyped && draft->unit > 1) ? 0 : FILL_IS_FIRST_OF_MORE;
}

static void settle_fill(cmock_call_t *none, int parameter, void *payload)
{
    const data_draft_t *draft = (const data_draft_t *)payload;
    unsigned how = note_of(payload)->how;
    int is_string = (how & CMOCK_CHARACTERS) && !draft->room;
    size_t size = draft->bound ? draft->bound : draft->room ? draft->room : is_string ? NO_LIMIT : draft->unit;
    int is_copied = can_be_copied(draft->given);
    fill_t *fill;

    (void)none;
    if (how & CMOCK_WITH_COUNT) {
        size = bytes_of((size_t)draft->count, draft->unit);
        is_string = 0;
        if (draft->count >= 0 && draft->room && size > draft->room) {
            refuse_data(parameter, BEYOND_ARRAY);
            return;
        }
        if (draft->count >= 0 && draft->bound && size > draft->bound && !(how & CMOCK_COUNTED)) {
            refuse_data(parameter, "The count is more than the parameter holds.");
            return;
        }
    } else if ((how & CMOCK_CHARACTERS) && is_copied && is_cut_by_bound(draft)) {
        refuse_data(parameter, "The string is longer than the parameter. Use MOCK_FILL_ARRAY to write a part of it.");
    } else if (draft->room && draft->room < size) {
        size = draft->room;
        if (!(how & CMOCK_CHARACTERS)) {
            refuse_data(parameter, BELOW_BOUND);
        }
    } else if (draft->room > draft->unit && !draft->bound && !(how & CMOCK_COUNTED)) {
        /* Only an array of characters gets here. */
        is_string = 1;
        if (is_copied && !is_one_string((const char *)draft->given, size)) {
            refuse_data(parameter, "The array is no string, and nothing says how much fits. Use MOCK_FILL_ARRAY.");
        }
    }
    if (is_made_up(draft->given)) {
        refuse_data(parameter, "The source is no real address. To store the address itself, use MOCK_FILL_VALUE.");
        return;
    }
    if (is_string && is_copied && text_size((const char *)draft->given, size)) {
        size = text_size((const char *)draft->given, size);
    }
    is_copied = is_copied && size < TOO_LARGE;
    fill = (fill_t *)add_with_copy(payload, CMOCK_PHASE_FILL, fill_data, sizeof *fill, draft->given,
                                   is_copied ? size : 0);
    if (fill) {
        fill->source = is_copied ? copy_after(fill) : draft->given;
        fill->size = size;
        note_of(fill)->how = (unsigned short)((how & CMOCK_COUNTED) | (is_string ? (unsigned)CMOCK_CHARACTERS : doubts_of_fill(parameter, draft, how)));
    }
}

void cmock_fill_data(int parameter, unsigned how, size_t bound, size_t room, size_t unit, const volatile void *given, size_t count)
{
    add_data_draft(settle_fill, parameter, how, bound, room, unit, given, count);
}

static void fill_value(cmock_call_t *call, int parameter, void *value)
{
    fill_t fill;

    fill.source = value;
    fill.size = data_element(call->function, parameter, 0)->size;
    if (fits_call(call, parameter, note_of(value)->how, fill.size)) {
        write_output(call, parameter, &fill);
    }
}

void cmock_fill_value(int parameter, unsigned how, size_t size)
{
    if (use_operand(CMOCK_PHASE_FILL, parameter, how & CMOCK_COUNTED, fill_value) &&
        size != data_element(function_of(entry_at(open_entries)), parameter, 0)->size) {
        refuse_data(parameter, "It cannot be filled with a plain value. Use MOCK_FILL_MEM.");
    }
}
