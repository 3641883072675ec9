/* ==== Arguments: comparing one with what an expectation holds ====
 *
 * A mismatch fails the test only if the expectation is decisive. Otherwise the call moves on in silence. */

#define call_entry(call) ((call)->generation == pool.generation ? (entry_t *)(call)->entry : NULL)

/* The size argument that follows a pointer. */
#define size_of_call(call, parameter) long_at(type_of((call)->function, (parameter) + 1), (call)->cmock_arguments[(parameter) + 1])

static place_t call_place(const cmock_call_t *call)
{
    const entry_t *entry = call_entry(call);

    return entry ? entry->place : TEST_PLACE;
}

/* Notes a mismatch, and says whether it is to be reported. */
static int mismatch_counts(cmock_call_t *call)
{
    int is_reported = call->is_decisive && !call->has_mismatch;

    call->has_mismatch = 1;
    return is_reported;
}

static void mismatch_plainly(cmock_call_t *call, int parameter, const char *phrase)
{
    if (mismatch_counts(call)) {
        fail(call->function, parameter, call_place(call), phrase);
    }
}

static int mismatch_start_text(cmock_call_t *call, text_t *text)
{
    failure_start(text);
    return mismatch_counts(call);
}

/* Notes a mismatch. If true, the caller says what differs and reports it. A macro, so that terse builds drop that code. */
#define mismatch_start(call, parameter, text) \
    (CMOCK_TERSE ? (mismatch_plainly(call, parameter, (call)->phrase), 0) : mismatch_start_text(call, text))

/* Whether a legacy expectation goes by the address of a void *, where CMock before 2.7 read its first byte. */
static int is_legacy_void_address(const cmock_call_t *call, int parameter)
{
    const entry_t *entry = (const entry_t *)call->entry;

    return entry && parameter >= 0 && !(entry->flags & ENTRY_FLUENT) && type_of(call->function, parameter)->kind == CMOCK_BUFFER &&
           !(call->function->module->flags & (CMOCK_DEPTHS | CMOCK_VOID_BYTE));
}

static void mismatch_report(const cmock_call_t *call, int parameter, text_t *text)
{
    LOCK();
    failure_name(text, call->function, parameter);
    text_add(text, call->phrase);
    if (is_legacy_void_address(call, parameter)) {
        text_add(text, " A void * compares by address, unless :compare_void_byte is set.");
    }
    report(text->chars, call_place(call));
    UNLOCK();
}

/* A mismatch that needs no values to explain it. */
static void mismatch(cmock_call_t *call, int parameter, const char *difference)
{
    text_t text;

    if (mismatch_start(call, parameter, &text)) {
        text_add(&text, difference);
        mismatch_report(call, parameter, &text);
    }
}

void cmock_mismatch(cmock_call_t *call, int parameter, const char *format, ...)
{
    text_t text;
    va_list values;

    if (mismatch_start(call, parameter, &text)) {
        text_add(&text, " Expected ");
        va_start(values, format);
        text_vformat(&text, format, values);
        va_end(values);
        if (parameter >= 0) {
            text_add(&text, " Was ");
            show_argument(&text, call, parameter);
        }
        mismatch_report(call, parameter, &text);
    }
}

static void mismatch_strings(cmock_call_t *call, int parameter, const char *relation, const char *expected,
                             const char *actual)
{
    text_t text;

    if (mismatch_start(call, parameter, &text)) {
        show_strings(&text, relation, expected, actual);
        mismatch_report(call, parameter, &text);
    }
}

void cmock_match_text(cmock_call_t *call, int parameter, const char *expected, const char *actual)
{
    if (!are_same_text(expected, actual)) {
        mismatch_strings(call, parameter, "", expected, actual);
    }
}

/* Two rows of values to compare. */
typedef struct {
    const cmock_type_t *type;
    void *expected, *actual;
    size_t count;
    int how;        /* as for are_equal */
    int is_indexed; /* a failure says which element it is */
} values_t;

static void mismatch_values(cmock_call_t *call, int parameter, const values_t *values, size_t index)
{
    const cmock_type_t *type = values->type;
    text_t text;

    if (mismatch_start(call, parameter, &text)) {
        if (type->kind == CMOCK_STRUCT || type->kind == CMOCK_ARRAY) {
            text_format(&text, values->count > 1 ? " %s[%zu]" : " %s", name_of(call->function, parameter), index);
        } else if (values->is_indexed) {
            text_format(&text, " Element %zu", index);
        }
        show_difference(&text, call->function->module, type, bytes_after(values->expected, index * type->size),
                        bytes_after(values->actual, index * type->size), values->how);
        mismatch_report(call, parameter, &text);
    }
}

#define call_assertion(call, values) \
    (values)->type->assertion((values)->expected, (values)->actual, (values)->count, (CMOCK_LINE_TYPE)line_of(call_place(call)), (call)->phrase)

#if CMOCK_THREADS && CMOCK_FOR_UNITY && !defined(CMOCK_EXCLUDE_SETJMP)
/* Unity has one place to jump to, on the test's stack. Another thread borrows it, and keeps the lock meanwhile. */
static void assert_on_worker(cmock_call_t *call, const values_t *values)
{
    jmp_buf of_test;
    size_t size = sizeof of_test; /* for a constant, the compiler would write out both copies word by word */

    CMOCK_MEMCPY(of_test, Unity.AbortFrame, size);
    if (TEST_PROTECT()) {
        call_assertion(call, values);
    } else {
        call->has_mismatch = 1;
    }
    CMOCK_MEMCPY(Unity.AbortFrame, of_test, size);
}
#endif

static void run_assertion(cmock_call_t *call, int parameter, const values_t *values)
{
#if CMOCK_THREADS && CMOCK_FOR_UNITY && !defined(CMOCK_EXCLUDE_SETJMP)
    if (is_worker()) {
        assert_on_worker(call, values);
        return;
    }
#endif
    name_in_failures(call->function, parameter);
    UNLOCKED(call_assertion(call, values));
    port_name(NULL, NULL);
}

static void compare_values(cmock_call_t *call, int parameter, const values_t *values)
{
    const cmock_type_t *type = values->type;
    size_t index;

    /* A user's assertion can only fail the test, so bits stand in for it where that would be wrong. */
    if (type->assertion && call->is_decisive) {
        run_assertion(call, parameter, values);
        return;
    }
    index = first_different_element(call->function->module, type, values->expected, values->actual, values->count,
                                    type->assertion ? CMOCK_IDENTICAL : values->how);
    if (type->assertion && !type->size && values->expected != values->actual) {
        /* An incomplete type has no bits to go by. */
        index = 0;
    }
    if (index < values->count) {
        mismatch_values(call, parameter, values, index);
    }
}

static void compare_value(cmock_call_t *call, int parameter, const cmock_type_t *type, void *expected, void *actual,
                          int how)
{
    values_t values;

    if (is_its_bytes(type) && !type->assertion && first_different_byte(expected, actual, type->size) == type->size) {
        return;
    }
    values.type = type;
    values.expected = expected;
    values.actual = actual;
    values.count = 1;
    values.how = how;
    values.is_indexed = 0;
    compare_values(call, parameter, &values);
}

static void compare_addresses(cmock_call_t *call, int parameter, void *expected)
{
    cmock_type_t address;

    address = *type_of(call->function, parameter);
    address.kind = is_pointer(&address) ? (unsigned char)CMOCK_ADDRESS : address.kind;
    address.assertion = NULL;
    compare_value(call, parameter, &address, expected, call->cmock_arguments[parameter], CMOCK_EQ);
}

/* A depth that comes from a size argument, and is 0. Unlike one that the test gave, that is no mistake. */
#define DEPTH_EMPTY LONG_MIN

/* Compares `depth` elements behind the argument and behind the pointer stored at `stored`. */
static void compare_elements(cmock_call_t *call, int parameter, const cmock_type_t *element, void *stored, long depth, int how)
{
    const cmock_module_t *module = call->function->module;
    values_t values;

    values.type = element;
    values.expected = pointer_at(stored);
    values.actual = pointer_at(call->cmock_arguments[parameter]);
    values.count = (size_t)depth;
    values.how = how;
    values.is_indexed = 1;

    if (!values.expected) {
        /* CMock keeps its phrase about NULL for the types that it has an assertion for. */
        int is_plain = values.type->kind != CMOCK_SIGNED && values.type->kind != CMOCK_HEX && values.type->kind != CMOCK_APPROXIMATE;

        if (values.actual && (is_text(type_of(call->function, parameter)) || (is_plain && !values.type->assertion && !(module->flags & CMOCK_DEPTHS)))) {
            mismatch(call, parameter, " Expected NULL");
        } else if (values.actual) {
            mismatch_plainly(call, parameter, "Expected NULL.");
        }
    } else if ((!depth || depth == DEPTH_EMPTY) && (PORT_NO_ELEMENTS_MEANS_ADDRESS || (module->flags & CMOCK_SMART))) {
        compare_addresses(call, parameter, stored);
    } else if (depth <= 0 && depth != DEPTH_EMPTY) {
        call->is_decisive = 1;
        mismatch(call, parameter, depth ? " The depth is negative" : " You Asked Me To Compare Nothing, Which Was Pointless.");
    } else if (!values.actual) {
        mismatch(call, parameter, " Actual pointer was NULL");
    } else if (depth == DEPTH_EMPTY) {
        return;
    } else if (values.expected != values.actual || values.type->assertion || (how == CMOCK_EQ && is_floating(values.type))) {
        /* Tests pass made-up addresses, so one that equals itself is not followed without need. */
        compare_values(call, parameter, &values);
    }
}

/* What a legacy depth counts. Of `T name[n][m]` that is `T`, and not the rows. */
static const cmock_type_t *innermost_target(const cmock_module_t *module, const cmock_type_t *pointer)
{
    const cmock_type_t *target = target_of(module, pointer);

    return pointer->kind >= CMOCK_ROWS && target->kind == CMOCK_ARRAY ? target_of(module, target) : target;
}

/* The parameter that gives a pointer its depth by CMock's rule, or CMOCK_NO_PARAMETER. */
static int paired_size(const cmock_function_t *function, int parameter)
{
    return function->module->flags & CMOCK_DEPTHS ? slot_of(function, parameter)->sized_by - 1 : CMOCK_NO_PARAMETER;
}

#define follows_void(module, how) ((module)->flags & ((how) == CMOCK_ROUGHLY ? CMOCK_DEPTHS | CMOCK_VOID_BYTE : CMOCK_DEPTHS))

/* Compares as _Expect does. `depth` is NULL unless the test gave one. */
static void compare_as_configured(cmock_call_t *call, int parameter, const cmock_type_t *type, void *expected, const long *depth)
{
    const cmock_function_t *function = call->function;
    int how = ((entry_t *)call->entry)->flags & ENTRY_FLUENT ? CMOCK_CLOSELY : CMOCK_ROUGHLY;
    const cmock_type_t *element;
    int size_parameter;
    long count;

    if (type->assertion || type->kind <= CMOCK_ADDRESS || (type->kind == CMOCK_BUFFER && !follows_void(function->module, how))) {
        compare_value(call, parameter, type, expected, call->cmock_arguments[parameter], how);
        return;
    }
    element = innermost_target(function->module, type);
    size_parameter = paired_size(function, parameter);
    count = depth ? *depth : !is_text(type);
    if (!depth && size_parameter >= 0) {
        long size = long_at(type_of(function, size_parameter), entry_value((entry_t *)call->entry, function, size_parameter));

        /* A negative size is no length, but a signal such as "up to the terminator". */
        count = size > 0 ? size : size < 0 || is_text(type) ? count : DEPTH_EMPTY;
    } else if (!depth && type->parts && element->size) {
        count = type->parts->value / (long)element->size;
    }
    if (is_text(type) && !count) {
        cmock_match_text(call, parameter, (const char *)pointer_at(expected), (const char *)pointer_at(call->cmock_arguments[parameter]));
    } else {
        compare_elements(call, parameter, element, expected, count, how);
    }
}

static void check_depth(cmock_call_t *call, int parameter, void *depth)
{
    compare_as_configured(call, parameter, type_of(call->function, parameter),
                          entry_value((entry_t *)call->entry, call->function, parameter), (const long *)depth);
}
