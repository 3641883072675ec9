#include "unity.h"
#include "Mockheap.h"
#include "rows.h"

void test_nothing_leaks_when_the_third_malloc_fails(void)
{
    void *rows[4];

    MOCK_EXPECT(malloc, MOCK_CHECK_ARG(size, 64), MOCK_CALL_REAL(), MOCK_CALLED(2));
    MOCK_EXPECT(malloc, MOCK_RETURNS(NULL));
    MOCK_EXPECT(free, MOCK_CALL_REAL(), MOCK_CALLED(2));

    TEST_ASSERT_FALSE(rows_allocate(rows, 4, 64));
}

void test_without_expectations_the_real_functions_run(void)
{
    void *rows[4];

    TEST_ASSERT_TRUE(rows_allocate(rows, 4, 64));
    rows_release(rows, 4);
}
