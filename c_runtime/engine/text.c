/* ==== Text: messages without stdio ==== */

typedef struct {
    size_t length;
    size_t limit; /* what comes after this many characters is left out */
    char chars[CMOCK_MESSAGE_SIZE];
} text_t;

#define TEXT_ROOM (CMOCK_MESSAGE_SIZE - 1)

static void text_start(text_t *text, size_t limit)
{
    text->length = 0;
    text->limit = limit;
    text->chars[0] = '\0';
}

static void text_char(text_t *text, char next)
{
    if (text->length < text->limit) {
        text->chars[text->length++] = next;
        text->chars[text->length] = '\0';
    } else {
        CMOCK_MEMSET(text->chars + text->length - 3, '.', 3);
    }
}

static void text_add(text_t *text, const char *more)
{
    while (*more) {
        text_char(text, *more++);
    }
}

/* `style` is 'd', 'u', 'x' or 'X'. Zeros are put in front up to `width` digits. */
static void text_wide(text_t *text, const wide_t *number, char style, size_t width)
{
    char digits[WIDEST_INTEGER * CHAR_BIT / 3 + 1];
    size_t count = 0;
    wide_t wide;

    wide = *number;
    if (wide_sign(&wide) < 0) {
        text_char(text, '-');
        wide_subtract_from(&wide, NULL);
    }
    do {
        unsigned digit = wide_divide(&wide, style == 'x' || style == 'X' ? 16 : 10);

        digits[count++] = (char)(digit < 10 ? '0' + digit : (style == 'x' ? 'a' : 'A') + (digit - 10));
    } while (count < sizeof digits && (count < width || wide_sign(&wide)));
    while (count) {
        text_char(text, digits[--count]);
    }
}

static void text_integer(text_t *text, const void *value, size_t size, char style, size_t width)
{
    wide_t wide;

    wide_load(&wide, value, size, style == 'd');
    text_wide(text, &wide, style, width);
}

static void text_place(text_t *text, place_t place);

/* Besides what cmock.h lists, it knows %P for a place. */
static void text_vformat(text_t *text, const char *format, va_list values)
{
    for (; *format; format++) {
        size_t width = 0;
        int longs = 0; /* 3 stands for z */

        if (*format != '%' || *++format == '%') {
            text_char(text, *format);
            continue;
        }
        for (; !CMOCK_TERSE && *format >= '0' && *format <= '9'; format++) {
            width = width * 10 + (size_t)(*format - '0');
        }
        for (; !CMOCK_TERSE && (*format == 'l' || *format == 'z'); format++) {
            longs += *format == 'l' ? 1 : 3;
        }
        if (*format == 's') {
            text_add(text, va_arg(values, const char *));
        } else if (!CMOCK_TERSE && *format == 'P') {
            text_place(text, va_arg(values, place_t));
        } else if (!CMOCK_TERSE && *format == 'c') {
            text_char(text, (char)va_arg(values, int));
        } else if (CMOCK_TERSE || (*format != 'd' && *format != 'u' && *format != 'x' && *format != 'X')) {
            /* Its value cannot be skipped, so no later one can be read. */
            text_add(text, "...");
            return;
        } else if (longs > 2) {
            size_t value = va_arg(values, size_t);
            text_integer(text, &value, sizeof value, *format, width);
        } else if (longs > 1) {
            cmock_integer_t value = va_arg(values, cmock_integer_t);
            text_integer(text, &value, sizeof value, *format, width);
        } else if (longs) {
            long value = va_arg(values, long);
            text_integer(text, &value, sizeof value, *format, width);
        } else {
            int value = va_arg(values, int);
            text_integer(text, &value, sizeof value, *format, width);
        }
    }
}

static void text_format(text_t *text, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    text_vformat(text, format, values);
    va_end(values);
}

/* Quotes at most `most` characters, from the one at `from`. Unity escapes what cannot be printed. */
static void text_quote(text_t *text, const char *string, size_t from, size_t most)
{
    if (!string) {
        text_add(text, "NULL");
        return;
    }
    text_add(text, from ? "'..." : "'");
    for (string += from; most && *string; most--) {
        text_char(text, *string++);
    }
    text_add(text, most ? "'" : "...'");
}
