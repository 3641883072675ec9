#include "unity.h"
#include "ceedling.h"
#include "Mocksystem.h"
#include TEST_PARTIAL_PRIVATE_MODULE(vending)

void test_dispensing_counts_the_sale(void)
{
    sold = 41;
    MOCK_EXPECT(motor_step, MOCK_CALLED(4));

    dispense(3);

    TEST_ASSERT_EQUAL_INT(42, sold);
}
