/* ==== Failures ====
 *
 * A message is "[ what differs:]Function f[ Argument p]:phrase", as Unity would print it.
 * A failure does not always jump, so every caller carries on safely. */

#define MISMATCH_PHRASE "Function called with unexpected argument value."

/* Chooses the words of a message. */
#define SAY(in_full, tersely) (CMOCK_TERSE ? tersely : in_full)

/* Chips with 16-bit pointers may hold every string in their little RAM, so they do without the longest advice. */
#define GIVES_ADVICE (!CMOCK_TERSE && sizeof(void *) > 2)
#define ADVISE(in_full, tersely) (GIVES_ADVICE ? in_full : tersely)

/* Starts the part about what differs, which leaves room for the names and the phrase. */
static void failure_start(text_t *text)
{
    text_start(text, TEXT_ROOM / 2);
}

static void failure_name(text_t *text, const cmock_function_t *function, int parameter)
{
    text->limit = TEXT_ROOM;
    if (text->length) {
        text_char(text, ':');
    }
    if (PORT_SHOWS_NAMES && function) {
        text_format(text, "Function %s", function->names);
        if (parameter >= 0) {
            text_format(text, " Argument %s", name_of(function, parameter));
        }
        text_char(text, ':');
    }
}

static void vfail(const cmock_function_t *function, int parameter, place_t place, const char *format, va_list values)
{
    text_t text;

    failure_start(&text);
    failure_name(&text, function, parameter);
    text_vformat(&text, format, values);
    report(text.chars, place);
}

/* `function` may be NULL. */
static void fail(const cmock_function_t *function, int parameter, place_t place, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    vfail(function, parameter, place, format, values);
    va_end(values);
}

/* `format` may hold one %s, for the function's name. */
static void say(const cmock_function_t *function, place_t place, const char *format)
{
    text_t text;

    text_start(&text, TEXT_ROOM);
    text_format(&text, format, function->names);
    note_at_place(text.chars, place);
}

/* Terse builds leave out warnings and notes. */
#define inform(function, place, format) (CMOCK_TERSE ? (void)0 : say(function, place, format))

#define OUT_OF_MEMORY "CMock has run out of memory. Please allocate more."

static void *take_or_fail(size_t size, place_t place)
{
    void *block = pool_take(size);

    if (!block) {
        report(OUT_OF_MEMORY, place);
    }
    return block;
}

/* Has Unity's failures in a callback or an assertion name the mock. */
static void name_in_failures(const cmock_function_t *function, int parameter)
{
    port_name(function->names, parameter >= 0 ? name_of(function, parameter) : NULL);
}
