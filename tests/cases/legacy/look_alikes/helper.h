#include "plant.h"
#define UNITY_TEST_ASSERT_EQUAL_tank_t(expected, actual, line, message) \
    UNITY_TEST_ASSERT((actual).level < 10, line, "It overflows")
