#include <errno.h>
#include "unity.h"
#include "journal.h"
#include "Mockunistd.h"

void test_a_full_disk_is_reported(void)
{
    MOCK_EXPECT(write, MOCK_SETS(errno, ENOSPC), MOCK_RETURNS(-1));

    TEST_ASSERT_EQUAL_INT(ENOSPC, journal_append(7, "started"));
}

void test_an_interrupted_or_short_write_goes_on(void)
{
    MOCK_EXPECT(write, MOCK_CHECK_ARGS(7, "started", 7), MOCK_SETS(errno, EINTR), MOCK_RETURNS(-1));
    MOCK_EXPECT(write, MOCK_CHECK_ARGS(7, "started", 7), MOCK_RETURNS(5));
    MOCK_EXPECT(write, MOCK_CHECK_ARGS(7, "ed", 2), MOCK_RETURNS(2));

    TEST_ASSERT_EQUAL_INT(0, journal_append(7, "started"));
}

void test_the_text_reaches_a_real_pipe(void)
{
    int ends[2];
    char text[8] = "";
    TEST_ASSERT_EQUAL_INT(0, pipe(ends));

    TEST_ASSERT_EQUAL_INT(0, journal_append(ends[1], "started"));

    close(ends[1]);
    TEST_ASSERT_EQUAL_INT(7, read(ends[0], text, sizeof text - 1));
    TEST_ASSERT_EQUAL_STRING("started", text);
    close(ends[0]);
}
