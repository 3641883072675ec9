#include "unity.h"
#include "Mockpin.h"

void setUp(void) {}
void tearDown(void) {}

// fails: Argument mask:The value does not fit
void test_a_prohibition_that_nothing_can_match(void)
{
    MOCK_NEVER(pin_byte, MOCK_CHECK_ARG(mask, ~0x80));
}

// fails: Argument mask:The value does not fit
void test_a_mask_that_everything_differs_from(void)
{
    MOCK_EXPECT(pin_byte, MOCK_CHECK_ARG_NE(mask, ~0x80), MOCK_CALLED_MIN(0));
}

void test_masks_that_fit(void)
{
    MOCK_NEVER(pin_byte, MOCK_CHECK_ARG(mask, (uint8_t)~0x80));
    MOCK_EXPECT(pin_byte, MOCK_CHECK_ARG_NE(mask, ~0x01));
    MOCK_EXPECT(pin_word, MOCK_CHECK_ARG(mask, ~(1ULL << 3)));
    pin_byte(1);
    pin_word(0xFFFFFFF7u);
}

// fails: Function pin_word Argument mask
void test_all_ones_of_a_wider_type(void)
{
    MOCK_EXPECT(pin_word, MOCK_CHECK_ARG_NE(mask, ~0ULL));
    pin_word(0xFFFFFFFFu);
}

// fails: _IgnoreArg cannot excuse a MOCK_EXPECT
void test_a_fluent_check_is_not_excused(void)
{
    MOCK_EXPECT(pin_byte, MOCK_CHECK_ARGS(1));
    pin_byte_IgnoreArg_mask();
    pin_byte(2);
}

void test_a_legacy_one_behind_it_is(void)
{
    MOCK_EXPECT(pin_byte, MOCK_CHECK_ARGS(1));
    pin_byte_Expect(1);
    pin_byte_IgnoreArg_mask();
    pin_byte(1);
    pin_byte(2);
}
