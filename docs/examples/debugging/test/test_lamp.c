#include "unity.h"
#include "lamp.h"
#include "Mockbus.h"

void test_dim_without_a_lamp(void)
{
    lamp_dim(NULL);
}

void test_start_gives_the_version(void)
{
    MOCK_EXPECT(bus_open);
    MOCK_EXPECT(bus_write);
    MOCK_DEFAULT(bus_wait);
    MOCK_EXPECT(bus_read, MOCK_FILL_VALUE(word, 7));

    TEST_ASSERT_EQUAL_INT(7, lamp_start());
}

void test_first_try(void)
{
    lamp_start();
}

void test_start_with_an_old_lamp(void)
{
    MOCK_DEFAULT(bus_open);
    MOCK_DEFAULT(bus_write, MOCK_RETURNS(BUS_BUSY));
    MOCK_DEFAULT(bus_wait);
    MOCK_DEFAULT(bus_read, MOCK_FILL_VALUE(word, 3));

    TEST_ASSERT_EQUAL_INT(-1, lamp_start());
}
