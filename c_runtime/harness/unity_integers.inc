/* Part of unity.c: assertions on integers, pointers and bits. */

#define UNITY_NO_ELEMENT ((UNITY_UINT)-1)

static void unity_print_element(UNITY_UINT index)
{
    if (index != UNITY_NO_ELEMENT) {
        UnityPrint(" Element ");
        UnityPrintNumberUnsigned(index);
    }
}

/* The words between the two values of a failed ordering, which names the actual one first. */
static void unity_print_ordering(int relation)
{
    UnityPrint(relation == UNITY_IS_NOT_EQUAL  ? " to be not equal to "
               : (relation & UNITY_IS_GREATER) ? " to be greater than "
                                               : " to be less than ");
    UnityPrint((relation & UNITY_IS_EQUAL) ? "or equal to " : "");
}

static int unity_is_signed(int style)
{
    return style & (UNITY_SIGNED | UNITY_LETTER);
}

/* Cuts a value to its size and, if it is signed, spreads its sign over the rest. */
static UNITY_UINT unity_narrow(UNITY_UINT value, int style)
{
    UNITY_UINT top = (UNITY_UINT)1 << ((style & UNITY_SIZE_BITS) * 8 - 1);
    value &= top | (top - 1);
    return unity_is_signed(style) ? (value ^ top) - top : value;
}

static void unity_print_integer(const char *before, UNITY_UINT value, int style)
{
    UnityPrint(before);
    if (style & UNITY_LETTER) {
        UNITY_OUTPUT_CHAR('\'');
        unity_print_character((char)value);
        UNITY_OUTPUT_CHAR('\'');
    } else if (style & UNITY_HEX) {
        UnityPrint("0x");
        UnityPrintNumberHex(value, (char)((style & UNITY_SIZE_BITS) * 2));
    } else if (style & UNITY_SIGNED) {
        UnityPrintNumber((UNITY_INT)value);
    } else {
        UnityPrintNumberUnsigned(value);
    }
}

static void unity_print_integers(UNITY_UINT expected, UNITY_UINT actual, int style)
{
    unity_print_integer(" Expected ", expected, style);
    unity_print_integer(" Was ", actual, style);
}

/* Starts a failure, and returns true, unless the relation holds. */
static int unity_integer_fails(UNITY_UINT delta, UNITY_UINT expected, UNITY_UINT actual, int relation, int style,
                               UNITY_UINT element, UNITY_LINE_TYPE line)
{
    int is_less, order;
    expected = unity_narrow(expected, style);
    actual = unity_narrow(actual, style);
    is_less = unity_is_signed(style) ? (UNITY_INT)actual < (UNITY_INT)expected : actual < expected;
    order = is_less ? UNITY_IS_LESS : actual == expected ? UNITY_IS_EQUAL : UNITY_IS_GREATER;
    if (relation == UNITY_IS_WITHIN) {
        delta = unity_narrow(delta, style & UNITY_SIZE_BITS);
        if ((is_less ? expected - actual : actual - expected) <= delta) {
            return 0;
        }
    } else if (relation & order) {
        return 0;
    }

    unity_start_failure(line);
    if (relation == UNITY_IS_WITHIN) {
        unity_print_integer(" Values Not Within Delta ", delta, style);
    }
    unity_print_element(element);
    if (relation == UNITY_IS_WITHIN || relation == UNITY_IS_EQUAL) {
        unity_print_integers(expected, actual, style);
    } else {
        unity_print_integer(" Expected ", actual, style);
        unity_print_ordering(relation);
        unity_print_integer("", expected, style);
    }
    return 1;
}

void UnityCheckInteger(UNITY_UINT delta, UNITY_UINT expected, UNITY_UINT actual, int relation, int style,
                       const char *message, UNITY_LINE_TYPE line)
{
    UNITY_LEAVE_IF_DECIDED();
    if (unity_integer_fails(delta, expected, actual, relation, style, UNITY_NO_ELEMENT, line)) {
        UNITY_END_FAILURE(message);
    }
}

static void unity_start_pointless(UNITY_LINE_TYPE line)
{
    unity_start_failure(line);
    UnityPrint(" You Asked Me To Compare Nothing, Which Was Pointless.");
}

/* Starts a failure, and returns true, if two arrays cannot be compared. */
static int unity_arrays_fail(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count,
                             UNITY_LINE_TYPE line)
{
    if (count == 0) {
#ifdef UNITY_COMPARE_PTRS_ON_ZERO_ARRAY
        return unity_integer_fails(0, UNITY_AS_PTR(UNITY_CAST) expected, UNITY_AS_PTR(UNITY_CAST) actual,
                                   UNITY_IS_EQUAL, UNITY_AS_PTR(UNITY_VALUE_STYLE), UNITY_NO_ELEMENT, line);
#else
        unity_start_pointless(line);
        return 1;
#endif
    }
    if (!expected == !actual) {
        return 0;
    }
    unity_start_failure(line);
    UnityPrint(actual ? " Expected pointer to be NULL" : " Actual pointer was NULL");
    return 1;
}

/* Copies bytes, as an array may be unaligned or of another type than its assertion names. */
static UNITY_UINT unity_read_integer(UNITY_INTERNAL_PTR array, UNITY_UINT index, int style)
{
    union {
        UNITY_UINT8 bytes[sizeof(UNITY_UINT)];
        UNITY_UINT16 of_2;
        UNITY_UINT32 of_4;
        UNITY_UINT widest;
    } value;
    UNITY_UINT size = (UNITY_UINT)style & UNITY_SIZE_BITS, nth;
    value.widest = 0;
    for (nth = 0; nth < size; nth++) {
        value.bytes[nth] = ((UNITY_PTR_ATTRIBUTE const UNITY_UINT8 *)array)[index * size + nth];
    }
    return size == 1 ? value.bytes[0] : size == 2 ? value.of_2 : size == 4 ? value.of_4 : value.widest;
}

void UnityCheckIntegers(UNITY_UINT delta, UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count,
                        int relation, int style, const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT index;
    UNITY_LEAVE_IF_DECIDED();
    if (unity_arrays_fail(expected, actual, count, line)) {
        UNITY_END_FAILURE(message);
    }
    for (index = 0; index < count && expected != actual; index++) {
        if (unity_integer_fails(delta, unity_read_integer(expected, index, style),
                                unity_read_integer(actual, index, style), relation, style, index, line)) {
            UNITY_END_FAILURE(message);
        }
    }
}

void UnityCheckEachInteger(UNITY_UINT expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count, int style,
                           const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT index;
    UNITY_LEAVE_IF_DECIDED();
    if (unity_arrays_fail(&expected, actual, count, line)) {
        UNITY_END_FAILURE(message);
    }
    for (index = 0; index < count; index++) {
        UNITY_UINT element = unity_read_integer(actual, index, style);
        if (unity_integer_fails(0, expected, element, UNITY_IS_EQUAL, style, index, line)) {
            UNITY_END_FAILURE(message);
        }
    }
}

/* Unity reads these as `unsigned`. Both readings must hold, so that what passes here passes there. */
void UnityCheckEachSize(UNITY_UINT expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count, const char *message,
                        UNITY_LINE_TYPE line)
{
    UnityCheckEachInteger(expected, actual, count, UNITY_AS_size_t(UNITY_ELEMENT_STYLE), message, line);
    UnityCheckEachInteger(expected, actual, count, UNITY_AS_UINT(UNITY_ELEMENT_STYLE), message, line);
}

void UnityCheckBits(UNITY_UINT mask, UNITY_UINT expected, UNITY_UINT actual, const char *message,
                    UNITY_LINE_TYPE line)
{
    UNITY_LEAVE_IF_DECIDED();
    if ((expected ^ actual) & mask) {
        unity_start_failure(line);
        UnityPrint(" Expected ");
        UnityPrintMask(mask, expected);
        UnityPrint(" Was ");
        UnityPrintMask(mask, actual);
        UNITY_END_FAILURE(message);
    }
}
