// cflags: '-DMIXER_TYPES="mixer_types.h"'
#include "unity.h"
#include "Mockmixer.h"

void setUp(void) {}
void tearDown(void) {}

static void read_key(secret_t key, int calls) { TEST_ASSERT_EQUAL_INT(6 + calls, key[5]); }

// fails: Function mixer_wide Argument n
void test_many_parameters(void)
{
    mixer_wide_ExpectAndReturn(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 99);
    mixer_wide_ExpectAndReturn(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 99);
    TEST_ASSERT_EQUAL_INT(99, mixer_wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14));
    mixer_wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0);
}

// fails: Element 1 Expected NULL Was 0x
void test_an_array_of_const_pointers_is_followed(void)
{
    int object;
    void *const wanted[] = {&object, NULL}, *const given[] = {&object, &object};
    mixer_handles_Expect(wanted, 1);
    mixer_handles_Expect(wanted, 2);
    mixer_handles(given, 1);
    mixer_handles(given, 2);
}

// fails: Element 2 Expected 0x63 Was 0x78
void test_a_pointer_typedef_that_is_treated_as_an_array(void)
{
    char wanted[] = "abc", given[] = "abx";
    mixer_buffer_ExpectWithArray(wanted, 3);
    mixer_buffer(given);
}

// fails: Function mixer_key Argument key
void test_an_unseen_array_typedef_goes_by_address(void)
{
    secret_t key = {1, 2, 3, 4, 5, 6}, other = {1, 2, 3, 4, 5, 7};
    mixer_key_AddCallback(read_key);
    mixer_key_Expect(key);
    mixer_key_Expect(key);
    mixer_key(key);
    mixer_key(other);
}

// fails: Expected -5 Was -6:Function mixer_ratio Argument fixed
void test_unseen_types_that_are_treated_as_floats(void)
{
    mixer_ratio_Expect(1000.0, -5);
    mixer_ratio(1000.001, -6);
}

void test_a_built_in_rule_can_be_removed(void)
{
    char wanted[] = "ab", given[] = "ax";
    mixer_text_Expect(wanted);
    mixer_text(given);
}
