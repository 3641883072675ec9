#include "probe.h"

static void passes(void) {}
static void fails(void) { TEST_FAIL(); }

static void fails_twice(void)
{
    Unity.CurrentTestFailed = 1;
    TEST_ASSERT_EQUAL(1, 2);
}

int main(void)
{
    UnityBegin("p");
    RUN_TEST(passes);
    RUN_TEST(fails);
    RUN_TEST(fails_twice);
    PROBE(TEST_FAIL_MESSAGE("why"));
    PROBE(TEST_FAIL_MESSAGE(" spaced"));
    PROBE(TEST_FAIL_MESSAGE(""));
    PROBE(TEST_IGNORE(); TEST_FAIL());
    PROBE(TEST_IGNORE_MESSAGE("later"));
    PROBE(TEST_PASS(); TEST_FAIL());
    PROBE(TEST_PASS_MESSAGE("done"); TEST_FAIL());
    PROBE(TEST_MESSAGE("note"));
    PROBE(TEST_MESSAGE(NULL));
    PROBE(UNITY_SET_DETAIL("f"); TEST_FAIL_MESSAGE("why"));
    PROBE(UNITY_SET_DETAILS("f", "p"); TEST_FAIL_MESSAGE(" why"));
    PROBE(UNITY_SET_DETAILS("f", "p"); TEST_FAIL());
    PROBE(UNITY_SET_DETAILS("f", "p"); TEST_ASSERT_EQUAL(1, 2));
    PROBE(UNITY_SET_DETAILS("f", "p"); TEST_ASSERT_EQUAL_MESSAGE(1, 2, "why"));
    PROBE(UNITY_SET_DETAILS("f", "p"); UNITY_SET_DETAIL("g"); TEST_ASSERT_TRUE(0));
    PROBE(UNITY_SET_DETAILS("f", "p"); TEST_IGNORE_MESSAGE("later"));
    PROBE(UNITY_SET_DETAILS("f", "p"); TEST_MESSAGE("note"));
    PROBE(UnityPrintNumber(-12); UnityPrintNumberUnsigned(34); UnityPrintNumberHex(0xAB, 4); UNITY_PRINT_EOL());
#if UNITY_2_7
    PROBE(TEST_PRINTF("plain"));
    PROBE(TEST_PRINTF("%d %i %u %ld %lu", -1, 2, 3u, -4L, 5UL));
    PROBE(TEST_PRINTF("%x %X %b %c %s %s %% %q", 255u, 1u, 5u, 'c', "s\n", (char *)NULL));
    PROBE(TEST_PRINTF("%f %g\ttab\nnext", 1.5, 1e10));
#endif
    return UnityEnd();
}
