// cflags: -pedantic
#include <string.h>
#include "unity.h"
#include "Mockbus.h"

void setUp(void) {}
void tearDown(void) {}

static const uint8_t bytes[4] = {1, 2, 3, 4}, other_bytes[4] = {1, 2, 3, 9};
static const uint16_t words[4] = {1, 2, 3, 4}, other_words[4] = {1, 2, 3, 9};

void test_a_size_reads_no_further_than_the_array(void)
{
    const uint8_t two[] = {1, 2};
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARGS(two, 4));
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARG(len, 4), MOCK_CHECK_ARG(data, two));
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARGS(bytes, 0));
    bus_bytes(bytes, 4);
    bus_bytes(bytes, 4);
    bus_bytes(two, 0);
}

// fails: Element 3 Expected 4 Was 9
void test_a_size_counts_for_a_pointer_and_may_come_first(void)
{
    const uint8_t *pointer = bytes;
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARG(len, 4), MOCK_CHECK_ARG(data, pointer));
    bus_bytes(other_bytes, 4);
}

// fails: Element 2 Expected 0x04 Was 0x03
void test_a_size_counts_for_a_compound_literal(void)
{
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARGS((const uint8_t[]){1, 2, 4}, 3));
    bus_bytes(bytes, 3);
}

// fails: Element 3
void test_a_count_is_of_wide_elements(void)
{
    MOCK_EXPECT(bus_words, MOCK_CHECK_ARGS(words, 4));
    bus_words(other_words, 4);
}

// fails: All of the array was compared
void test_a_length_of_wide_elements_might_be_in_bytes(void)
{
    MOCK_EXPECT(bus_samples, MOCK_CHECK_ARGS(words, 8));
    bus_samples(other_words, 8);
}

// fails: Use MOCK_CHECK_ARRAY
void test_a_pointer_with_no_wanted_size_is_not_enough(void)
{
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARG(data, &bytes[0]));
    bus_bytes(other_bytes, 4);
}

// fails: Element 3
void test_an_array_of_the_size_of_a_pointer_is_an_array(void)
{
    MOCK_EXPECT(bus_samples, MOCK_CHECK_ARG(samples, words));
    bus_samples(other_words, 8);
}

// fails: Element 3
void test_a_variable_length_array_is_one_too(void)
{
    volatile size_t length = 4;
    uint8_t wanted[length];
    memcpy(wanted, bytes, 4);
    MOCK_EXPECT(bus_key, MOCK_CHECK_ARG(key, wanted));
    bus_key(other_bytes);
}

// fails: The array is shorter than the parameter
void test_but_its_length_is_known_only_at_set_up(void)
{
    volatile size_t length = 3;
    uint8_t wanted[length];
    memcpy(wanted, bytes, 3);
    MOCK_EXPECT(bus_key, MOCK_CHECK_ARGS(wanted));
}

static void expect_key(const uint8_t key[4])
{
    MOCK_EXPECT(bus_key, MOCK_CHECK_ARG(key, key));
}

// fails: Element 3
void test_an_array_parameter_of_a_helper_is_a_pointer(void)
{
    expect_key(bytes);
    bus_key(other_bytes);
}

// fails: Element 2
void test_a_typedef_has_a_bound(void)
{
    static const address_t other = {1, 2, 9};
    MOCK_EXPECT(bus_address, MOCK_CHECK_ARGS(bytes));
    bus_address(other);
}

// fails: cells[1][1] Expected 4 Was 9
void test_a_bound_counts_rows(void)
{
    static const int wanted[2][2] = {{1, 2}, {3, 4}}, given[2][2] = {{1, 2}, {3, 9}};
    MOCK_EXPECT(bus_matrix, MOCK_CHECK_ARGS(wanted));
    bus_matrix(given);
}

void test_a_plain_value_is_one_element(void)
{
    MOCK_EXPECT(bus_key, MOCK_CHECK_ARG(key, 1), MOCK_CHECK_ARG_NE(key, 2), MOCK_CHECK_ARG_NE(key, other_bytes));
    MOCK_EXPECT(bus_word, MOCK_CHECK_ARG(word, 'h'));
    bus_key(bytes);
    bus_word("hello");
}

// fails: Expected other data
void test_data_that_should_differ(void)
{
    const uint8_t same[4] = {1, 2, 3, 4};
    MOCK_EXPECT(bus_key, MOCK_CHECK_ARG_NE(key, bytes));
    bus_key(same);
}

// fails: Write NULL or ""
void test_zero_for_a_string_is_refused(void)
{
    MOCK_EXPECT(bus_word, MOCK_CHECK_ARG(word, 0));
}

// fails: Expected 'hello' Was 'help'
void test_a_bound_of_one_only_says_not_null(void)
{
    MOCK_EXPECT(bus_word, MOCK_CHECK_ARGS("hello"));
    bus_word("help");
}

// fails: Element 7
void test_characters_with_a_bound_are_text_only_if_shorter(void)
{
    static const char pump[8] = "pump", marked[8] = "pump\0\0\0x";
    MOCK_EXPECT(bus_label, MOCK_CHECK_ARG(label, "pump"));
    MOCK_EXPECT(bus_label, MOCK_CHECK_ARG(label, pump));
    bus_label(marked);
    bus_label(marked);
}

void test_a_writable_string_is_text_and_is_read_only_to_the_end_of_its_array(void)
{
    char unterminated[4] = {'a', 'b', 'c', 'd'}, line[8] = "go\0junk";
    MOCK_EXPECT(bus_line, MOCK_CHECK_ARGS(unterminated, sizeof unterminated));
    MOCK_EXPECT(bus_line, MOCK_CHECK_ARGS("go", sizeof line));
    bus_line(unterminated, sizeof unterminated);
    bus_line(line, sizeof line);
}

// fails: Expected 'two' Was 'six'
void test_strings_in_an_array_are_copied_too(void)
{
    char second[] = "two";
    const char *arguments[] = {"one", second};
    MOCK_EXPECT(bus_arguments, MOCK_CHECK_ARGS(arguments, 2));
    strcpy(second, "six");
    bus_arguments(arguments, 2);
}

// fails: Element 6
void test_the_short_form_counts_the_elements_of_the_positional_array(void)
{
    MOCK_EXPECT(bus_any, MOCK_CHECK_ARGS(words, 2), MOCK_CHECK_ARRAY(data, 4));
    bus_any(other_words, 2);
}

// fails: Use MOCK_CHECK_MEM
void test_or_says_that_it_cannot(void)
{
    const uint16_t *pointer = words;
    MOCK_EXPECT(bus_any, MOCK_CHECK_ARGS(pointer, 2), MOCK_CHECK_ARRAY(data, 4));
}

// fails: Element 6
void test_bytes_of_the_positional_value(void)
{
    const uint16_t *pointer = words;
    MOCK_EXPECT(bus_any, MOCK_CHECK_ARGS(pointer, 2), MOCK_CHECK_MEM(data, 6));
    MOCK_EXPECT(bus_any, MOCK_CHECK_ARGS(pointer, 2), MOCK_CHECK_MEM(data, 8));
    bus_any(other_words, 2);
    bus_any(other_words, 2);
}

// fails: Function bus_items Argument data
void test_the_size_of_an_item_is_no_length(void)
{
    MOCK_EXPECT(bus_items, MOCK_CHECK_ARGS(bytes, 1, 4));
    bus_items(other_bytes, 1, 4);
}

// fails: The count is more than the array holds
void test_a_count_beyond_the_array(void)
{
    MOCK_EXPECT(bus_words, MOCK_CHECK_ARRAY(words, words, sizeof words));
}

// fails: The depth is negative
void test_a_negative_count(void)
{
    MOCK_EXPECT(bus_plain, MOCK_CHECK_ARRAY(data, bytes, -1));
    bus_plain(bytes);
}

// fails: MOCK_READ_LATE
void test_a_size_that_no_pool_holds(void)
{
    const uint8_t *pointer = bytes;
    MOCK_EXPECT(bus_bytes, MOCK_CHECK_ARGS(pointer, 0x7FFFFFF0));
}

void test_a_context_may_be_of_any_type(void)
{
    struct hidden *handle = (struct hidden *)(void *)&handle;
    MOCK_EXPECT(bus_context, MOCK_CHECK_ARGS(handle));
    MOCK_EXPECT(bus_context, MOCK_CHECK_ARGS(0));
    MOCK_EXPECT(bus_plain, MOCK_CHECK_ARGS((const uint8_t *)-1));
    bus_context(handle);
    bus_context(NULL);
    bus_plain((const uint8_t *)-1);
}

// fails: Function bus_plain Argument data
void test_a_made_up_argument_is_not_read(void)
{
    MOCK_EXPECT(bus_plain, MOCK_CHECK_ARG(data, bytes));
    bus_plain((const uint8_t *)0x10);
}
