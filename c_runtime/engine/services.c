/* ==== Services: what plugins' clauses do with values whose types only the mock knows ==== */

#if CMOCK_PASSES_STRUCTS
cmock_values_t cmock_hold_values(int slot, const volatile void *qualified, size_t size, size_t count)
{
    void *items = pointer_at(&qualified);
    const entry_t *entry = innermost_entry();
    const cmock_type_t *type = entry && slot != CMOCK_RESULT ? type_of(function_of(entry), slot) : NULL;
    cmock_values_t values;
    void *copy;
    size_t i;

    values.size = type ? type->size : size;
    values.cmock_items = copy = add_step(NOTE_COPY, CMOCK_NO_PARAMETER, NULL, values.size * count);
    values.count = copy ? count : 0;
    for (i = 0; i < values.count; i++) {
        void *item = bytes_after(items, i * size);

        CMOCK_MEMCPY(bytes_after(copy, i * values.size), size == values.size ? item : narrowed(entry, slot, (cmock_integer_t *)item), values.size);
        if (type && is_text(type)) {
            cmock_keep_text(bytes_after(copy, i * size));
        }
    }
    return values;
}
#endif

void *cmock_hold_bytes(const void *bytes, size_t size)
{
    return cmock_attach(NOTE_COPY, CMOCK_NO_PARAMETER, NULL, bytes, size);
}

/* The block is on no list, so it stays until the pool is emptied. */
static void settle_lasting_text(cmock_call_t *none, int parameter, void *draft)
{
    const entry_t *entry = entry_at(open_entries);
    const char **place = (const char **)pointer_at(draft);
    size_t size = can_be_copied(*place) ? text_size(*place, NO_LIMIT) : 0;
    void *block = size ? pool_take(NOTE_HEADER + size) : NULL;

    (void)none;
    if (block) {
        CMOCK_MEMCPY(bytes_after(block, NOTE_HEADER), *place, size);
        *place = (const char *)bytes_after(block, NOTE_HEADER);
    } else if (size) {
        fail(function_of(entry), parameter, entry->place, OUT_OF_MEMORY);
    }
}

void cmock_keep_text_for_test(void *pointer)
{
    cmock_attach(NOTE_DRAFT, CMOCK_NO_PARAMETER, settle_lasting_text, &pointer, sizeof pointer);
}

size_t cmock_passed_count(const cmock_call_t *call, int parameter, unsigned traits)
{
    long count = (traits & (CMOCK_COUNTED | CMOCK_SIZE_IN_DOUBT)) == CMOCK_COUNTED ? size_of_call(call, parameter) : -1;

    return count < 0 ? NO_LIMIT : (size_t)count;
}

static int has_text_within(const char *text, size_t length, const char *part)
{
    size_t same = 0;

    if (!part || !text || is_made_up(text)) {
        return 0;
    }
    while (part[same] && same < length && text[same]) {
        if (text[same] == part[same]) {
            same++;
        } else {
            text++;
            length--;
            same = 0;
        }
    }
    return !part[same];
}

int cmock_has_text(const char *text, const char *part)
{
    return has_text_within(text, NO_LIMIT, part);
}

typedef struct {
    const char *part;
    unsigned traits;
} part_check_t;

static void check_part(cmock_call_t *call, int parameter, void *kept)
{
    const part_check_t *check = (const part_check_t *)kept;
    const char *shown = check->part ? check->part : "NULL";
    size_t length = cmock_passed_count(call, parameter, check->traits);

    if (has_text_within((const char *)pointer_at(call->cmock_arguments[parameter]), length, check->part)) {
        return;
    }
    if (length == NO_LIMIT) {
        cmock_mismatch(call, parameter, "a text that contains '%s'", shown);
    } else {
        cmock_mismatch(call, parameter, "a text that contains '%s' in its first %lu characters", shown, (unsigned long)length);
    }
}

void cmock_check_contains(int parameter, unsigned traits, const char *part)
{
    part_check_t check;

    check.part = part;
    check.traits = traits;
    cmock_keep_text(cmock_attach(CMOCK_PHASE_CHECK, parameter, check_part, &check, sizeof check));
}

#if CMOCK_PASSES_STRUCTS
const char *cmock_show_values(const cmock_call_t *call, int parameter, cmock_values_t values, char *out, size_t size)
{
    return show_values(call, parameter, &values, out, size);
}

void cmock_assign(cmock_assignment_t assignment)
{
    LOCK();
    CMOCK_MEMCPY(assignment.cmock_to, assignment.cmock_from.cmock_items, assignment.cmock_from.size);
    UNLOCK();
}

static int has_any_bit(const void *value, size_t size)
{
    while (size && !((const unsigned char *)value)[size - 1]) {
        size--;
    }
    return size != 0;
}

void cmock_invoke(cmock_call_t *call, int parameter, cmock_invocation_t invocation)
{
    if (has_any_bit(call->cmock_arguments[parameter], type_of(call->function, parameter)->size)) {
        invocation.cmock_invoker(call->cmock_arguments[parameter], invocation.cmock_arguments);
    } else {
        cmock_fail(call, parameter, "Pointer is NULL.");
    }
}

void cmock_return_argument(cmock_call_t *call, int parameter, cmock_conversion_t conversion)
{
    const void *argument = call->cmock_arguments[parameter];
    size_t from_size = type_of(call->function, parameter)->size, size = type_of(call->function, CMOCK_RESULT)->size;
    cmock_integer_t whole = has_any_bit(argument, from_size);
    cmock_number_t number;

    if (conversion.cmock_from && conversion.cmock_to) {
        number_load(&number, conversion.cmock_from, argument, from_size);
    } else if (conversion.cmock_to != CMOCK_OF_BOOL) {
        if (from_size == size) {
            cmock_return(call, argument);
        } else {
            cmock_fail(call, parameter, "It cannot be converted to the result.");
        }
        return;
    }
    if (conversion.cmock_real) {
        conversion.cmock_real(conversion.cmock_to == CMOCK_OF_REAL ? call->result : &whole, conversion.cmock_to, size, &number);
    }
    if (conversion.cmock_real || conversion.cmock_to == CMOCK_OF_BOOL) {
        wide_load(&number, &whole, sizeof whole, conversion.cmock_to == CMOCK_OF_SIGNED);
    }
    if (conversion.cmock_to != CMOCK_OF_REAL) {
        wide_store(&number, call->result, size);
    }
}
#endif
