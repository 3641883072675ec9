/* ==== Value checks: one argument, or the one element that it points to, and a value of that type ==== */

static const char *relation_words(int relation)
{
    static const char words[][5] = {"", "!= ", "< ", "<= ", "> ", ">= ", ""};

    return words[relation];
}

/* What the argument points to. If that cannot be read, it is a mismatch. */
static void *target_or_mismatch(cmock_call_t *call, int parameter)
{
    void *target = pointer_at(call->cmock_arguments[parameter]);

    if (!target || is_made_up(target) || is_below_program(target)) {
        mismatch(call, parameter, target ? " Actual pointer was no real address" : " Actual pointer was NULL");
        return NULL;
    }
    return target;
}

static void mismatch_showing(cmock_call_t *call, int parameter, int relation, const cmock_type_t *type, void *expected, void *actual)
{
    text_t text;

    if (is_text(type)) {
        mismatch_strings(call, parameter, relation_words(relation), (const char *)pointer_at(expected), (const char *)pointer_at(actual));
    } else if (mismatch_start(call, parameter, &text)) {
        text_format(&text, " Expected %s", relation_words(relation));
        show_value(&text, call->function->module, type, expected, NULL);
        text_add(&text, " Was ");
        show_value(&text, call->function->module, type, actual, NULL);
        mismatch_report(call, parameter, &text);
    }
}

static const cmock_type_t *subject_type(const cmock_function_t *function, int parameter, unsigned how)
{
    const cmock_type_t *type = type_of(function, parameter);

    return (how & CMOCK_SUBJECT) == CMOCK_OF_TARGET ? target_of(function->module, type) : type;
}

static void check_value(cmock_call_t *call, int parameter, void *expected)
{
    unsigned how = note_of(expected)->how;
    const cmock_type_t *type = subject_type(call->function, parameter, how);
    void *actual = (how & CMOCK_SUBJECT) == CMOCK_OF_TARGET ? target_or_mismatch(call, parameter) : call->cmock_arguments[parameter];

    if ((how & CMOCK_SUBJECT) == CMOCK_OF_ADDRESS) {
        compare_addresses(call, parameter, expected);
    } else if (actual && (how & CMOCK_RELATION) == CMOCK_EQ) {
        compare_value(call, parameter, type, expected, actual, CMOCK_EQ);
    } else if (actual && are_equal(call->function->module, type, expected, actual, CMOCK_EQ)) {
        mismatch_showing(call, parameter, CMOCK_NE, type, expected, actual);
    }
}

void cmock_check_value(int parameter, unsigned how, size_t size)
{
    void *expected = use_operand(CMOCK_PHASE_CHECK, parameter, how, check_value);
    entry_t *entry = entry_at(open_entries);
    const cmock_type_t *type = expected ? subject_type(function_of(entry), parameter, how) : NULL;

    if (!type) {
        return;
    }
    entry->flags |= ENTRY_NAMED;
    if (size != type->size) {
        refuse(entry, "This argument can only be checked against a pointer of its own type.", 0);
    } else if ((how & CMOCK_SUBJECT) != CMOCK_OF_ADDRESS && type->assertion) {
        entry_argument_flags(entry)[parameter] |= ARGUMENT_ASSERTED;
    } else if ((how & CMOCK_SUBJECT) != CMOCK_OF_ADDRESS && is_text(type)) {
        cmock_keep_text(expected);
    }
}

static void check_positional_address(cmock_call_t *call, int parameter, void *nothing)
{
    (void)nothing;
    compare_addresses(call, parameter, entry_value((entry_t *)call->entry, call->function, parameter));
}

void cmock_positional_address(int parameter)
{
    add_mode(parameter, check_positional_address, 0);
}

void cmock_check_that(int parameter, cmock_step_t relay, cmock_code_t predicate, const char *name, int returns_bool)
{
    cmock_predicate_t payload;

    payload.cmock_code = predicate;
    payload.cmock_name = name;
    payload.cmock_returns_bool = returns_bool;
    flag_once(ENTRY_NAMED, 0, "");
    if (predicate) {
        cmock_attach(CMOCK_PHASE_CHECK, parameter, relay, &payload, sizeof payload);
    } else {
        cmock_attach_code(CMOCK_PHASE_CHECK, parameter, relay, NULL);
    }
}
