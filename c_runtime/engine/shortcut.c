/* ==== Shortcut: the call that meets an expectation of nothing but values ====
 *
 * Most calls do, and no user's code runs in them, so they need none of the care in call.c. At any doubt the shortcut
 * changes nothing, and the call goes the whole way. It never fails a test. */

#define ENTRY_UNUSUAL (ENTRY_RETIRED | ENTRY_HELD | ENTRY_ENDS_TEST)

/* Whether compare_as_configured is sure to find no difference. */
static int surely_matches(const cmock_function_t *function, int parameter, entry_t *entry, void *actual)
{
    const cmock_type_t *type = place_of(parameter)->type;
    const cmock_type_t *inner = type;
    void *expected = bytes_after(entry, place_of(parameter)->end - type->size);

    while (inner->target && !inner->assertion) {
        inner = function->module->types + inner->target;
    }
    if (inner->assertion || (is_text(type) && slot_of(function, parameter)->sized_by)) {
        return 0;
    }
    return type->kind == CMOCK_POINTER ? pointer_at(expected) == pointer_at(actual)
                                       : are_equal(function->module, type, expected, actual, CMOCK_ROUGHLY);
}

static int take_shortcut(const cmock_function_t *function, void *result, void **arguments)
{
    record_t *record = record_in_bucket(function);
    entry_t *entry;
    int i;

    if (!record || !record->expected || record->ignored || record->notes || function->is_noreturn ||
        (function->module->flags & CMOCK_TRACED)) {
        return 0;
    }
    entry = ring_oldest(record->expected);
    if (entry->notes || entry->earlier || (entry->flags & ENTRY_UNUSUAL)) {
        return 0;
    }
    if (!has_layout(function)) {
        keep_layout(function);
    }
    for (i = 0; i < function->parameter_count; i++) {
        if (entry_argument_flags(entry)[i] == ARGUMENT_GIVEN && !surely_matches(function, i, entry, arguments[i])) {
            return 0;
        }
    }
    if (result) {
        const place_t *place = place_of(CMOCK_RESULT);

        CMOCK_MEMCPY(result, bytes_after(entry, place->end - place->type->size), place->type->size);
    }
    record_remember_call(record, entry);
    ring_drop_oldest(&record->expected);
    port_name(NULL, NULL);
    return 1;
}
