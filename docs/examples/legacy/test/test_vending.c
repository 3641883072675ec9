#include "unity.h"
#include "Mocksystem.h"

TEST_SOURCE_FILE("src/vending.c")

void vending_select(int slot);
int product_main(void);

void setUp(void)
{
    g_price = 50;
    MOCK_DEFAULT(log_event);
}

void test_a_sale_turns_the_motor_and_takes_the_price(void)
{
    g_credit = 70;
    MOCK_EXPECT(lamp_set, MOCK_CHECK_ARGS(LAMP_GREEN));
    MOCK_EXPECT(motor_step, MOCK_CHECK_ARGS(3), MOCK_CALLED(4));

    vending_select(3);

    TEST_ASSERT_EQUAL_INT(20, g_credit);
}

void test_the_main_loop_adds_up_coins(void)
{
    MOCK_EXPECT(board_init);
    MOCK_EXPECT(coin_poll, MOCK_RETURNS_EACH(10, 20));
    MOCK_EXPECT(coin_poll, MOCK_LEAVE());

    MOCK_RUN(product_main());

    TEST_ASSERT_EQUAL_INT(30, g_credit);
}
