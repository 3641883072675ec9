#include "unity.h"
#include "Mocklink.h"

struct link { int port; };

void setUp(void) {}
void tearDown(void) {}

void test_a_type_that_the_mocks_source_completes_is_compared(void)
{
    link_t wanted = {80}, given = {80};

    MOCK_EXPECT(link_open, MOCK_CHECK_ARG(link, &wanted), MOCK_RETURNS(3));
    TEST_ASSERT_EQUAL_INT(3, link_open(&given));
}

// fails: Function link_open Argument link
void test_other_contents_do_not_match(void)
{
    link_t wanted = {80}, given = {81};

    MOCK_EXPECT(link_open, MOCK_CHECK_ARGS(&wanted));
    link_open(&given);
}
