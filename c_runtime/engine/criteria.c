/* ==== Criteria: the steps that check or fill one named argument ==== */

/* The data of a check. Its operand follows. */
typedef struct {
    cmock_floating_t floating;
    long count;
    size_t size; /* of the operand */
    unsigned char relation, subject, kind;
} criterion_t;

typedef struct {
    const volatile void *source;
    size_t size;
} fill_t;

#define CRITERION_SIZE ROUND_UP(sizeof(criterion_t), POOL_UNIT)

static void *operand_of(void *criterion)
{
    return bytes_after(criterion, CRITERION_SIZE);
}

static const char *relation_words(int relation)
{
    static const char words[][5] = {"", "!= ", "< ", "<= ", "> ", ">= ", ""};

    return words[relation];
}

static void check_depth(cmock_call_t *call, int parameter, void *depth)
{
    compare_as_configured(call, parameter, (const long *)depth);
}

/* Compares the positional value in another way than the configured one. */
static void check_mode(cmock_call_t *call, int parameter, void *data)
{
    const criterion_t *criterion = (const criterion_t *)data;
    void *expected = entry_value((entry_t *)call->entry, call->function, parameter);

    if (criterion->subject == CMOCK_ADDRESSES) {
        compare_addresses(call, parameter, expected);
    } else {
        compare_elements(call, parameter, expected, criterion->count, CMOCK_ROUGHLY, 0);
    }
}

/* What the argument points to. If it is NULL, that is a mismatch. */
static void *target_or_mismatch(cmock_call_t *call, int parameter)
{
    void *target = pointer_at(call->cmock_arguments[parameter]);

    if (!target) {
        mismatch(call, parameter, " Actual pointer was NULL");
    }
    return target;
}

static void check_equal(cmock_call_t *call, int parameter, void *data)
{
    const criterion_t *criterion = (const criterion_t *)data;
    const cmock_type_t *type = type_of(call->function, parameter);
    void *expected = operand_of(data);
    void *actual = call->cmock_arguments[parameter];

    if (criterion->subject == CMOCK_ELEMENTS) {
        compare_elements(call, parameter, expected, criterion->count, CMOCK_EQ, 0);
    } else if (criterion->subject == CMOCK_STRINGS && !type->assertion) {
        cmock_match_text(call, parameter, (const char *)pointer_at(expected), (const char *)pointer_at(actual));
    } else if (criterion->subject == CMOCK_TARGET) {
        actual = target_or_mismatch(call, parameter);
        if (actual) {
            compare_value(call, parameter, target_of(call->function->module, type), expected, actual, CMOCK_EQ);
        }
    } else if (criterion->subject == CMOCK_ADDRESSES) {
        compare_addresses(call, parameter, expected);
    } else {
        compare_value(call, parameter, type, expected, actual, CMOCK_EQ);
    }
}

static void check_different(cmock_call_t *call, int parameter, void *data)
{
    const criterion_t *criterion = (const criterion_t *)data;
    const cmock_module_t *module = call->function->module;
    const cmock_type_t *type = type_of(call->function, parameter);
    void *excluded = operand_of(data);
    void *actual = call->cmock_arguments[parameter];
    text_t text;

    if (criterion->subject != CMOCK_ITSELF) {
        type = target_of(module, type);
        actual = target_or_mismatch(call, parameter);
        excluded = criterion->subject == CMOCK_TARGET ? excluded : pointer_at(excluded);
    }
    if (!actual || !excluded) {
        return;
    }
    if (criterion->subject == CMOCK_STRINGS) {
        if (are_same_text((const char *)excluded, (const char *)actual)) {
            mismatch_strings(call, parameter, relation_words(CMOCK_NE), (const char *)excluded, (const char *)actual);
        }
    } else if (are_equal(module, type, excluded, actual, CMOCK_EQ) && mismatch_start(call, parameter, &text)) {
        text_format(&text, " Expected %s", relation_words(CMOCK_NE));
        show_value(&text, module, type, excluded, NULL);
        text_add(&text, " Was ");
        show_value(&text, module, type, actual, NULL);
        mismatch_report(call, parameter, &text);
    }
}

static int integers_relate(const criterion_t *criterion, const void *actual, const void *bound, const void *tolerance)
{
    int has_sign = criterion->kind == CMOCK_SIGNED;
    wide_t minuend, difference;
    int sign;

    wide_load(&minuend, actual, criterion->size, has_sign);
    wide_load(&difference, bound, criterion->size, has_sign);
    wide_subtract_from(&difference, &minuend);
    sign = wide_sign(&difference);
    switch (criterion->relation) {
    case CMOCK_LT: return sign < 0;
    case CMOCK_LE: return sign <= 0;
    case CMOCK_GT: return sign > 0;
    case CMOCK_GE: return sign >= 0;
    default: break;
    }
    if (sign < 0) {
        wide_subtract_from(&difference, NULL);
    }
    wide_load(&minuend, tolerance, criterion->size, has_sign);
    wide_subtract_from(&difference, &minuend);
    return wide_sign(&difference) >= 0;
}

static void show_number(text_t *text, const criterion_t *criterion, const void *value, const void *other)
{
    if (criterion->floating) {
        show_floating(text, criterion->floating, criterion->size, value, other);
    } else {
        text_integer(text, value, criterion->size, criterion->kind == CMOCK_SIGNED ? 'd' : 'u', 0);
    }
}

static void check_number(cmock_call_t *call, int parameter, void *data)
{
    const criterion_t *criterion = (const criterion_t *)data;
    void *bound = operand_of(data);
    void *tolerance = criterion->relation == CMOCK_NEAR ? bytes_after(bound, criterion->size) : NULL;
    void *actual = criterion->subject == CMOCK_TARGET ? target_or_mismatch(call, parameter) : call->cmock_arguments[parameter];
    text_t text;

    if (!actual || (criterion->floating
                        ? floats_relate(criterion->floating, criterion->size, criterion->relation, actual, bound, tolerance)
                        : integers_relate(criterion, actual, bound, tolerance))) {
        return;
    }
    if (mismatch_start(call, parameter, &text)) {
        text_format(&text, " Expected %s", relation_words(criterion->relation));
        show_number(&text, criterion, bound, actual);
        if (tolerance) {
            text_add(&text, " +/- ");
            show_number(&text, criterion, tolerance, NULL);
        }
        text_add(&text, " Was ");
        show_number(&text, criterion, actual, bound);
        mismatch_report(call, parameter, &text);
    }
}

static void write_output(cmock_call_t *call, int parameter, void *data)
{
    const fill_t *fill = (const fill_t *)data;
    void *source = pointer_at(&fill->source);
    void *target = pointer_at(call->cmock_arguments[parameter]);

    if (!target) {
        cmock_fail(call, parameter, "Pointer is NULL.");
    } else if (fill->size > (size_t)-1 / 2) {
        cmock_fail(call, parameter, "The output has a negative size.");
    } else if (fill->size && !source) {
        cmock_fail(call, parameter, "The source of the output is NULL.");
    } else if (fill->size && source != target) {
        CMOCK_MEMCPY(target, source, fill->size);
    }
}
