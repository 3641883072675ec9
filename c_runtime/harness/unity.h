/* cmock-host's stand-in for Unity, with its macros and its output. C89 and C++. */
#ifndef UNITY_FRAMEWORK_H
#define UNITY_FRAMEWORK_H

#define UNITY
#define UNITY_STAND_IN

/* The release whose behaviour this follows. */
#define UNITY_VERSION_MAJOR 2
#define UNITY_VERSION_MINOR 7
#define UNITY_VERSION_BUILD 0
#define UNITY_VERSION 0x020700

#include "unity_internals.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The test file or its runner defines these. */
void setUp(void);
void tearDown(void);
void suiteSetUp(void);
int suiteTearDown(int num_failures);
void resetTest(void);
void verifyTest(void);

#ifdef __cplusplus
}
#endif

#ifndef UNITY_BEGIN
#define UNITY_BEGIN() UnityBegin(__FILE__)
#endif
#ifndef UNITY_END
#define UNITY_END() UnityEnd()
#endif

#ifndef RUN_TEST
#ifdef UNITY_SUPPORT_VARIADIC_MACROS
#define RUN_TEST(...) RUN_TEST_AT_LINE(__VA_ARGS__, __LINE__, unused)
#define RUN_TEST_AT_LINE(test, line, ...) UnityDefaultTestRun(test, #test, line)
#elif defined(CMOCK)
#define RUN_TEST(test, line) UnityDefaultTestRun(test, #test, line)
#else
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#endif
#endif

#define UNITY_NEW_TEST(name) \
    (Unity.CurrentTestName = (name), Unity.CurrentTestLineNumber = (UNITY_LINE_TYPE)__LINE__, Unity.NumberOfTests++);
#define TEST_LINE_NUM (Unity.CurrentTestLineNumber)
#define TEST_IS_IGNORED (Unity.CurrentTestIgnored)

#define TEST_FAIL() UNITY_TEST_FAIL(__LINE__, NULL)
#define TEST_FAIL_MESSAGE(message) UNITY_TEST_FAIL(__LINE__, (message))
#define TEST_IGNORE() UNITY_TEST_IGNORE(__LINE__, NULL)
#define TEST_IGNORE_MESSAGE(message) UNITY_TEST_IGNORE(__LINE__, (message))
#define TEST_MESSAGE(message) UnityMessage((message), __LINE__)
#define TEST_PASS() TEST_ABORT()
#define TEST_PASS_MESSAGE(message) do { TEST_MESSAGE(message); TEST_ABORT(); } while (0)
#define TEST_ONLY()
#ifdef UNITY_INCLUDE_PRINT_FORMATTED
#define TEST_PRINTF(...) UnityPrintF(__LINE__, __VA_ARGS__)
#endif

/* Marks for the build and the runner generator. The compiler sees nothing of them. */
#define TEST_SOURCE_FILE(path)
#define TEST_INCLUDE_PATH(path)

/* These take any number of arguments, which C89 cannot say, so a test has to ask for them. */
#ifdef UNITY_SUPPORT_TEST_CASES
#define TEST_CASE(...)
#define TEST_RANGE(...)
#define TEST_MATRIX(...)
#endif

#include "unity_assert.h"
#include "unity_assert_at_line.h"
#include "unity_assert_message.h"

#endif
