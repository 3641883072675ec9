#ifndef CHIP_H
#define CHIP_H

#include <stdint.h>

typedef struct { volatile uint32_t APB1ENR; } RCC_TypeDef;
typedef struct { volatile uint32_t CR1, SR, ARR; } TIM_TypeDef;
typedef struct { volatile uint32_t ISER[8]; } NVIC_Type;

#define RCC ((RCC_TypeDef *)0x40023840UL)
#define TIM2 ((TIM_TypeDef *)0x40000000UL)
#define NVIC ((NVIC_Type *)0xE000E100UL)

#define RCC_APB1ENR_TIM2EN 0x1u
#define TIM_CR1_CEN 0x1u
#define TIM2_IRQn 28

#endif
