#include "unity.h"
#include "Mockserial.h"

void setUp(void) {}
void tearDown(void) {}

void test_each_expectation_sets_its_own_value(void)
{
    MOCK_EXPECT(serial_read, MOCK_RETURNS(-1), MOCK_SETS_ERRNO(EAGAIN));
    MOCK_EXPECT(serial_read, MOCK_SETS_ERRNO(EIO), MOCK_RETURNS(-2));

    TEST_ASSERT_EQUAL_INT(-1, serial_read(0));
    TEST_ASSERT_EQUAL_INT(EAGAIN, errno);
    TEST_ASSERT_EQUAL_INT(-2, serial_read(0));
    TEST_ASSERT_EQUAL_INT(EIO, errno);
}

void test_it_acts_in_every_call_and_not_before(void)
{
    int call;

    errno = 0;
    MOCK_EXPECT(serial_close, MOCK_CALLED(3), MOCK_SETS_ERRNO(EBADF));
    for (call = 0; call < 3; call++) {
        TEST_ASSERT_EQUAL_INT(0, errno);
        serial_close(0);
        TEST_ASSERT_EQUAL_INT(EBADF, errno);
        errno = 0;
    }
}

void test_an_expectation_that_is_passed_over_sets_nothing(void)
{
    MOCK_EXPECT(serial_close, MOCK_CALLED_MAX(1), MOCK_CHECK_ARG(port, 1), MOCK_SETS_ERRNO(EBADF));
    MOCK_EXPECT(serial_close, MOCK_CHECK_ARG(port, 2));

    errno = 0;
    serial_close(2);
    TEST_ASSERT_EQUAL_INT(0, errno);
}

// fails: Called fewer times than expected
void test_the_call_still_has_to_come(void)
{
    MOCK_EXPECT(serial_close, MOCK_SETS_ERRNO(EBADF));
}
