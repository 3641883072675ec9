// cflags: -pedantic
#include <string.h>
#include "unity.h"
#include "Mockport.h"

void setUp(void) {}
void tearDown(void) {}

static uint8_t wanted[4] = {1, 2, 3, 4}, same[4] = {1, 2, 3, 4}, other[4] = {1, 2, 3, 9}, room[8];
static const uint8_t *const pointer = wanted;

void test_an_addressed_object_compares_by_contents(void)
{
    event_t event = {1, 2}, copy = {1, 2};
    MOCK_EXPECT(port_post, MOCK_CHECK_ARG(item, &event));
    MOCK_EXPECT(port_post, MOCK_CHECK_ARGS(&event, 0));
    MOCK_EXPECT(port_write, MOCK_CHECK_ARG(buf, &event));
    port_post(&copy, 0);
    port_post(&copy, 0);
    port_write(&copy, sizeof copy);
}

// fails: the data changed after set-up
void test_an_object_that_changes(void)
{
    event_t event = {1, 2};
    MOCK_EXPECT(port_post, MOCK_CHECK_ARG(item, &event));
    event.value = 9;
    port_post(&event, 0);
}

// fails: only addresses are compared
void test_a_place_in_a_buffer_is_no_object(void)
{
    MOCK_EXPECT(port_post, MOCK_CHECK_ARG(item, &wanted[0]));
    port_post(other, 0);
}

void test_a_handle_needs_no_size(void)
{
    struct hidden *handle = (struct hidden *)(void *)room;
    MOCK_EXPECT(port_post, MOCK_CHECK_ARGS(handle, 0));
    MOCK_EXPECT(port_post, MOCK_CHECK_ARG(item, handle));
    port_post(handle, 0);
    port_post(handle, 0);
}

void test_positional_arrays_with_no_size_of_their_own(void)
{
    MOCK_EXPECT(port_swap, MOCK_CHECK_ARGS(wanted, room, 4));
    MOCK_EXPECT(port_swap, MOCK_CHECK_ARGS(((uint8_t[]){1, 2, 3, 4}), room, 4));
    MOCK_EXPECT(port_swap, MOCK_CHECK_ARGS(wanted, (uint8_t[]){1, 2, 3, 4}, 4));
    port_swap(same, room, 4);
    port_swap(same, room, 4);
    port_swap(wanted, same, 4);
}

// fails: Element 3
void test_all_of_a_positional_array_counts(void)
{
    MOCK_EXPECT(port_swap, MOCK_CHECK_ARGS(wanted, room, 4));
    port_swap(other, room, 4);
}

// fails: Argument out:The length of this compound literal is not known
void test_a_bare_compound_literal(void)
{
    MOCK_EXPECT(port_swap, MOCK_CHECK_ARGS((uint8_t[]){1, ',', 3, 4}, room, 4));
}

void test_a_pointer_is_enough_for_one_element_or_for_itself(void)
{
    MOCK_EXPECT(port_send, MOCK_CHECK_ARG(data, pointer), MOCK_CALLED(2));
    port_send(other, 1);
    port_send(pointer, 4);
}

// fails: Use MOCK_CHECK_ARRAY
void test_a_cast_string_is_a_pointer(void)
{
    MOCK_EXPECT(port_send, MOCK_CHECK_ARG(data, (const uint8_t *)"AT\r\n"));
    port_send((const uint8_t *)"AX\r\n", 4);
}

void test_a_size_in_doubt_counts_if_it_can_be_the_length(void)
{
    const char *greeting = "Hi";
    char copy[] = "Hi\0other bytes";
    MOCK_EXPECT(port_label, MOCK_CHECK_ARGS(greeting, 12));
    MOCK_EXPECT(port_repeat, MOCK_CHECK_ARGS("abc", 3));
    MOCK_EXPECT(port_print, MOCK_CHECK_ARGS("abcdef", 3));
    port_label(copy, 12);
    port_repeat("abcxyz", 3);
    port_print("abcxyz", 3);
}

// fails: Expected 'Temperature OK' Was 'Temperature HIGH'
void test_a_font_size_does_not_cut_a_string(void)
{
    MOCK_EXPECT(port_label, MOCK_CHECK_ARGS("Temperature OK", 12));
    port_label("Temperature HIGH", 12);
}

// fails: Expected 'hello' Was 'help'
void test_nor_does_a_count(void)
{
    MOCK_EXPECT(port_repeat, MOCK_CHECK_ARGS("hello", 1));
    port_repeat("help", 1);
}

// fails: Expected more data than the size of the call
void test_a_call_with_less_than_the_array(void)
{
    MOCK_EXPECT(port_send, MOCK_CHECK_ARG(data, wanted));
    port_send(wanted, 2);
}

// fails: Expected more data than the size of the call
void test_a_call_with_less_than_the_string(void)
{
    MOCK_EXPECT(port_print, MOCK_CHECK_ARG(text, "abc"));
    port_print("abc", 1);
}

void test_sized_data_needs_no_terminator(void)
{
    MOCK_EXPECT(port_write, MOCK_CHECK_ARG(buf, "abc"), MOCK_CALLED(2));
    MOCK_EXPECT(port_print, MOCK_CHECK_ARG(text, "abc"), MOCK_CALLED(2));
    port_write("abcdef", 3);
    port_write("abc", 4);
    port_print("abcdef", 3);
    port_print("abc", 4);
}

// fails: never
void test_nor_does_what_is_forbidden(void)
{
    MOCK_DEFAULT(port_write);
    MOCK_NEVER(port_write, MOCK_CHECK_ARG(buf, "ERASE"));
    port_write("ERASE\r\n", 5);
}

void test_fills_that_suit_the_call(void)
{
    char source[32] = "hi", line[8];
    MOCK_EXPECT(port_receive, MOCK_FILL_ARG(buf, pointer));
    MOCK_EXPECT(port_receive, MOCK_FILL_ARRAY(buf, pointer, 4));
    MOCK_EXPECT(port_line, MOCK_FILL_ARG(line, source));
    MOCK_EXPECT(port_name, MOCK_FILL_ARG(name, "12345678"));
    port_receive(room, 1);
    port_receive(room, 4);
    TEST_ASSERT_EQUAL_MEMORY(wanted, room, 4);
    port_line(line, sizeof line);
    TEST_ASSERT_EQUAL_STRING("hi", line);
    port_name(line);
    TEST_ASSERT_EQUAL_MEMORY("12345678", line, 8);
}

// fails: Use MOCK_FILL_ARRAY
void test_a_pointer_does_not_fill_a_buffer(void)
{
    MOCK_EXPECT(port_receive, MOCK_CHECK_ARG(len, 4), MOCK_FILL_ARG(buf, pointer));
    port_receive(room, 4);
}

// fails: Use MOCK_FILL_ARRAY
void test_nor_does_a_place_in_a_string(void)
{
    char source[] = "xxabc", line[8];
    MOCK_EXPECT(port_line, MOCK_FILL_ARG(line, &source[2]));
    port_line(line, sizeof line);
}

// fails: The fill has 4 bytes, but the call has room for 2
void test_a_count_does_not_pass_the_size_of_the_call(void)
{
    MOCK_EXPECT(port_receive, MOCK_FILL_ARRAY(buf, wanted, 4));
    port_receive(room, 2);
}

// fails: The count is more than the parameter holds
void test_nor_the_bound(void)
{
    MOCK_EXPECT(port_name, MOCK_FILL_MEM(name, "abcdefghijk", 9));
}

// fails: The string is longer than the parameter
void test_a_string_is_not_cut(void)
{
    MOCK_EXPECT(port_name, MOCK_FILL_ARG(name, "abcdefghijk"));
}
