#include "timer.h"
#include "chip.h"

void timer_start(uint32_t ticks)
{
    RCC->APB1ENR |= RCC_APB1ENR_TIM2EN;
    TIM2->ARR = ticks - 1;
    TIM2->CR1 |= TIM_CR1_CEN;
    NVIC->ISER[0] = 1u << TIM2_IRQn;
}

void timer_stop(void)
{
    TIM2->CR1 &= ~TIM_CR1_CEN;
}
