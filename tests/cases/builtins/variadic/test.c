// cflags: -pedantic
#include "unity.h"
#include "Mocklog.h"
#include <string.h>

void setUp(void) {}
void tearDown(void) {}

static int add_values(int level, const char *format, va_list values)
{
    int first = va_arg(values, int);

    (void)format;
    return level + first + va_arg(values, int);
}

static void forward(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    log_vprintf(format, values);
    va_end(values);
}

void test_the_formatted_text_is_compared(void)
{
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "pump 2 at 40%"));
    log_printf(1, "%s %d at %u%%", "pump", 2, 40u);
}

// fails: Expected 'pump 2' Was 'pump 3':Function log_printf Argument format
void test_a_failure_shows_both_texts(void)
{
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "pump 2"));
    log_printf(1, "pump %d", 3);
}

void test_a_callback_reads_the_values_after_a_check_has(void)
{
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "30 11"), MOCK_CALLBACK_VA(add_values));
    TEST_ASSERT_EQUAL_INT(42, log_printf(1, "%d %d", 30, 11));
}

void test_the_text_takes_part_in_matching(void)
{
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "1"), MOCK_CALLED_MIN(1), MOCK_RETURNS(1));
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "2"), MOCK_RETURNS(2));
    TEST_ASSERT_EQUAL_INT(1, log_printf(0, "%d", 1));
    TEST_ASSERT_EQUAL_INT(2, log_printf(0, "%d", 2));
}

static char long_text[5001];

void test_a_long_text_is_compared_whole(void)
{
    memset(long_text, 'x', 5000);
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, long_text));
    log_printf(0, "%s", long_text);
}

// fails: Function log_printf Argument format
void test_a_longer_text_does_not_pass_for_its_start(void)
{
    memset(long_text, 'x', 5000);
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, long_text + 1000));
    log_printf(0, "%s", long_text);
}

// fails: but the text has 4 characters
void test_a_zero_does_not_cut_the_text_short(void)
{
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "ab"));
    log_printf(0, "ab%cc", 0);
}

// fails: Expected 'x' Was NULL
void test_no_format(void)
{
    MOCK_EXPECT(log_printf, MOCK_CHECK_FORMAT(format, "x"));
    log_printf(0, NULL);
}

// fails: Expected '7 items' Was '8 items'
void test_a_function_that_takes_a_list(void)
{
    MOCK_EXPECT(log_vprintf, MOCK_CHECK_FORMAT(format, "7 items"), MOCK_CALLED(2));
    forward("%d items", 7);
    forward("%d items", 8);
}
