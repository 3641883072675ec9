/* cmock-host's stand-in for Unity: the course of a run. Builds compile this one file, which includes the rest. */
#include "unity.h"

#ifdef __SDCC
/* Conditions that the configuration makes constant, and the code that they rule out. */
#pragma disable_warning 110
#pragma disable_warning 126
#endif

struct UNITY_STORAGE_T Unity;

#include "unity_print.inc"

#ifdef UNITY_OUTPUT_COLOR
#define UNITY_COLOURED(colour, word) "\033[" colour "m" word "\033[0m"
#else
#define UNITY_COLOURED(colour, word) word
#endif
#define UNITY_WORD_FAIL UNITY_COLOURED("41", "FAIL")

/* Only a test's first verdict is shown, so a later assertion just leaves. */
#define UNITY_LEAVE_IF_DECIDED() \
    do { if (Unity.CurrentTestFailed || Unity.CurrentTestIgnored) { TEST_ABORT(); } } while (0)

/* Ends the line that unity_start_failure began, and the test. */
#define UNITY_END_FAILURE(message) do { unity_finish_failure(message); TEST_ABORT(); } while (0)

static void unity_start_result(UNITY_LINE_TYPE line, const char *verdict)
{
    UnityPrint(Unity.TestFile);
    UNITY_OUTPUT_CHAR(':');
    UnityPrintNumberUnsigned((UNITY_UINT)line);
    UNITY_OUTPUT_CHAR(':');
    UnityPrint(Unity.CurrentTestName);
    UNITY_OUTPUT_CHAR(':');
    UnityPrint(verdict);
}

static void unity_start_failure(UNITY_LINE_TYPE line)
{
    unity_start_result(line, UNITY_WORD_FAIL ":");
}

static void unity_print_field(const char *text)
{
    UnityPrint(UNITY_FAILURE_DETAIL_SEPARATOR);
    UnityPrint(text);
}

static void unity_finish_failure(const char *message)
{
#ifdef UNITY_PRINT_TEST_CONTEXT
    unity_print_field("");
    UNITY_PRINT_TEST_CONTEXT();
#endif
#ifndef UNITY_EXCLUDE_DETAILS
    if (Unity.CurrentDetail1) {
        unity_print_field(UNITY_DETAIL1_NAME " ");
        UnityPrint(Unity.CurrentDetail1);
        if (Unity.CurrentDetail2) {
            UnityPrint(" " UNITY_DETAIL2_NAME " ");
            UnityPrint(Unity.CurrentDetail2);
        }
    }
#endif
    if (message) {
        unity_print_field(message);
    }
    Unity.CurrentTestFailed = 1;
    UNITY_FLUSH_CALL();
}

static void unity_print_remark(UNITY_LINE_TYPE line, const char *verdict, const char *message)
{
    unity_start_result(line, verdict);
    if (message) {
        UnityPrint(": ");
        UnityPrint(message);
    }
}

void UnityFail(const char *message, UNITY_LINE_TYPE line)
{
    UNITY_LEAVE_IF_DECIDED();
    unity_start_result(line, UNITY_WORD_FAIL);
    UNITY_END_FAILURE(message);
}

void UnityIgnore(const char *message, UNITY_LINE_TYPE line)
{
    UNITY_LEAVE_IF_DECIDED();
    unity_print_remark(line, UNITY_COLOURED("43", "IGNORE"), message);
    Unity.CurrentTestIgnored = 1;
    UNITY_FLUSH_CALL();
    TEST_ABORT();
}

void UnityMessage(const char *message, UNITY_LINE_TYPE line)
{
    unity_print_remark(line, "INFO", message);
    UNITY_PRINT_EOL();
}

void UnitySetTestFile(const char *file)
{
    Unity.TestFile = file;
}

void UnityBegin(const char *file)
{
    Unity.TestFile = file;
    Unity.CurrentTestName = NULL;
    Unity.CurrentTestLineNumber = 0;
    Unity.NumberOfTests = Unity.TestFailures = Unity.TestIgnores = 0;
    Unity.CurrentTestFailed = Unity.CurrentTestIgnored = 0;
    UNITY_CLR_DETAILS();
    UNITY_OUTPUT_START();
}

#ifndef UNITY_SKIP_DEFAULT_RUNNER
void UnityDefaultTestRun(UnityTestFunction test, const char *name, int line)
{
    Unity.CurrentTestName = name;
    Unity.CurrentTestLineNumber = (UNITY_LINE_TYPE)line;
    Unity.NumberOfTests++;
    UNITY_CLR_DETAILS();
    UNITY_EXEC_TIME_START();
    if (TEST_PROTECT()) {
        setUp();
        test();
    }
    if (TEST_PROTECT()) {
        tearDown();
    }
    UNITY_EXEC_TIME_STOP();
    UnityConcludeTest();
}
#endif

void UnityConcludeTest(void)
{
    if (Unity.CurrentTestIgnored) {
        Unity.TestIgnores++;
    } else if (Unity.CurrentTestFailed) {
        Unity.TestFailures++;
    } else {
        unity_start_result(Unity.CurrentTestLineNumber, UNITY_COLOURED("42", "PASS"));
    }
    Unity.CurrentTestFailed = Unity.CurrentTestIgnored = 0;
    UNITY_PRINT_EXEC_TIME();
    UNITY_PRINT_EOL();
    UNITY_FLUSH_CALL();
}

int UnityEnd(void)
{
    UNITY_PRINT_EOL();
    UnityPrint("-----------------------");
    UNITY_PRINT_EOL();
    UnityPrintNumberUnsigned((UNITY_UINT)Unity.NumberOfTests);
    UnityPrint(" Tests ");
    UnityPrintNumberUnsigned((UNITY_UINT)Unity.TestFailures);
    UnityPrint(" Failures ");
    UnityPrintNumberUnsigned((UNITY_UINT)Unity.TestIgnores);
    UnityPrint(" Ignored ");
    UNITY_PRINT_EOL();
#ifdef UNITY_DIFFERENTIATE_FINAL_FAIL
    UnityPrint(Unity.TestFailures ? UNITY_WORD_FAIL "ED" : UNITY_COLOURED("42", "OK"));
#else
    UnityPrint(Unity.TestFailures ? UNITY_WORD_FAIL : UNITY_COLOURED("42", "OK"));
#endif
    UNITY_PRINT_EOL();
    UNITY_FLUSH_CALL();
    UNITY_OUTPUT_COMPLETE();
    return (int)Unity.TestFailures;
}

#include "unity_integers.inc"
#include "unity_memory.inc"

#ifndef UNITY_EXCLUDE_FLOAT
#define UNITY_REAL_TYPE UNITY_FLOAT
#define UNITY_REAL_PRECISION UNITY_FLOAT_PRECISION
#define UNITY_REAL_NAME(stem) stem##Float
#include "unity_reals.inc"
#endif

#ifndef UNITY_EXCLUDE_DOUBLE
#define UNITY_REAL_TYPE UNITY_DOUBLE
#define UNITY_REAL_PRECISION UNITY_DOUBLE_PRECISION
#define UNITY_REAL_NAME(stem) stem##Double
#include "unity_reals.inc"
#endif

#ifdef UNITY_INCLUDE_PRINT_FORMATTED
#include "unity_printf.inc"
#endif

#ifdef UNITY_USE_COMMAND_LINE_ARGS
#include "unity_options.inc"
#endif
