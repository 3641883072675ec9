/* Runs single statements as tests, so that a program is a list of what to try. */
#include "unity.h"

#define UNITY_2_7 (UNITY_VERSION >= 0x020700)

#define PROBE(statement) \
    do { \
        Unity.CurrentTestName = "t"; \
        Unity.CurrentTestLineNumber = __LINE__; \
        Unity.NumberOfTests++; \
        UNITY_CLR_DETAILS(); \
        if (TEST_PROTECT()) { \
            statement; \
        } \
        UnityConcludeTest(); \
    } while (0)

void setUp(void) {}
void tearDown(void) {}
