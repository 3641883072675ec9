#define UNITY_TEST_ASSERT_EQUAL_parcel_t(wanted, given, line, text) \
    UNITY_TEST_ASSERT_EQUAL_INT((wanted).grams, (given).grams, line, "weights disagree")
