#include "console.h"

#include "hal.h"

static UART_Handle uart;
static volatile unsigned received;

bool console_start(void)
{
    HAL_CLOCK_ENABLE(CLOCK_UART2);
    uart.Port = UART2;
    uart.Init.BaudRate = 115200;
    return HAL_UART_Init(&uart) == HAL_OK;
}

bool console_prompt(void)
{
    uint8_t prompt[] = {'>', ' '};
    return HAL_UART_Transmit(&uart, prompt, sizeof prompt, 100) == HAL_OK;
}

void HAL_UART_RxCallback(UART_Handle *huart)
{
    (void)huart;
    received++;
}

unsigned console_take_count(void)
{
    core_disable_irq();
    unsigned count = received;
    received = 0;
    core_enable_irq();
    return count;
}
