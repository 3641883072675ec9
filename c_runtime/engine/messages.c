/* ==== Messages: calls as JSON, for `cmock-host test` to show and to make suggestions of ====
 *
 * Numbers are hexadecimal, with all the digits of their type. The caller holds the lock. */

#if REPORTS_CALLS
static struct {
    cmock_listener_t listener; /* set while one is being written */
    size_t length;
    char chars[32768];
} message_out;

/* From here on, further members and elements are left out. What then still does not fit is no JSON, and is dropped. */
#define is_message_full() (message_out.length > sizeof message_out.chars / 2)

static void json_add(const char *more)
{
    while (*more && message_out.length < sizeof message_out.chars) {
        message_out.chars[message_out.length++] = *more++;
    }
}

static void json_text(const char *before, const char *text)
{
    json_add(before);
    json_add("\"");
    json_add(text);
    json_add("\"");
}

/* A number has its highest byte first. */
static void json_hex(const char *before, const void *value, size_t size, int is_number)
{
    char digits[3];
    size_t i;

    json_add(before);
    json_add("\"");
    for (digits[2] = '\0', i = 0; i < size; i++) {
        unsigned byte = ((const unsigned char *)value)[is_number ? native_place(size - 1 - i, size) : i];

        digits[0] = "0123456789abcdef"[byte / 16 % 16];
        digits[1] = "0123456789abcdef"[byte % 16];
        json_add(digits);
    }
    json_add("\"");
}

static void json_number(const char *before, size_t number)
{
    json_hex(before, &number, sizeof number, 1);
}

static void json_value(const cmock_module_t *module, const cmock_type_t *type, void *value);

static void json_elements(const cmock_module_t *module, const cmock_type_t *element, void *first, size_t count)
{
    size_t i;

    if (element->size == 1 && element->kind >= CMOCK_SIGNED && element->kind <= CMOCK_HEX && count <= 1024) {
        json_hex("{\"bytes\":", first, count, 0);
        json_add("}");
        return;
    }
    json_add("{\"elements\":[");
    for (i = 0; i < count && !is_message_full(); i++) {
        json_add(i ? "," : "");
        json_value(module, element, bytes_after(first, i * element->size));
    }
    json_add(i == count ? "]}" : i ? ",\"unknown\"]}" : "\"unknown\"]}");
}

static void json_members(const cmock_module_t *module, const cmock_type_t *type, void *value)
{
    const cmock_part_t *member;

    json_add("{\"members\":[");
    for (member = type->parts; member && member->name; member++) {
        json_text(member == type->parts ? "[" : ",[", member->name);
        json_add(",");
        if (member->type) {
            json_value(module, module->types + member->type, bytes_after(value, (size_t)member->value));
        } else {
            cmock_integer_t bits = type->read_bit_field(value, member->value);

            json_hex("{\"signed\":", &bits, sizeof bits, 1);
            json_add("}");
        }
        json_add("]");
    }
    json_add("]}");
}

/* Follows no pointer. `value` may be NULL. */
static void json_value(const cmock_module_t *module, const cmock_type_t *type, void *value)
{
    int is_whole = type->kind == CMOCK_STRUCT || type->kind == CMOCK_ARRAY || type->kind == CMOCK_BYTES;

    if (!value || type->kind == CMOCK_NOTHING || (is_whole && is_message_full())) {
        json_add("\"unknown\"");
    } else if (type->kind == CMOCK_STRUCT) {
        json_members(module, type, value);
    } else if (type->kind == CMOCK_ARRAY) {
        json_elements(module, target_of(module, type), value, element_count(type, target_of(module, type)));
    } else {
        if (enumerator_of(type, value)) {
            json_text("{\"enumerator\":", enumerator_of(type, value));
        } else if (type->kind == CMOCK_BOOLEAN && type->size == 1 && *(unsigned char *)value <= 1) {
            json_add(*(unsigned char *)value ? "{\"bool\":true" : "{\"bool\":false");
        } else if (is_whole) {
            json_hex("{\"opaque\":", value, type->size < 64 ? type->size : 64, 0);
        } else {
            json_hex(is_text(type) ? "{\"string\":" : is_pointer(type) ? "{\"pointer\":" : is_floating(type) ? "{\"real\":"
                     : is_signed(type) ? "{\"signed\":" : "{\"unsigned\":", value, type->size, 1);
        }
        json_add("}");
    }
}

/* False if nobody listens, or if a signal handler has come between. The call's address tells it from others. */
static int message_begin(cmock_listener_t listener, const char *kind, const cmock_call_t *call)
{
    if (!listener || message_out.listener) {
        return 0;
    }
    message_out.listener = listener;
    message_out.length = 0;
    json_text("{", kind);
    json_hex(":{\"id\":", &call, sizeof call, 1);
    return 1;
}

static void message_end(void)
{
    json_add("}}");
    message_out.listener(message_out.chars, message_out.length);
    message_out.listener = NULL;
}

/* The arguments follow, and then a `]`. Where a known variable is tells where the program was loaded. */
static void json_call(const cmock_function_t *function)
{
    json_text(",\"function\":", function->names);
    json_number(",\"anchor\":", (size_t)&cmock_listener);
    json_add(",\"arguments\":[");
}

/* A `}` follows. */
static void json_argument(const cmock_function_t *function, int parameter, void *value)
{
    json_text(parameter ? ",{\"name\":" : "{\"name\":", name_of(function, parameter));
    json_add(",\"value\":");
    json_value(function->module, type_of(function, parameter), value);
}

static void json_result(const cmock_function_t *function, void *result)
{
    if (type_of(function, CMOCK_RESULT)->size) {
        json_add(",\"result\":");
        json_value(function->module, type_of(function, CMOCK_RESULT), result);
    }
}

static void send_return(cmock_listener_t listener, const cmock_call_t *call, const cmock_function_t *function, void *result)
{
    if (message_begin(listener, "return", call)) {
        json_result(function, result);
        message_end();
    }
}

static void send_last_call(cmock_listener_t listener, last_call_t *last, unsigned long earlier_calls)
{
    size_t used = 0;
    int i;

    if (message_begin(listener, "call", last->call)) {
        json_number(",\"earlier_calls\":", earlier_calls);
        json_call(last->function);
        next_kept(last, &used, type_of(last->function, CMOCK_RESULT));
        for (i = 0; i < last->function->parameter_count; i++) {
            json_argument(last->function, i, next_kept(last, &used, type_of(last->function, i)));
            json_add("}");
        }
        json_add("]");
        message_end();
    }
}

static void send_last_calls(cmock_listener_t listener)
{
    unsigned long first = calls_made > LAST_CALLS ? calls_made - LAST_CALLS : 0, begun, open;

    for (begun = first; begun < calls_made; begun++) {
        send_last_call(listener, last_calls + begun % LAST_CALLS, begun);
        for (open = begun + 1; open-- > first;) {
            last_call_t *last = last_calls + open % LAST_CALLS;
            size_t used = 0;

            if (last->calls_at_return == begun + 1) {
                send_return(listener, last->call, last->function, next_kept(last, &used, type_of(last->function, CMOCK_RESULT)));
            }
        }
    }
}
#endif

cmock_listener_t cmock_listener;

void cmock_hand_over_calls(cmock_listener_t listener, int has_crashed)
{
#if REPORTS_CALLS
    /* A thread that has crashed may hold the lock for ever. */
    if (!has_crashed) {
        LOCK();
    }
    if (listener && !cmock_listener) {
        send_last_calls(listener);
    }
    if (calls_made) {
        /* A pointer among their arguments would hide a leak from a sanitizer. */
        CMOCK_MEMSET(last_calls, 0, sizeof last_calls);
    }
    calls_made = 0;
    if (!has_crashed) {
        UNLOCK();
    }
#else
    (void)listener, (void)has_crashed;
#endif
}
