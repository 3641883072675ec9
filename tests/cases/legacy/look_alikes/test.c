#include "Mockplant.h"
void setUp(void) {}
void tearDown(void) {}

// fails: It overflows
void test_an_assertion_judges_the_very_same_object(void)
{
    tank_t tank = {11};
    fill_Expect(&tank);
    fill(&tank);
}

// fails: Element 2
void test_a_sized_text_goes_on_after_its_terminator(void)
{
    send_Expect("a\0b", 3);
    send("a\0c", 3);
}

static long set_up_another(void)
{
    stir_ExpectAndReturn(0.5, 'x', 3);
    return stir(0.5, 'x');
}

void test_values_keep_their_places_while_another_function_is_used(void)
{
    mix_ExpectAndReturn('a', set_up_another(), 7);
    many_ExpectAndReturn(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, set_up_another(), 8);
    TEST_ASSERT_EQUAL_INT(7, mix('a', 3));
    TEST_ASSERT_EQUAL_INT(8, many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 3));
}

// fails: Expected 3 Was 4
void test_and_are_still_checked(void)
{
    mix_ExpectAndReturn('a', set_up_another(), 7);
    mix('a', 4);
}
