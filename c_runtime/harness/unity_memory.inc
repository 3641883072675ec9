/* Part of unity.c: assertions on strings and on bytes. */

#define UNITY_BYTES(pointer) ((UNITY_PTR_ATTRIBUTE const UNITY_UINT8 *)(pointer))

/* How many characters two strings share from their start, up to `length`. */
static UNITY_UINT32 unity_shared_length(const char *expected, const char *actual, UNITY_UINT32 length)
{
    UNITY_UINT32 nth = 0;
    while (nth < length && expected[nth] && expected[nth] == actual[nth]) {
        nth++;
    }
    return nth;
}

static int unity_strings_match(const char *expected, const char *actual, UNITY_UINT32 length)
{
    UNITY_UINT32 nth;
    if (!expected || !actual) {
        return expected == actual;
    }
    nth = unity_shared_length(expected, actual, length);
    return nth == length || expected[nth] == actual[nth];
}

static void unity_print_string(const char *before, const char *text, UNITY_UINT32 length)
{
    UnityPrint(before);
    UnityPrint(text ? "'" : "NULL");
    UnityPrintLen(text, length);
    UnityPrint(text ? "'" : "");
}

/* Starts a failure, and returns true, if the strings differ. */
static int unity_string_fails(const char *expected, const char *actual, UNITY_UINT32 length, UNITY_UINT element,
                              UNITY_LINE_TYPE line)
{
    if (unity_strings_match(expected, actual, length)) {
        return 0;
    }
    unity_start_failure(line);
    unity_print_element(element);
    unity_print_string(" Expected ", expected, length);
    unity_print_string(" Was ", actual, length);
    if (expected && actual) {
        UNITY_UINT32 nth = unity_shared_length(expected, actual, length);
        UnityPrint(" Character ");
        UnityPrintNumberUnsigned(nth);
        unity_print_integers((UNITY_UINT8)expected[nth], (UNITY_UINT8)actual[nth], UNITY_LETTER);
    }
    return 1;
}

void UnityCheckString(const char *expected, const char *actual, UNITY_UINT32 length, int relation,
                      const char *message, UNITY_LINE_TYPE line)
{
    UNITY_LEAVE_IF_DECIDED();
    if (relation == UNITY_IS_EQUAL) {
        if (unity_string_fails(expected, actual, length, UNITY_NO_ELEMENT, line)) {
            UNITY_END_FAILURE(message);
        }
    } else if (length == 0) {
        unity_start_pointless(line);
        UNITY_END_FAILURE(message);
    } else if (unity_strings_match(expected, actual, length)) {
        unity_start_failure(line);
        UnityPrint(" Expected strings to be different");
        UNITY_END_FAILURE(message);
    }
}

void UnityCheckStrings(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count, int each,
                       const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT index;
    UNITY_LEAVE_IF_DECIDED();
    if (unity_arrays_fail(expected, actual, count, line)) {
        UNITY_END_FAILURE(message);
    }
    for (index = 0; index < count && expected != actual; index++) {
        const char *wanted = each ? (const char *)expected : ((const char *const *)expected)[index];
        const char *found = ((const char *const *)actual)[index];
        if (unity_string_fails(wanted, found, UNITY_WHOLE_STRING, count > 1 ? index : UNITY_NO_ELEMENT, line)) {
            UNITY_END_FAILURE(message);
        }
    }
}

void UnityCheckMemory(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT size, UNITY_UINT count,
                      int each, const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT index, nth;
    UNITY_LEAVE_IF_DECIDED();
    if (size == 0 && count != 0) {
        unity_start_pointless(line);
        UNITY_END_FAILURE(message);
    }
    if (unity_arrays_fail(expected, actual, count, line)) {
        UNITY_END_FAILURE(message);
    }
    for (index = 0; index < count && actual; index++) {
        for (nth = 0; nth < size; nth++) {
            UNITY_UINT8 wanted = UNITY_BYTES(expected)[(each ? 0 : index * size) + nth];
            UNITY_UINT8 found = UNITY_BYTES(actual)[index * size + nth];
            if (wanted != found) {
                unity_start_failure(line);
                UnityPrint(" Memory Mismatch.");
                unity_print_element(count > 1 ? index : UNITY_NO_ELEMENT);
                UnityPrint(" Byte ");
                UnityPrintNumberUnsigned(nth);
                unity_print_integers(wanted, found, UNITY_HEX + 1);
                UNITY_END_FAILURE(message);
            }
        }
    }
}

/* Unity 2.7 takes the value of a byte for `expected`, and earlier releases the address of an element. */
void UnityCheckEachMemory(UNITY_UINT expected, UNITY_INTERNAL_PTR actual, UNITY_UINT size, UNITY_UINT count,
                          const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT8 byte = (UNITY_UINT8)expected;
    int is_byte = (UNITY_INT)expected >= -128 && (UNITY_INT)expected <= 255;
    if (is_byte && size > 1) {
        UnityFail(" Elements of several bytes need the address of the expected one.", line);
    } else {
        UNITY_INTERNAL_PTR element = is_byte ? &byte : (UNITY_INTERNAL_PTR)(UNITY_PTR_TO_INT)expected;
        UnityCheckMemory(element, actual, size, count, 1, message, line);
    }
}

void UnityCheckMemoryDiffers(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT size,
                             const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT nth;
    UNITY_LEAVE_IF_DECIDED();
    if (size == 0) {
        unity_start_pointless(line);
        UNITY_END_FAILURE(message);
    }
    for (nth = 0; nth < size && expected != actual; nth++) {
        if (!expected || !actual || UNITY_BYTES(expected)[nth] != UNITY_BYTES(actual)[nth]) {
            return;
        }
    }
    unity_start_failure(line);
    UnityPrint(" Memory Mismatch. Expected memory to be different");
    UNITY_END_FAILURE(message);
}
