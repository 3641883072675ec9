#include "unity.h"
#include "chip.h"
#include "timer.h"

void test_start_clocks_the_timer_and_sets_its_period(void)
{
    timer_start(1000);
    TEST_ASSERT_EQUAL_HEX32(RCC_APB1ENR_TIM2EN, RCC->APB1ENR);
    TEST_ASSERT_EQUAL_UINT32(999, TIM2->ARR);
    TEST_ASSERT_BIT_HIGH(TIM2_IRQn, NVIC->ISER[0]);
}

void test_stop_clears_only_the_enable_bit(void)
{
    TIM2->CR1 = 0xFF;
    timer_stop();
    TEST_ASSERT_EQUAL_HEX32(0xFE, TIM2->CR1);
}
