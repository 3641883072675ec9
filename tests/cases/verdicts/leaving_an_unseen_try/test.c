#include "unity.h"
#include "Mockport.h"

void task(void);
int is_in_a_try(void);

void setUp(void) {}
void tearDown(void) {}

void test_a_try_is_closed_though_the_test_knows_nothing_of_exceptions(void)
{
    MOCK_EXPECT(port_poll, MOCK_LEAVE());
    MOCK_RUN(task());
    TEST_ASSERT_FALSE(is_in_a_try());
}

// not-on-windows: the engine finds CException by a weak reference, which GNU's linker gets wrong there
