#include "unity.h"
#include "Mockgpio.h"

void setUp(void) {}
void tearDown(void) {}

void test_bits_outside_the_mask_do_not_matter(void)
{
    MOCK_EXPECT(gpio_write, MOCK_CALLED(2), MOCK_CHECK_BITS(levels, 0x0F, 0x05), MOCK_RETURNS(1));

    TEST_ASSERT_EQUAL_INT(1, gpio_write(0, 0x05));
    TEST_ASSERT_EQUAL_INT(1, gpio_write(0, 0xFFF5));
}

void test_a_call_that_does_not_match_moves_on(void)
{
    MOCK_EXPECT(gpio_write, MOCK_CALLED_MIN(1), MOCK_CHECK_BITS(levels, 0x80, 0x80), MOCK_RETURNS(1));
    MOCK_EXPECT(gpio_write, MOCK_CHECK_BITS(levels, 0x80, 0), MOCK_RETURNS(2));

    TEST_ASSERT_EQUAL_INT(1, gpio_write(0, 0x81));
    TEST_ASSERT_EQUAL_INT(1, gpio_write(0, 0x82));
    TEST_ASSERT_EQUAL_INT(2, gpio_write(0, 0x03));
}

void test_wide_and_signed_arguments_keep_their_bits(void)
{
    MOCK_EXPECT(gpio_trace, MOCK_CHECK_BITS(events, 3ULL << 62, 2ULL << 62), MOCK_CHECK_BITS(offset, 0xF0, 0xF0));

    gpio_trace(1ULL << 63, -1, "");
}

// fails: Function gpio_write Argument levels
// fails: Expected 0x5 under the mask 0xF
void test_a_wrong_bit_fails(void)
{
    MOCK_EXPECT(gpio_write, MOCK_CHECK_BITS(levels, 0x0F, 0x05), MOCK_RETURNS(1));

    gpio_write(0, 0x07);
}

// fails: has bits outside the mask
void test_a_value_that_can_never_match_fails(void)
{
    MOCK_EXPECT(gpio_write, MOCK_CHECK_BITS(levels, 0x0F, 0x15), MOCK_RETURNS(1));

    gpio_write(0, 0x15);
}

// fails: not known to be an integer
void test_a_pointer_has_no_bits_to_check(void)
{
    MOCK_EXPECT(gpio_trace, MOCK_CHECK_BITS(label, 1, 0));

    gpio_trace(0, 0, NULL);
}
