#include "unity.h"
#include "Mockpump.h"

void setUp(void) {}
void tearDown(void) {}

static int is_given(const char *text) { return text != NULL; }

void test_the_headers_macros_touch_no_clause(void)
{
    const char *seen = NULL;
    MOCK_EXPECT(pump_log, MOCK_CHECK_ARG_THAT(format, is_given), MOCK_CHECK_FORMAT(format, "pump 3"),
                MOCK_CAPTURE_ARG(format, &seen));
    pump_log("%s %d", name, rest);
    TEST_ASSERT_EQUAL_STRING("%s %d", seen);
}

// fails: is_given
void test_a_predicate_is_still_named(void)
{
    MOCK_EXPECT(pump_log, MOCK_CHECK_ARG_THAT(format, is_given));
    pump_log(NULL);
}

void test_an_output_may_point_to_a_restricted_pointer(void)
{
    char text[] = "12", *end = NULL, *first = text, *second = text + 1;
    pump_parse_ExpectAndReturn(&end, 1);
    pump_parse_ReturnThruPtr_end(&first);
    MOCK_EXPECT(pump_parse, MOCK_FILL_ARG(end, &second));
    pump_parse(&end);
    TEST_ASSERT_EQUAL_PTR(first, end);
    pump_parse(&end);
    TEST_ASSERT_EQUAL_PTR(second, end);
}
