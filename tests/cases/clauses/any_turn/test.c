#include "unity.h"
#include "Mockgpio.h"

void setUp(void) {}
void tearDown(void) {}

static void expect_pin(int pin, int result)
{
    MOCK_EXPECT(gpio_set, MOCK_CHECK_ARG(pin, pin), MOCK_RETURNS(result), MOCK_ANY_TURN());
}

void test_of_two_that_match_the_older_takes_the_call(void)
{
    expect_pin(1, 10), expect_pin(2, 20), expect_pin(2, 21), expect_pin(3, 30);
    TEST_ASSERT_EQUAL_INT(30, gpio_set(3, 0));
    TEST_ASSERT_EQUAL_INT(20, gpio_set(2, 0));
    TEST_ASSERT_EQUAL_INT(10, gpio_set(1, 0));
    TEST_ASSERT_EQUAL_INT(21, gpio_set(2, 0));
}

// fails: Function gpio_set
void test_a_used_expectation_takes_no_second_call(void)
{
    expect_pin(1, 10), expect_pin(2, 20);
    gpio_set(2, 0);
    gpio_set(2, 0);
}

// fails: Function gpio_set Argument pin
void test_an_expectation_without_it_divides_the_neighbours(void)
{
    expect_pin(1, 10);
    MOCK_EXPECT(gpio_set, MOCK_CHECK_ARG(pin, 2));
    expect_pin(3, 30);
    gpio_set(3, 0);
}

// fails: Function gpio_set Argument pin
void test_what_follows_them_waits_for_all(void)
{
    expect_pin(1, 10), expect_pin(2, 20);
    MOCK_EXPECT(gpio_set, MOCK_CHECK_ARG(pin, 3));
    gpio_set(1, 0);
    gpio_set(3, 0);
}

void test_they_share_their_places_in_an_enforced_order(void)
{
    MOCK_ENFORCE_ORDER();
    expect_pin(1, 10), expect_pin(2, 20);
    MOCK_EXPECT(gpio_commit);
    TEST_ASSERT_EQUAL_INT(20, gpio_set(2, 0));
    TEST_ASSERT_EQUAL_INT(10, gpio_set(1, 0));
    gpio_commit();
}

// fails: Function gpio_commit
void test_another_function_still_waits_for_them(void)
{
    MOCK_ENFORCE_ORDER();
    expect_pin(1, 10), expect_pin(2, 20);
    MOCK_EXPECT(gpio_commit);
    gpio_set(2, 0);
    gpio_commit();
}

// fails: Function gpio_set
void test_they_do_not_pass_another_function_in_an_enforced_order(void)
{
    MOCK_ENFORCE_ORDER();
    expect_pin(1, 10);
    MOCK_EXPECT(gpio_commit);
    expect_pin(2, 20);
    gpio_set(2, 0);
    gpio_commit();
    gpio_set(1, 0);
}

// fails: takes no count and no order
void test_a_default_has_no_turn(void)
{
    MOCK_DEFAULT(gpio_set, MOCK_ANY_TURN());
}
