/* ==== Fills: what an expectation writes through a pointer argument ==== */

/* Says whether the call's size argument allows that many bytes, and fails the test if not. */
static int fits_call(cmock_call_t *call, int parameter, unsigned how, size_t size)
{
    long count = how & CMOCK_COUNTED ? size_of_call(call, parameter) : -1;
    size_t room = count < 0 ? NO_LIMIT : bytes_of((size_t)count, data_element(call->function, parameter, 0)->size);
    void *target = pointer_at(call->cmock_arguments[parameter]);

    if (is_made_up(target)) {
        cmock_fail(call, parameter, "Pointer is no real address.");
    } else if (target && size > room) {
        cmock_fail(call, parameter, "The fill has %lu bytes, but the call has room for %lu.",
                   (unsigned long)size, (unsigned long)room);
    } else {
        return 1;
    }
    return 0;
}

/* With CMOCK_CHARACTERS, the source is a string, and `size` only a limit. */
static void fill_data(cmock_call_t *call, int parameter, void *payload)
{
    fill_t fill = *(const fill_t *)payload;
    unsigned how = note_of(payload)->how;

    if ((how & CMOCK_CHARACTERS) && fill.source) {
        size_t size = text_size((const char *)pointer_at(&fill.source), fill.size);

        fill.size = size ? size : fill.size;
    }
    if (fits_call(call, parameter, how, fill.size)) {
        write_output(call, parameter, &fill);
    }
}

/* Whether an array holds one string, and nothing after it. */
static int is_one_string(const char *characters, size_t size)
{
    size_t nth = text_size(characters, size);

    while (nth && nth < size && !characters[nth]) {
        nth++;
    }
    return nth == size;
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
        how = 0;
        if (draft->count >= 0 && draft->room && size > draft->room) {
            refuse_data(parameter, BEYOND_ARRAY);
            return;
        }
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
        note_of(fill)->how = (unsigned short)((how & CMOCK_COUNTED) | (is_string ? CMOCK_CHARACTERS : 0));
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
    if (use_operand(CMOCK_PHASE_FILL, parameter, how, fill_value) &&
        size != data_element(function_of(entry_at(open_entries)), parameter, 0)->size) {
        refuse_data(parameter, "It cannot be filled with a plain value. Use MOCK_FILL_MEM.");
    }
}
