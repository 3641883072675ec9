// cflags: -pedantic
#include <string.h>
#include "unity.h"
#include "Mockstore.h"

void setUp(void) {}
void tearDown(void) {}

static void expect_name(const char *name)
{
    MOCK_EXPECT(store_name, MOCK_FILL_ARG(name, name));
}

void test_a_string_is_written_whole_and_a_character_alone(void)
{
    char wanted[32] = "pump", letter = 'j', name[8] = "xxxxxxx";
    expect_name(wanted);
    MOCK_EXPECT(store_name, MOCK_FILL_ARG(name, &letter));
    MOCK_EXPECT(store_name, MOCK_FILL_ARG(name, wanted));
    MOCK_EXPECT(store_title, MOCK_FILL_ARG(title, "fan"));
    strcpy(wanted, "valve");
    store_name(name);
    store_name(name);
    TEST_ASSERT_EQUAL_MEMORY("jump\0xx", name, 8);
    store_name(name);
    TEST_ASSERT_EQUAL_MEMORY("pump\0xx", name, 8);
    store_title(name);
    TEST_ASSERT_EQUAL_MEMORY("fan\0\0xx", name, 8);
}

void test_a_string_that_is_read_late(void)
{
    char wanted[8] = "on", name[8] = "";
    const char *pointer = wanted;
    MOCK_EXPECT(store_name, MOCK_READ_LATE(), MOCK_FILL_ARG(name, pointer));
    strcpy(wanted, "valve");
    store_name(name);
    TEST_ASSERT_EQUAL_STRING("valve", name);
}

// fails: MOCK_FILL_ARRAY
void test_characters_that_are_no_string_need_a_count(void)
{
    MOCK_EXPECT(store_name, MOCK_FILL_ARG(name, "a\0b"));
}

void test_values(void)
{
    shape_t shape = {0, 0};
    void *found = NULL;
    MOCK_EXPECT(store_shape, MOCK_FILL_VALUE(shape, (shape_t){4, 256}));
    MOCK_EXPECT(store_find, MOCK_FILL_VALUE(found, &shape));
    store_shape(&shape);
    store_find(&found);
    TEST_ASSERT_EQUAL_INT(256, shape.bytes);
    TEST_ASSERT_EQUAL_PTR(&shape, found);
}

void test_the_source_gives_the_size_for_void(void)
{
    shape_t wanted = {4, 256}, shape = {0, 0};
    uint16_t words[3] = {0};
    MOCK_EXPECT(store_take, MOCK_FILL_ARG(item, &wanted));
    MOCK_EXPECT(store_read, MOCK_FILL_ARG(data, (const uint16_t[]){1, 2}));
    store_take(&shape);
    store_read(words, sizeof words);
    TEST_ASSERT_EQUAL_INT(256, shape.bytes);
    TEST_ASSERT_EQUAL_UINT16_ARRAY(((uint16_t[]){1, 2, 0}), words, 3);
}

void test_a_bound_limits_a_longer_array(void)
{
    static int source[3][2] = {{1, 2}, {3, 4}, {5, 6}};
    int cells[3][2] = {{0}};
    MOCK_EXPECT(store_grid, MOCK_FILL_ARG(cells, source));
    store_grid(cells);
    TEST_ASSERT_EQUAL_INT(4, cells[1][1]);
    TEST_ASSERT_EQUAL_INT(0, cells[2][0]);
}

// fails: The fill has 6 bytes, but the call has room for 4
void test_a_count_of_wide_elements_is_room_too(void)
{
    uint16_t words[3];
    MOCK_EXPECT(store_words, MOCK_FILL_ARG(words, (const uint16_t[]){1, 2, 3}));
    store_words(words, 2);
}

// fails: the call has room for 0
void test_a_value_needs_room(void)
{
    uint16_t word;
    MOCK_EXPECT(store_words, MOCK_FILL_VALUE(words, 1));
    store_words(&word, 0);
}

// fails: The count is more than the array holds
void test_a_count_beyond_the_source(void)
{
    const uint16_t source[2] = {1, 2};
    MOCK_EXPECT(store_words, MOCK_FILL_ARRAY(words, source, sizeof source));
}

// fails: Pointer is no real address
void test_a_made_up_target_is_not_written(void)
{
    MOCK_EXPECT(store_shape, MOCK_FILL_VALUE(shape, (shape_t){4, 256}));
    store_shape((shape_t *)0x100);
}
