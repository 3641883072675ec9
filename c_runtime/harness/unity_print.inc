/* Part of unity.c: text and numbers, written one character at a time. */

#define UNITY_BITS_OF(type) ((int)sizeof(type) * 8)

static void unity_print_character(char character)
{
    if (character >= ' ' && character <= '~') {
        UNITY_OUTPUT_CHAR(character);
        return;
    }
    UNITY_OUTPUT_CHAR('\\');
    if (character == '\n' || character == '\r') {
        UNITY_OUTPUT_CHAR(character == '\n' ? 'n' : 'r');
    } else {
        UNITY_OUTPUT_CHAR('x');
        UnityPrintNumberHex((UNITY_UINT8)character, 2);
    }
}

void UnityPrintLen(const char *text, UNITY_UINT32 length)
{
    for (; text && length && *text; text++, length--) {
#ifdef UNITY_OUTPUT_COLOR
        if (length > 1 && text[0] == '\033' && text[1] == '[') {
            UNITY_OUTPUT_CHAR('\033');
            continue;
        }
#endif
        unity_print_character(*text);
    }
}

void UnityPrint(const char *text)
{
    UnityPrintLen(text, UNITY_WHOLE_STRING);
}

void UnityPrintNumberUnsigned(UNITY_UINT number)
{
    char digits[sizeof number * 3];
    int count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    while (count) {
        count--;
        UNITY_OUTPUT_CHAR(digits[count]);
    }
}

void UnityPrintNumber(UNITY_INT number)
{
    if (number < 0) {
        UNITY_OUTPUT_CHAR('-');
    }
    UnityPrintNumberUnsigned(number < 0 ? 0 - (UNITY_UINT)number : (UNITY_UINT)number);
}

void UnityPrintNumberHex(UNITY_UINT number, char digits)
{
    int shift = (UNITY_UINT8)digits * 4;
    if (shift > UNITY_BITS_OF(number)) {
        shift = UNITY_BITS_OF(number);
    }
    while (shift) {
        shift -= 4;
        UNITY_OUTPUT_CHAR("0123456789ABCDEF"[(number >> shift) & 0x0F]);
    }
}

void UnityPrintMask(UNITY_UINT mask, UNITY_UINT number)
{
    int digit;
    for (digit = UNITY_INT_WIDTH - 1; digit >= 0; digit--) {
        UNITY_OUTPUT_CHAR("XX01"[((mask >> digit) & 1) * 2 + ((number >> digit) & 1)]);
    }
}

#if !defined(UNITY_EXCLUDE_FLOAT) || !defined(UNITY_EXCLUDE_DOUBLE)
/* Sorts a value without <math.h>, which C89 and small targets lack the macros of. */
static int unity_kind_of(UNITY_DOUBLE number)
{
    UNITY_DOUBLE nothing = number * 0;
    if (nothing <= 0) {
        return UNITY_KIND_DETERMINATE;
    }
    return number > 0 ? UNITY_KIND_INF : number < 0 ? UNITY_KIND_NEG_INF : UNITY_KIND_NAN;
}

static const char *const unity_kind_names[] = { "Infinity", "Negative Infinity", "NaN", "Determinate" };
#endif

#ifndef UNITY_EXCLUDE_FLOAT_PRINT
#ifdef UNITY_EXCLUDE_DOUBLE
#define UNITY_DIGITS 7
#define UNITY_LEAST_MANTISSA 1000000L
#else
#define UNITY_DIGITS 9
#define UNITY_LEAST_MANTISSA 100000000L
#endif

#ifdef __SDCC
typedef float unity_widest_t;
#else
typedef double unity_widest_t;
#endif

/* The first UNITY_DIGITS digits of a positive number, rounded half to even. `exponent` is that of the first. */
static UNITY_INT32 unity_mantissa(UNITY_DOUBLE given, int *exponent)
{
    /* Ten to the tenth is exact even in a float, so few roundings add up. */
    const unity_widest_t most_scale = 1e10f, least = UNITY_LEAST_MANTISSA;
    unity_widest_t number = given;
    UNITY_INT32 mantissa;
    *exponent = UNITY_DIGITS - 1;
    while (number < least) {
        unity_widest_t scale = 10;
        for (--*exponent; scale < most_scale && number * scale < least; --*exponent) {
            scale *= 10;
        }
        number *= scale;
    }
    while (number >= least * 10) {
        unity_widest_t scale = 10;
        for (++*exponent; scale < most_scale && number / scale >= least * 10; ++*exponent) {
            scale *= 10;
        }
        number /= scale;
    }
    mantissa = (UNITY_INT32)number;
    number = (number - (unity_widest_t)mantissa) * 2;
    mantissa += number > 1 || (number >= 1 && mantissa % 2);
    if (mantissa >= UNITY_LEAST_MANTISSA * 10) {
        mantissa /= 10;
        ++*exponent;
    }
    return mantissa;
}

/* As printf's %g would, with UNITY_DIGITS digits. */
void UnityPrintFloat(UNITY_DOUBLE number)
{
    UNITY_INT32 mantissa, unit = UNITY_LEAST_MANTISSA;
    int exponent, place, is_plain;
    if (unity_kind_of(number) != UNITY_KIND_DETERMINATE) {
        UnityPrint(unity_kind_names[unity_kind_of(number)]);
        return;
    }
    if (number < 0) {
        UNITY_OUTPUT_CHAR('-');
        number = -number;
    }
    if (number <= 0) {
        UNITY_OUTPUT_CHAR('0');
        return;
    }
    mantissa = unity_mantissa(number, &exponent);
    is_plain = exponent >= -4 && exponent < UNITY_DIGITS;
    place = is_plain ? exponent : 0;
    if (place < 0) {
        UnityPrintLen("0.000", (UNITY_UINT32)(1 - place));
    }
    for (; mantissa || place >= 0; unit /= 10, place--) {
        UNITY_OUTPUT_CHAR((char)('0' + mantissa / unit));
        mantissa %= unit;
        if (place == 0 && mantissa) {
            UNITY_OUTPUT_CHAR('.');
        }
    }
    if (!is_plain) {
        UnityPrint(exponent < 0 ? "e-" : "e+");
        UnityPrint(exponent > -10 && exponent < 10 ? "0" : "");
        UnityPrintNumber(exponent < 0 ? -exponent : exponent);
    }
}
#endif
