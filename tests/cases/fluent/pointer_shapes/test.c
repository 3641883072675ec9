// cflags: -pedantic '-DLAB_HANDLE=struct lab *'
#include "unity.h"
#include "Mocklab.h"

void setUp(void) {}
void tearDown(void) {}

// fails: pair.b Expected 2 Was 3
void test_memory_behind_a_pointer_is_the_whole_target(void)
{
    lab_pair_Expect((&(pair_t){1, 2}));
    lab_pair(&(pair_t){1, 3});
}

// fails: Function lab_words Argument words
void test_a_wide_assertion_on_bytes_takes_that_many(void)
{
    uint32_t wanted = 0x01020304, given = 0x01FF0304;
    lab_words_Expect((words_t)&wanted);
    lab_words((words_t)&given);
}

// fails: mac[5] Expected 6 Was 7
void test_memory_of_an_array_typedef_is_the_whole_array(void)
{
    mac_t wanted = {1, 2, 3, 4, 5, 6}, same = {1, 2, 3, 4, 5, 6}, other = {1, 2, 3, 4, 5, 7};
    MOCK_EXPECT(lab_mac, MOCK_CHECK_ARGS(wanted), MOCK_CALLED(2));
    lab_mac(same);
    lab_mac(other);
}

static int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, other_end[2][3] = {{1, 2, 3}, {4, 5, 0}}, same_start[2][3] = {{1}};

void test_expect_compares_one_element_of_a_grid_and_a_named_check_all(void)
{
    lab_grid_Expect(grid);
    MOCK_EXPECT(lab_grid, MOCK_CHECK_ARRAY(grid, grid, 1));
    MOCK_EXPECT(lab_grid, MOCK_CHECK_ARG_NE(grid, grid));
    lab_grid(same_start);
    lab_grid(other_end);
    lab_grid(other_end);
}

// fails: grid[1][2] Expected 6 Was 0
void test_the_last_row_differs(void)
{
    MOCK_EXPECT(lab_grid, MOCK_CHECK_ARRAY(grid, grid, 2));
    lab_grid(other_end);
}

// fails: Expected 'abc' Was 'abd'
void test_rows_of_characters_are_text(void)
{
    char wanted[2][4] = {"abc"}, given[2][4] = {"abd"};
    lab_names_Expect(wanted);
    lab_names(given);
}

// fails: Function lab_list Argument list
void test_a_string_behind_a_pointer_is_text_in_every_check(void)
{
    char copy[] = "abc";
    const char *list = copy;
    MOCK_EXPECT(lab_list, MOCK_CHECK_ARG(list, "abc"));
    MOCK_EXPECT(lab_list, MOCK_CHECK_ARG_NE(list, "abc"));
    lab_list(&list);
    lab_list(&list);
}

// fails: Expected != 'abc' Was 'abc'
void test_a_typedef_of_a_string_is_text_in_a_named_check(void)
{
    char copy[] = "abc";
    MOCK_EXPECT(lab_name, MOCK_CHECK_ARG_NE(name, "abc"));
    lab_name(copy);
}

void test_a_const_matrix_and_a_type_called_mock(void)
{
    static const matrix_t identity = {{1, 0}, {0, 1}};
    lab_turn_Expect(identity, 1);
    lab_turn(identity, 1);
}

// fails: Expected 1 Was 1.00000000000001:
void test_double_has_its_tolerance_only_where_expect_would(void)
{
    MOCK_EXPECT(lab_scale, MOCK_CHECK_ARGS(1.0));
    MOCK_EXPECT(lab_scale, MOCK_CHECK_ARG(factor, 1.0));
    lab_scale(1.0 + 1e-14);
    lab_scale(1.0 + 1e-14);
}

// fails: Function lab_scale Argument factor
void test_that_tolerance_is_narrow(void)
{
    lab_scale_Expect(1.0);
    lab_scale(1.0 + 1e-9);
}

void test_a_literal_fills_a_void_pointer_and_an_unseen_handle_has_an_address(void)
{
    int filled[3] = {0};
    MOCK_EXPECT(lab_raw, MOCK_FILL_ARRAY(bytes, (int[]){1, 2, 3}, 2), MOCK_CHECK_PTR(handle, NULL));
    lab_raw(filled, NULL);
    TEST_ASSERT_EQUAL_INT_ARRAY(((int[]){1, 2, 0}), filled, 3);
}

// fails: It is declared noreturn
void test_a_result_takes_the_place_of_the_automatic_ending(void)
{
    MOCK_EXPECT(lab_abort, MOCK_RETURNS(1));
    lab_abort();
}

static void throw_it(double factor, int calls) { (void)factor; Throw((CEXCEPTION_T)calls + 1); }

// fails: FAIL: mine
void test_a_callback_that_throws_leaves_neither_memory_nor_its_name(void)
{
    static int round;
    volatile CEXCEPTION_T thrown = 0;

    lab_scale_AddCallback(throw_it);
    for (round = 0; round < 5000; round++) {
        lab_scale_Expect(1);
        Try { lab_scale(1); } Catch(thrown) {}
    }
    lab_name_Expect(NULL);
    lab_name(NULL);
    UNITY_TEST_FAIL(__LINE__, thrown == 5000 ? " mine" : "it did not throw");
}
