/* Part of unity.c: TEST_PRINTF, which knows %d %i %u %x %X %b %p %c %s %f %g and the lengths l and ll. */
#include <stdarg.h>

static UNITY_UINT unity_take_integer(va_list *arguments, int longs, int is_signed)
{
#ifdef UNITY_SUPPORT_64
    if (longs > 1) {
        return va_arg(*arguments, UNITY_UINT64);
    }
#endif
    if (longs) {
        return is_signed ? (UNITY_UINT)va_arg(*arguments, long) : (UNITY_UINT)va_arg(*arguments, unsigned long);
    }
    return is_signed ? (UNITY_UINT)va_arg(*arguments, int) : (UNITY_UINT)va_arg(*arguments, unsigned);
}

static void unity_print_conversion(char letter, int longs, va_list *arguments)
{
    switch (letter) {
    case 'd':
    case 'i':
        UnityPrintNumber((UNITY_INT)unity_take_integer(arguments, longs, 1));
        break;
    case 'u':
        UnityPrintNumberUnsigned(unity_take_integer(arguments, longs, 0));
        break;
    case 'x':
    case 'X':
        unity_print_integer("", unity_take_integer(arguments, longs, 0), UNITY_HEX + (int)sizeof(UNITY_UINT));
        break;
    case 'b':
        UnityPrint("0b");
        UnityPrintMask((UNITY_UINT)-1, unity_take_integer(arguments, longs, 0));
        break;
    case 'p':
        unity_print_integer("", UNITY_AS_PTR(UNITY_CAST) va_arg(*arguments, void *), UNITY_AS_PTR(UNITY_VALUE_STYLE));
        break;
    case 'c':
        unity_print_character((char)va_arg(*arguments, int));
        break;
    case 's':
        UnityPrint(va_arg(*arguments, const char *));
        break;
#ifndef UNITY_EXCLUDE_FLOAT_PRINT
    case 'f':
    case 'g':
        UnityPrintFloat((UNITY_DOUBLE)va_arg(*arguments, double));
        break;
#endif
    default:
        UnityPrint(letter == '%' ? "" : "%");
        unity_print_character(letter);
    }
}

void UnityPrintF(UNITY_LINE_TYPE line, const char *format, ...)
{
    va_list arguments;
    unity_print_remark(line, "INFO", format ? "" : NULL);
    va_start(arguments, format);
    for (; format && *format; format++) {
        if (*format == '\n') {
            UNITY_PRINT_EOL();
        } else if (*format == '%' && format[1]) {
            int longs = 0;
            for (format++; *format == 'l' && format[1]; format++) {
                longs++;
            }
            unity_print_conversion(*format, longs, &arguments);
        } else {
            unity_print_character(*format);
        }
    }
    va_end(arguments);
    UNITY_PRINT_EOL();
}
