#include "unity.h"
#include "Mockflash.h"

void setUp(void) {}
void tearDown(void) {}

void test_a_multiple_matches(void)
{
    MOCK_EXPECT(flash_erase, MOCK_CHECK_MULTIPLE(address, 4096), MOCK_RETURNS(1));

    TEST_ASSERT_EQUAL_INT(1, flash_erase(8192));
}

// fails: Expected a multiple of 4096
void test_any_other_value_does_not(void)
{
    MOCK_EXPECT(flash_erase, MOCK_CHECK_MULTIPLE(address, 4096), MOCK_RETURNS(1));

    flash_erase(8193);
}
