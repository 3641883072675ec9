/* cmock-host's stand-in for Unity: its state and functions, and the few macros that all assertions are made of. */
#ifndef UNITY_INTERNALS_H
#define UNITY_INTERNALS_H

#include "unity_platform.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef UNITY_OUTPUT_CHAR_HEADER_DECLARATION
extern void UNITY_OUTPUT_CHAR_HEADER_DECLARATION;
#endif
#ifdef UNITY_OUTPUT_FLUSH_HEADER_DECLARATION
extern void UNITY_OUTPUT_FLUSH_HEADER_DECLARATION;
#endif

typedef void (*UnityTestFunction)(void);

struct UNITY_STORAGE_T {
    const char *TestFile;
    const char *CurrentTestName;
#ifndef UNITY_EXCLUDE_DETAILS
    const char *CurrentDetail1;
    const char *CurrentDetail2;
#endif
    UNITY_LINE_TYPE CurrentTestLineNumber;
    UNITY_COUNTER_TYPE NumberOfTests;
    UNITY_COUNTER_TYPE TestFailures;
    UNITY_COUNTER_TYPE TestIgnores;
    UNITY_COUNTER_TYPE CurrentTestFailed;
    UNITY_COUNTER_TYPE CurrentTestIgnored;
#ifdef UNITY_INCLUDE_EXEC_TIME
    UNITY_TIME_TYPE CurrentTestStartTime;
    UNITY_TIME_TYPE CurrentTestStopTime;
#endif
#ifndef UNITY_EXCLUDE_SETJMP_H
    jmp_buf AbortFrame;
#endif
};

extern struct UNITY_STORAGE_T Unity;

#ifdef UNITY_TEST_PROTECT
#define TEST_PROTECT() UNITY_TEST_PROTECT()
#elif defined(UNITY_EXCLUDE_SETJMP_H)
#define TEST_PROTECT() 1
#else
#define TEST_PROTECT() (setjmp(Unity.AbortFrame) == 0)
#endif

#ifdef UNITY_TEST_ABORT
#define TEST_ABORT() UNITY_TEST_ABORT()
#elif defined(UNITY_EXCLUDE_SETJMP_H)
#define TEST_ABORT() return
#else
#define TEST_ABORT() longjmp(Unity.AbortFrame, 1)
#define UNITY_ENDS_TEST UNITY_FUNCTION_ATTR(__noreturn__)
#endif
#ifndef UNITY_ENDS_TEST
#define UNITY_ENDS_TEST
#endif

#ifdef UNITY_EXCLUDE_DETAILS
#define UNITY_SET_DETAILS(function, argument)
#else
#define UNITY_SET_DETAILS(function, argument) \
    do { Unity.CurrentDetail1 = (function); Unity.CurrentDetail2 = (argument); } while (0)
#endif
#define UNITY_SET_DETAIL(function) UNITY_SET_DETAILS(function, 0)
#define UNITY_CLR_DETAILS() UNITY_SET_DETAILS(0, 0)

void UnityBegin(const char *file);
int UnityEnd(void);
void UnitySetTestFile(const char *file);
void UnityDefaultTestRun(UnityTestFunction test, const char *name, int line);
void UnityConcludeTest(void);

void UnityFail(const char *message, UNITY_LINE_TYPE line) UNITY_ENDS_TEST;
void UnityIgnore(const char *message, UNITY_LINE_TYPE line) UNITY_ENDS_TEST;
void UnityMessage(const char *message, UNITY_LINE_TYPE line);

#ifdef UNITY_USE_COMMAND_LINE_ARGS
/* Returns 0 to run the tests, less to list them, and more to stop. */
int UnityParseOptions(int argc, char **argv);
int UnityTestMatches(void);
#endif

void UnityPrint(const char *text);
void UnityPrintLen(const char *text, UNITY_UINT32 length);
void UnityPrintNumber(UNITY_INT number);
void UnityPrintNumberUnsigned(UNITY_UINT number);
void UnityPrintNumberHex(UNITY_UINT number, char digits);
void UnityPrintMask(UNITY_UINT mask, UNITY_UINT number);
#ifndef UNITY_EXCLUDE_FLOAT_PRINT
void UnityPrintFloat(UNITY_DOUBLE number);
#endif
#ifdef UNITY_INCLUDE_PRINT_FORMATTED
void UnityPrintF(UNITY_LINE_TYPE line, const char *format, ...);
#endif

/* What `actual` must be. The orderings are sets of these three bits. */
enum {
    UNITY_IS_EQUAL = 1,
    UNITY_IS_GREATER = 2,
    UNITY_IS_LESS = 4,
    UNITY_IS_GREATER_OR_EQUAL = UNITY_IS_GREATER | UNITY_IS_EQUAL,
    UNITY_IS_LESS_OR_EQUAL = UNITY_IS_LESS | UNITY_IS_EQUAL,
    UNITY_IS_NOT_EQUAL = UNITY_IS_GREATER | UNITY_IS_LESS,
    UNITY_IS_WITHIN = 8,
    UNITY_IS_NOT_WITHIN = 16
};

/* The kinds of floating-point value. */
enum { UNITY_KIND_INF, UNITY_KIND_NEG_INF, UNITY_KIND_NAN, UNITY_KIND_DETERMINATE };

/* The style of an integer is its size in bytes plus its notation. */
enum { UNITY_SIZE_BITS = 0x0F, UNITY_SIGNED = 0x10, UNITY_UNSIGNED = 0x20, UNITY_HEX = 0x40, UNITY_LETTER = 0x80 };

/* Where `each` is set, `expected` is one value that every element must equal. */
void UnityCheckInteger(UNITY_UINT delta, UNITY_UINT expected, UNITY_UINT actual, int relation, int style,
                       const char *message, UNITY_LINE_TYPE line);
void UnityCheckIntegers(UNITY_UINT delta, UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count,
                        int relation, int style, const char *message, UNITY_LINE_TYPE line);
void UnityCheckEachInteger(UNITY_UINT expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count, int style,
                           const char *message, UNITY_LINE_TYPE line);
void UnityCheckEachSize(UNITY_UINT expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count, const char *message,
                        UNITY_LINE_TYPE line);
void UnityCheckBits(UNITY_UINT mask, UNITY_UINT expected, UNITY_UINT actual, const char *message,
                    UNITY_LINE_TYPE line);
void UnityCheckString(const char *expected, const char *actual, UNITY_UINT32 length, int relation,
                      const char *message, UNITY_LINE_TYPE line);
void UnityCheckStrings(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT count, int each,
                       const char *message, UNITY_LINE_TYPE line);
void UnityCheckMemory(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT size, UNITY_UINT count,
                      int each, const char *message, UNITY_LINE_TYPE line);
void UnityCheckEachMemory(UNITY_UINT expected, UNITY_INTERNAL_PTR actual, UNITY_UINT size, UNITY_UINT count,
                          const char *message, UNITY_LINE_TYPE line);
void UnityCheckMemoryDiffers(UNITY_INTERNAL_PTR expected, UNITY_INTERNAL_PTR actual, UNITY_UINT size,
                             const char *message, UNITY_LINE_TYPE line);

/* Declares the checks of one floating-point type. Without UNITY_IS_WITHIN or its opposite, `delta` is unused. */
#define UNITY_DECLARE_REAL(Name, type) \
    void UnityCheck##Name(type delta, type expected, type actual, int relation, const char *message, \
                          UNITY_LINE_TYPE line); \
    void UnityCheckArrayOf##Name(type delta, UNITY_PTR_ATTRIBUTE const type *expected, \
                                 UNITY_PTR_ATTRIBUTE const type *actual, UNITY_UINT count, int each, \
                                 const char *message, UNITY_LINE_TYPE line); \
    void UnityCheckEach##Name(type expected, UNITY_PTR_ATTRIBUTE const type *actual, UNITY_UINT count, \
                              const char *message, UNITY_LINE_TYPE line); \
    void UnityCheckKindOf##Name(type actual, int kind, int wanted, const char *message, UNITY_LINE_TYPE line)

#ifndef UNITY_EXCLUDE_FLOAT
UNITY_DECLARE_REAL(Float, UNITY_FLOAT);
#define UNITY_IF_FLOAT(check, line) check
#else
#define UNITY_IF_FLOAT(check, line) UNITY_TEST_FAIL(line, "Unity Floating Point Disabled")
#endif

#ifndef UNITY_EXCLUDE_DOUBLE
UNITY_DECLARE_REAL(Double, UNITY_DOUBLE);
#define UNITY_IF_DOUBLE(check, line) check
#else
#define UNITY_IF_DOUBLE(check, line) UNITY_TEST_FAIL(line, "Unity Double Precision Disabled")
#endif

#ifdef UNITY_SUPPORT_64
#define UNITY_IF_64(check, line) check
#else
#define UNITY_IF_64(check, line) UNITY_TEST_FAIL(line, "Unity 64-bit Support Disabled")
#endif

#ifdef __cplusplus
}
#endif

#define UNITY_TEST_FAIL(line, message) UnityFail((message), (UNITY_LINE_TYPE)(line))
#define UNITY_TEST_IGNORE(line, message) UnityIgnore((message), (UNITY_LINE_TYPE)(line))
#define UNITY_TEST_ASSERT(condition, line, message) \
    do { if (condition) {} else { UNITY_TEST_FAIL(line, message); } } while (0)

/*
 * Each integer type: the cast of a value, the style of a value, and the style of an array's element.
 * A plain INT or UINT is compared in full, however wide its expression is.
 */
#define UNITY_AS_INT(use) use(UNITY_INT, UNITY_SIGNED + sizeof(UNITY_INT), UNITY_SIGNED + sizeof(int))
#define UNITY_AS_INT8(use) use(UNITY_INT, UNITY_SIGNED + 1, UNITY_SIGNED + 1)
#define UNITY_AS_INT16(use) use(UNITY_INT, UNITY_SIGNED + 2, UNITY_SIGNED + 2)
#define UNITY_AS_INT32(use) use(UNITY_INT, UNITY_SIGNED + 4, UNITY_SIGNED + 4)
#define UNITY_AS_INT64(use) use(UNITY_INT, UNITY_SIGNED + 8, UNITY_SIGNED + 8)
#define UNITY_AS_UINT(use) use(UNITY_UINT, UNITY_UNSIGNED + sizeof(UNITY_UINT), UNITY_UNSIGNED + sizeof(int))
#define UNITY_AS_UINT8(use) use(UNITY_UINT, UNITY_UNSIGNED + 1, UNITY_UNSIGNED + 1)
#define UNITY_AS_UINT16(use) use(UNITY_UINT, UNITY_UNSIGNED + 2, UNITY_UNSIGNED + 2)
#define UNITY_AS_UINT32(use) use(UNITY_UINT, UNITY_UNSIGNED + 4, UNITY_UNSIGNED + 4)
#define UNITY_AS_UINT64(use) use(UNITY_UINT, UNITY_UNSIGNED + 8, UNITY_UNSIGNED + 8)
#define UNITY_AS_HEX8(use) use(UNITY_UINT, UNITY_HEX + 1, UNITY_HEX + 1)
#define UNITY_AS_HEX16(use) use(UNITY_UINT, UNITY_HEX + 2, UNITY_HEX + 2)
#define UNITY_AS_HEX32(use) use(UNITY_UINT, UNITY_HEX + 4, UNITY_HEX + 4)
#define UNITY_AS_HEX64(use) use(UNITY_UINT, UNITY_HEX + 8, UNITY_HEX + 8)
#define UNITY_AS_CHAR(use) use(UNITY_INT, UNITY_LETTER + 1, UNITY_LETTER + 1)
#define UNITY_AS_size_t(use) use(UNITY_UINT, UNITY_UNSIGNED + sizeof(UNITY_UINT), UNITY_UNSIGNED + sizeof(sizeof 0))
#define UNITY_AS_PTR(use) use(UNITY_PTR_TO_INT, UNITY_HEX + UNITY_POINTER_WIDTH / 8, UNITY_HEX + sizeof(void *))

#define UNITY_CAST(type, value, element) (UNITY_UINT)(type)
#define UNITY_VALUE_STYLE(type, value, element) (int)(value)
#define UNITY_ELEMENT_STYLE(type, value, element) (int)(element)

/* In these and in the tables of assertions: d delta, e expected, a actual, n count, s size, l line, m message. */
#define UNITY_INTEGER(T, relation, d, e, a, l, m) \
    UnityCheckInteger((UNITY_UINT)(d), UNITY_AS_##T(UNITY_CAST)(e), UNITY_AS_##T(UNITY_CAST)(a), UNITY_IS_##relation, \
                      UNITY_AS_##T(UNITY_VALUE_STYLE), (m), (UNITY_LINE_TYPE)(l))
#define UNITY_INTEGERS(T, relation, d, e, a, n, l, m) \
    UnityCheckIntegers((UNITY_UINT)(d), (UNITY_INTERNAL_PTR)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(n), \
                       UNITY_IS_##relation, UNITY_AS_##T(UNITY_ELEMENT_STYLE), (m), (UNITY_LINE_TYPE)(l))
#define UNITY_EACH_INTEGER(T, e, a, n, l, m) \
    UnityCheckEachInteger(UNITY_AS_##T(UNITY_CAST)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(n), \
                          UNITY_AS_##T(UNITY_ELEMENT_STYLE), (m), (UNITY_LINE_TYPE)(l))
#define UNITY_EACH_SIZE(e, a, n, l, m) \
    UnityCheckEachSize((UNITY_UINT)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(n), (m), (UNITY_LINE_TYPE)(l))

#define UNITY_REAL(T, Name, relation, d, e, a, l, m) \
    UNITY_IF_##T(UnityCheck##Name((UNITY_##T)(d), (UNITY_##T)(e), (UNITY_##T)(a), UNITY_IS_##relation, (m), \
                                  (UNITY_LINE_TYPE)(l)), l)
#define UNITY_REALS(T, Name, d, e, a, n, l, m) \
    UNITY_IF_##T(UnityCheckArrayOf##Name((UNITY_##T)(d), (const UNITY_##T *)(e), (const UNITY_##T *)(a), (UNITY_UINT)(n), \
                                         0, (m), (UNITY_LINE_TYPE)(l)), l)
#define UNITY_EACH_REAL(T, Name, e, a, n, l, m) \
    UNITY_IF_##T(UnityCheckEach##Name((UNITY_##T)(e), (const UNITY_##T *)(a), (UNITY_UINT)(n), (m), \
                                      (UNITY_LINE_TYPE)(l)), l)
#define UNITY_REAL_KIND(T, Name, kind, wanted, a, l, m) \
    UNITY_IF_##T(UnityCheckKindOf##Name((UNITY_##T)(a), UNITY_KIND_##kind, wanted, (m), (UNITY_LINE_TYPE)(l)), l)

#define UNITY_WHOLE_STRING 0xFFFFFFFFUL
#define UNITY_STRING(relation, e, a, s, l, m) \
    UnityCheckString((const char *)(e), (const char *)(a), (UNITY_UINT32)(s), UNITY_IS_##relation, (m), \
                     (UNITY_LINE_TYPE)(l))
#define UNITY_STRINGS(each, e, a, n, l, m) \
    UnityCheckStrings((UNITY_INTERNAL_PTR)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(n), each, (m), (UNITY_LINE_TYPE)(l))
#define UNITY_MEMORY(e, a, s, n, l, m) \
    UnityCheckMemory((UNITY_INTERNAL_PTR)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(s), (UNITY_UINT)(n), 0, (m), \
                     (UNITY_LINE_TYPE)(l))
#define UNITY_EACH_MEMORY(e, a, s, n, l, m) \
    UnityCheckEachMemory(UNITY_AS_PTR(UNITY_CAST)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(s), (UNITY_UINT)(n), (m), \
                         (UNITY_LINE_TYPE)(l))
#define UNITY_MEMORY_DIFFERS(e, a, s, l, m) \
    UnityCheckMemoryDiffers((UNITY_INTERNAL_PTR)(e), (UNITY_INTERNAL_PTR)(a), (UNITY_UINT)(s), (m), (UNITY_LINE_TYPE)(l))
#define UNITY_BITS(mask, e, a, l, m) \
    UnityCheckBits((UNITY_UINT)(mask), (UNITY_UINT)(e), (UNITY_UINT)(a), (m), (UNITY_LINE_TYPE)(l))

/* What TEST_ASSERT_EQUAL and TEST_ASSERT_NOT_EQUAL mean. `own` is the message where the user gives none. */
#define UNITY_NO_SHORTHAND UNITY_TEST_FAIL(__LINE__, "Unity Shorthand Support Disabled")
#if defined(UNITY_SHORTHAND_AS_NONE)
#define UNITY_SHORT_EQUAL(e, a, m, own) UNITY_NO_SHORTHAND
#elif defined(UNITY_SHORTHAND_AS_RAW)
#define UNITY_SHORT_EQUAL(e, a, m, own) UNITY_TEST_ASSERT((e) == (a), __LINE__, own)
#elif defined(UNITY_SHORTHAND_AS_MEM)
#define UNITY_SHORT_EQUAL(e, a, m, own) UNITY_MEMORY(&(e), &(a), sizeof(e), 1, __LINE__, m)
#else
#define UNITY_SHORT_EQUAL(e, a, m, own) UNITY_INTEGER(INT, EQUAL, 0, e, a, __LINE__, m)
#endif
#if defined(UNITY_SHORTHAND_AS_NONE) || defined(UNITY_SHORTHAND_AS_INT) || defined(UNITY_SHORTHAND_AS_MEM)
#define UNITY_SHORT_NOT_EQUAL(e, a, m) UNITY_NO_SHORTHAND
#else
#define UNITY_SHORT_NOT_EQUAL(e, a, m) UNITY_TEST_ASSERT((e) != (a), __LINE__, m)
#endif

#endif
