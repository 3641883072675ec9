/* ==== Tracing: each call as it happens, with the data that its pointers lead to ==== */

#if REPORTS_CALLS > 1
/* A size may only look like one, and a string may have no end. That is no fault for a sanitizer to report. */
#ifdef __GNUC__
#define READS_ON_SUSPICION __attribute__((__no_sanitize_address__, __noinline__))
#else
#define READS_ON_SUSPICION
#endif

#define TRACED_BYTES 1024u

/* What -ftrivial-auto-var-init=pattern puts into variables that are given no value. */
#ifdef __clang__
enum { UNSET_BYTE = 0xAA, UNSET_REAL_BYTE = 0xFF };
#else
enum { UNSET_BYTE = 0xFE, UNSET_REAL_BYTE = 0xFE };
#endif

/* Where a real address cannot be told by its size, those of the stack and of static data still can. */
static int can_follow(const void *pointer)
{
    size_t address = (size_t)pointer, stack = (size_t)&address;

    return pointer && !is_made_up(pointer) &&
           (is_real_address(pointer) || address - stack < 0x10000 || (address > (size_t)cmock_begin && address < (size_t)&pool));
}

/* How many elements an argument points to, or 0 if it is not to be read. Of a string, it is the most. */
static size_t traced_count(const cmock_call_t *call, int parameter, const cmock_traced_t *traced)
{
    const cmock_type_t *type = type_of(call->function, parameter);
    size_t unit = target_of(call->function->module, type)->size;

    if (!(traced->how & CMOCK_TRACE_DATA) || !unit || !can_follow(pointer_at(call->cmock_arguments[parameter]))) {
        return 0;
    }
    if (traced->bound) {
        return traced->bound / unit;
    }
    if ((traced->how & CMOCK_TRACE_COUNTED) || ((traced->how & CMOCK_TRACE_SIZED) && unit == 1)) {
        long count = size_of_call(call, parameter);

        return count > 0 ? (size_t)count : 0;
    }
    return traced->how & CMOCK_TRACE_TEXT ? NO_LIMIT : type->target != 0;
}

/* Returns how many bytes it has copied. */
READS_ON_SUSPICION static size_t copy_traced(unsigned char *to, const volatile unsigned char *from, size_t size, int is_text)
{
    size_t i;

    for (i = 0; i < size && (!is_text || from[i]); i++) {
        to[i] = from[i];
    }
    return i;
}

static void json_data(const cmock_call_t *call, int parameter, const cmock_traced_t *traced)
{
    static aligned_t copy[TRACED_BYTES / sizeof(aligned_t)];
    const cmock_module_t *module = call->function->module;
    const cmock_type_t *element = target_of(module, type_of(call->function, parameter));
    size_t count = traced->how & CMOCK_TRACE_OUTPUT ? 0 : traced_count(call, parameter, traced);
    size_t shown = count && count > TRACED_BYTES / element->size ? TRACED_BYTES / element->size : count;
    int is_text = (traced->how & CMOCK_TRACE_TEXT) != 0, is_whole_string;
    size_t size;

    if (traced->element) {
        json_text(",\"element\":", traced->element);
    }
    json_add(traced->how & CMOCK_TRACE_WRITABLE ? ",\"is_writable\":true" : "");
    if (!shown || is_message_full()) {
        return;
    }
    size = copy_traced((unsigned char *)copy, (const unsigned char *)pointer_at(call->cmock_arguments[parameter]), shown * element->size, is_text);
    is_whole_string = count == NO_LIMIT && size < shown;
    json_add(!is_whole_string && (is_text ? size + 1 : shown) < count ? ",\"is_cut\":true,\"data\":" : ",\"data\":");
    if (is_text) {
        json_hex(is_whole_string ? "{\"text\":" : "{\"bytes\":", copy, size, 0);
        json_add("}");
    } else {
        json_elements(module, element, copy, shown);
    }
}

static void send_unexpected(const cmock_call_t *call, int is_endless)
{
    if (message_begin(cmock_listener, "unexpected", call)) {
        json_result(call->function, call->result);
        json_number(",\"unset\":", UNSET_BYTE);
        if (order_due()) {
            json_number(",\"due_line\":", line_of(order_due()->place));
        }
        json_add(is_endless ? ",\"is_endless\":true" : "");
        json_add(call->function->is_noreturn ? ",\"is_noreturn\":true" : "");
#if !defined(CMOCK_EXCLUDE_SETJMP) && !defined(CMOCK_NO_CLAUSES)
        json_add(innermost_run() ? ",\"can_leave\":true" : "");
#endif
        message_end();
    }
}

/* Whether the compiler's pattern for variables without a value fills it. A struct's padding may be zero. */
READS_ON_SUSPICION static int is_unset(const cmock_type_t *element, const volatile unsigned char *bytes, size_t size)
{
    unsigned pattern = is_floating(element) ? UNSET_REAL_BYTE : UNSET_BYTE;
    int is_whole = element->kind == CMOCK_STRUCT || element->kind == CMOCK_BYTES;
    size_t i, zeros = 0;

    for (i = 0; i < size; i++) {
        if (is_whole && !bytes[i] ? ++zeros > size / 2 : bytes[i] != pattern && !(is_whole && bytes[i] == UNSET_REAL_BYTE)) {
            return 0;
        }
    }
    return 1;
}

static void zero_output(cmock_call_t *call, int parameter, const cmock_traced_t *traced)
{
    const cmock_module_t *module = call->function->module;
    const cmock_type_t *element = target_of(module, type_of(call->function, parameter));
    size_t count = traced_count(call, parameter, traced);
    void *data = count ? pointer_at(call->cmock_arguments[parameter]) : NULL;

    count = count == NO_LIMIT ? 1 : count;
    if (count && count < TOO_LARGE / element->size && is_unset(element, (const unsigned char *)data, count * element->size)) {
        CMOCK_MEMSET(data, 0, count * element->size);
        if (message_begin(cmock_listener, "zeroed", call)) {
            json_number(",\"parameter\":", (size_t)parameter);
            json_number(",\"count\":", count);
            json_number(",\"size\":", count * element->size);
            json_add(",\"first\":");
            json_value(module, element, data);
            message_end();
        }
    }
}
#endif

/* Without a listener, the test's output gets a line. */
static void note_call(const cmock_call_t *call, int has_returned)
{
    text_t text;

    text_start(&text, TEXT_ROOM);
    if (has_returned) {
        text_format(&text, "%s returned ", call->function->names);
        show_value(&text, call->function->module, type_of(call->function, CMOCK_RESULT), call->result, NULL);
    } else {
        show_call(&text, call);
    }
    note_at_place(text.chars, TEST_PLACE);
}

void cmock_trace_call(const cmock_call_t *call, const cmock_traced_t *parameters)
{
    if (IS_OWN_CALL) {
        return;
    }
    if (REPORTS_CALLS < 2 || !cmock_listener) {
        note_call(call, 0);
    }
#if REPORTS_CALLS > 1
    LOCK();
    if (message_begin(cmock_listener, "call", call)) {
        int i;

        json_call(call->function);
        for (i = 0; i < call->function->parameter_count; i++) {
            json_argument(call->function, i, call->cmock_arguments[i]);
            json_data(call, i, parameters + i);
            json_add("}");
        }
        json_add("]");
        message_end();
    }
    UNLOCK();
#endif
    (void)parameters;
}

void cmock_trace_return(const cmock_call_t *call)
{
    if (IS_OWN_CALL || call->treatment == CALL_FAILED) {
        return;
    }
    if ((REPORTS_CALLS < 2 || !cmock_listener) && call->result) {
        note_call(call, 1);
    }
#if REPORTS_CALLS > 1
    LOCK();
    send_return(cmock_listener, call, call->function, call->result);
    UNLOCK();
#endif
}

void cmock_zero_outputs(cmock_call_t *call, const cmock_traced_t *parameters)
{
#if REPORTS_CALLS > 1
    int i;

    LOCK();
    for (i = 0; was_let_through(call) && i < call->function->parameter_count; i++) {
        if ((parameters[i].how & CMOCK_TRACE_WRITABLE) && !(parameters[i].how & CMOCK_TRACE_INPUT)) {
            zero_output(call, i, parameters + i);
        }
    }
    UNLOCK();
#endif
    (void)call, (void)parameters;
}
