#include "CException.h"
#include "probe.h"

static void catches_the_innermost(void)
{
    volatile CEXCEPTION_T inner = 0, outer = 0;
    Try {
        Try { Throw(1); TEST_FAIL(); } Catch(inner) { Throw(inner + 1); }
        TEST_FAIL();
    } Catch(outer) {}
    TEST_ASSERT_EQUAL(1, inner);
    TEST_ASSERT_EQUAL(2, outer);
}

static void forgets_what_was_handled(void)
{
    volatile CEXCEPTION_T e = 0;
    Try {
        Try { Throw(3); } Catch(e) {}
    } Catch(e) { TEST_FAIL(); }
    TEST_ASSERT_EQUAL(3, e);
}

static void leaves_early(void)
{
    volatile CEXCEPTION_T e = 7;
    Try { ExitTry(); TEST_FAIL(); } Catch(e) { TEST_FAIL(); }
    TEST_ASSERT_EQUAL_HEX32(7, e);
}

static void takes_single_statements(void)
{
    volatile CEXCEPTION_T e = 0;
    Try Throw(4); Catch(e) TEST_ASSERT_EQUAL(5, e);
}

static void returns_when_nobody_catches(void)
{
    TEST_ASSERT_NULL(CExceptionFrames[CEXCEPTION_GET_ID].pFrame);
    Throw(6);
    TEST_ASSERT_EQUAL(6, CExceptionFrames[CEXCEPTION_GET_ID].Exception);
}

int main(void)
{
    UnityBegin("p");
    RUN_TEST(catches_the_innermost);
    RUN_TEST(forgets_what_was_handled);
    RUN_TEST(leaves_early);
    RUN_TEST(takes_single_statements);
    RUN_TEST(returns_when_nobody_catches);
    return UnityEnd();
}
