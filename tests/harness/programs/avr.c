/* For an ATmega2560, where int and pointers have 16 bits. It writes to the first serial port. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "CException.h"
#include "probe.h"

static const int ints[] = {1, -2}, other_ints[] = {1, -3};

void send(int character)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (unsigned char)character;
}

static void catches(void)
{
    volatile CEXCEPTION_T e = 0;
    Try {} Catch(e) { TEST_FAIL(); }
    Try { Throw(4); } Catch(e) {}
    TEST_ASSERT_EQUAL(4, e);
}

int main(void)
{
    UCSR0B = 1 << TXEN0;
    UnityBegin("p");
    PROBE(TEST_ASSERT_EQUAL_INT32(-100000, -100000));
    PROBE(TEST_ASSERT_EQUAL_HEX32(0x10000, 0x20000));
    PROBE(TEST_ASSERT_EQUAL_INT_ARRAY(ints, other_ints, 2));
    PROBE(TEST_ASSERT_EQUAL_PTR((void *)0x8001, NULL));
    PROBE(TEST_ASSERT_EQUAL_FLOAT(1.5f, -0.25f));
    PROBE(TEST_ASSERT_EQUAL_STRING("ab", "ac"));
    PROBE(TEST_ASSERT_EQUAL_INT64(1, 1));
    RUN_TEST(catches);
    UnityEnd();
    /* The simulator stops when the chip sleeps for good. */
    cli();
    sleep_mode();
    return 0;
}
