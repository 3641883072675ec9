// cflags: -pedantic
#include "unity.h"
#include "Mockpost.h"

void setUp(void) {}
void tearDown(void) {}

static const parcel_t morning = {750, 8}, evening = {750, 19}, heavy = {900, 8};

void test_the_assertion_rules_every_style(void)
{
    MOCK_EXPECT(post_weigh, MOCK_CHECK_ARGS(morning));
    MOCK_EXPECT(post_weigh, MOCK_CHECK_ARG(parcel, morning));
    MOCK_EXPECT(post_sort, MOCK_CHECK_ARG(parcel, morning), MOCK_CHECK_ARG(parcel, &morning));
    post_weigh(evening);
    post_weigh(evening);
    post_sort(&evening);
}

// fails: weights disagree
// fails: Function post_sort Argument parcel
void test_the_assertion_fails(void)
{
    MOCK_EXPECT(post_sort, MOCK_CHECK_ARG(parcel, morning));
    post_sort(&heavy);
}

void test_where_a_mismatch_is_no_failure_bits_are_compared(void)
{
    MOCK_EXPECT(post_weigh, MOCK_CHECK_ARG(parcel, morning), MOCK_CALLED_MIN(0), MOCK_RETURNS(1));
    MOCK_EXPECT(post_weigh, MOCK_RETURNS(2));
    TEST_ASSERT_EQUAL_INT(1, post_weigh(morning));
    TEST_ASSERT_EQUAL_INT(2, post_weigh(evening));
}

// fails: Function post_weigh Argument parcel:A custom assertion cannot tell which calls to forbid
void test_bits_do_not_decide_what_is_forbidden(void)
{
    MOCK_NEVER(post_weigh, MOCK_CHECK_ARGS(morning));
}

// fails: Function post_sort Argument parcel:A custom assertion cannot tell which calls to forbid
void test_nor_behind_a_pointer(void)
{
    MOCK_EXPECT(post_sort, MOCK_CHECK_ARG(parcel, &morning), MOCK_CALLED(0));
}

void test_a_pointer_to_such_a_type_can_differ_from_null(void)
{
    MOCK_EXPECT(post_sort, MOCK_CHECK_ARG_NE(parcel, NULL));
    post_sort(&morning);
}

// fails: weights disagree
void test_the_assertion_gets_a_copy(void)
{
    parcel_t parcel = morning;
    MOCK_EXPECT(post_sort, MOCK_CHECK_ARGS(&parcel));
    parcel = heavy;
    post_sort(&parcel);
}

void test_treat_as_holds(void)
{
    depot_t depot = {1};
    char label[] = "fragile";
    MOCK_EXPECT(post_route, MOCK_CHECK_ARG(depot, &depot), MOCK_CHECK_ARG(label, "fragile"), MOCK_CHECK_ARG_LT(port, 9));
    post_route(&depot, label, 8);
}

// fails: Function post_route Argument depot
void test_a_pointer_that_is_treated_as_one_goes_by_address(void)
{
    depot_t twins[] = {{1}, {1}};
    MOCK_EXPECT(post_route, MOCK_CHECK_ARG(depot, &twins[0]));
    post_route(&twins[1], "", 0);
}

// fails: Expected 'fragile' Was 'fragile!'
void test_a_string_alias_differs(void)
{
    MOCK_EXPECT(post_route, MOCK_CHECK_ARG(label, "fragile"));
    post_route(NULL, "fragile!", 0);
}

// fails: Expected 0x0010 Was 0x0011
void test_positional_checks_show_values_as_treat_as_says(void)
{
    MOCK_EXPECT(post_route, MOCK_CHECK_ARGS(NULL, "", 16));
    post_route(NULL, "", 17);
}

void test_a_lone_default_uses_the_assertion(void)
{
    MOCK_DEFAULT(post_weigh, MOCK_CHECK_ARG(parcel, morning), MOCK_RETURNS(1));
    TEST_ASSERT_EQUAL_INT(1, post_weigh(evening));
}

// fails: Function post_weigh Argument parcel:A custom assertion cannot choose among defaults
void test_bits_do_not_choose_a_default(void)
{
    MOCK_DEFAULT(post_weigh, MOCK_CHECK_ARG(parcel, morning), MOCK_RETURNS(1));
    MOCK_DEFAULT(post_weigh, MOCK_RETURNS(2));
}
