#define UNITY_TEST_ASSERT_EQUAL_reading_t(expected, actual, line, message) \
    UNITY_TEST_ASSERT_EQUAL_INT((expected).value / 10, (actual).value / 10, line, message)
