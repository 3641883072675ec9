/* Where the stand-in departs from Unity 2.7 on purpose. */
#include "probe.h"

static volatile float zero = 0.0f;
static const size_t sizes[] = {0, 5}, other_sizes[] = {0, 6};

int main(void)
{
    UnityBegin("p");
    PROBE(TEST_ASSERT_EQUAL_FLOAT(0.0f, 1e-30f));
    PROBE(TEST_ASSERT_EQUAL_DOUBLE(1e300, -1.5e-300));
    PROBE(TEST_ASSERT_FLOAT_WITHIN(zero / zero, 1.0f, 2.0f));
    PROBE(TEST_ASSERT_EQUAL_size_t_ARRAY(sizes, other_sizes, 2));
    PROBE(TEST_ASSERT_EACH_EQUAL_size_t(0, other_sizes, 2));
    PROBE(TEST_ASSERT_EACH_EQUAL_MEMORY("ab", "ababax", 2, 2));
    PROBE(TEST_ASSERT_EACH_EQUAL_MEMORY("ab", "ababax", 2, 3));
    PROBE(TEST_ASSERT_EACH_EQUAL_MEMORY(0x61, "aaaa", 2, 2));
    PROBE(TEST_ASSERT_NOT_EQUAL_STRING("a", "a"));
    PROBE(TEST_ASSERT_NOT_EQUAL_STRING(NULL, NULL));
    PROBE(TEST_ASSERT_NOT_EQUAL_STRING_LEN("abc", "abd", 2));
    return UnityEnd();
}
