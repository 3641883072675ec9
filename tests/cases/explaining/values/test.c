// cflags: -std=c11
#include "unity.h"
#include "Mockradio.h"
#include <string.h>

static config_t wanted, given;

static void fill(config_t *config, int padding)
{
    memset(config, padding, sizeof *config);
    config->id = 1;
    config->uart.baud = 9600;
    config->uart.parity = 1;
    config->uart.trim = -2;
    config->bands[0] = config->bands[1] = BAND_LOW;
    config->wide = 7;
    config->gain = 1.5L;
}

void setUp(void)
{
    fill(&wanted, 0x00);
    fill(&given, 0xEE);
}

void tearDown(void) {}

void test_padding_never_counts(void)
{
    radio_apply_Expect(&wanted);
    radio_apply(&given);
}

// fails: FAIL: cfg.uart.baud Expected 9600 Was 115200:Function radio_apply Argument cfg:Function called with unexpected argument value.
void test_a_nested_member(void)
{
    given.uart.baud = 115200;
    radio_apply_Expect(&wanted);
    radio_apply(&given);
}

// fails: cfg.uart.trim Expected -2 Was 3
void test_a_bit_field(void)
{
    given.uart.trim = 3;
    radio_apply_Expect(&wanted);
    radio_apply(&given);
}

// fails: cfg.bands[1] Expected BAND_LOW Was BAND_HIGH
void test_an_element(void)
{
    given.bands[1] = BAND_HIGH;
    radio_apply_Expect(&wanted);
    radio_apply(&given);
}

// fails: Function radio_apply Argument cfg
void test_all_of_an_anonymous_union(void)
{
    given.wide = 0x0707;
    radio_apply_Expect(&wanted);
    radio_apply(&given);
}

// fails: cfg.gain Expected 1.5 Was -2.5e+20
void test_a_long_double(void)
{
    given.gain = -2.5e20L;
    radio_apply_Expect(&wanted);
    radio_apply(&given);
}

// fails: Expected BAND_LOW Was 0:
void test_a_value_that_is_no_enumerator(void)
{
    radio_band_Expect(BAND_LOW);
    radio_band((band_t)0);
}

// fails: Expected 18446744073709551615 Was 4294967295:
void test_all_sixty_four_bits(void)
{
    radio_wait_Expect(UINT64_MAX, 0);
    radio_wait(UINT32_MAX, 0);
}

// fails: Memory Mismatch. Byte 2 Expected 0x03 Was 0xFF
void test_a_union(void)
{
    radio_raw_Expect(((raw_t){{1, 2, 3, 4}}));
    radio_raw((raw_t){{1, 2, 255, 4}});
}

// fails: Expected 0.29999999999999999 Was 0.30000000000000004
void test_numbers_get_the_digits_that_tell_them_apart(void)
{
    MOCK_EXPECT(radio_gain, MOCK_CHECK_ARG(gain, 0.3));
    radio_gain(0.1 + 0.2, 0);
}

// fails: Expected 0.001 +/- 1e-05 Was 100:
void test_a_tolerance(void)
{
    MOCK_EXPECT(radio_gain, MOCK_CHECK_ARG_NEAR(trim, 0.001f, 0.00001f));
    radio_gain(0, 100);
}

// fails: Expected >= 10 Was 9:
void test_a_bound(void)
{
    MOCK_EXPECT(radio_wait, MOCK_CHECK_ARG_GE(count, 10));
    radio_wait(0, 9);
}

// fails: Expected != BAND_HIGH Was BAND_HIGH:
void test_an_excluded_value(void)
{
    MOCK_EXPECT(radio_band, MOCK_CHECK_ARG_NE(band, BAND_HIGH));
    radio_band(BAND_HIGH);
}

// fails: aaab' Was '...aaa
// fails: aaac':Function radio_name Argument name:Function called with unexpected argument value.
void test_long_strings_are_shown_where_they_part(void)
{
    static char one[3001], other[3001];
    memset(one, 'a', 3000);
    memset(other, 'a', 3000);
    one[2999] = 'b';
    other[2999] = 'c';
    radio_name_Expect(one);
    radio_name(other);
}
