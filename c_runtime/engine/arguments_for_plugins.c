/* ==== How plugins compare and show arguments ==== */

int cmock_equals(const cmock_call_t *call, int parameter, const void *value)
{
    return are_equal(call->function->module, type_of(call->function, parameter), pointer_at(&value), call->cmock_arguments[parameter], CMOCK_EQ);
}

static const char *hand_over(const text_t *text, char *out, size_t size)
{
    size_t length = text->length < size ? text->length : size - 1;

    CMOCK_MEMCPY(out, text->chars, length);
    out[length] = '\0';
    return out;
}

/* What is cut off ends in dots, for which it needs a little room. */
static void start_showing(text_t *text, size_t size)
{
    text_start(text, size > TEXT_ROOM ? TEXT_ROOM : LARGER(size, 4) - 1);
}

static const char *show_values(const cmock_call_t *call, int parameter, const cmock_values_t *values, char *out, size_t size)
{
    const cmock_type_t *type = type_of(call->function, parameter);
    text_t text;
    size_t i;

    start_showing(&text, size);
    for (i = 0; i < values->count; i++) {
        void *value = bytes_after(pointer_at(&values->cmock_items), i * values->size);

        text_add(&text, i ? ", " : "");
        if (is_text(type) && !is_made_up(pointer_at(value))) {
            text_quote(&text, (const char *)pointer_at(value), 0, SHOWN_CHARACTERS);
        } else {
            show_value(&text, call->function->module, type, value, NULL);
        }
    }
    return hand_over(&text, out, size);
}

const char *cmock_show_value(const cmock_call_t *call, int parameter, const void *value, char *out, size_t size)
{
    cmock_values_t one;

    one.cmock_items = value;
    one.size = one.count = 1;
    return show_values(call, parameter, &one, out, size);
}

const char *cmock_show_call(const cmock_call_t *call, char *out, size_t size)
{
    text_t text;

    start_showing(&text, size);
    show_call(&text, call);
    return hand_over(&text, out, size);
}
