#include "unity.h"
#include "console.h"
#include "hal.h"
#include "Mockcore.h"
#include "Mockhal_uart.h"

void test_start_clocks_and_configures_the_uart(void)
{
    MOCK_EXPECT(HAL_UART_Init, MOCK_CHECK_FIELD(huart, Port, UART2), MOCK_CHECK_FIELD(huart, Init.BaudRate, 115200));

    TEST_ASSERT_TRUE(console_start());
    TEST_ASSERT_BITS_HIGH(CLOCK_UART2, CLOCK->ENABLE);
}

void test_prompt_reports_a_busy_uart(void)
{
    MOCK_EXPECT(HAL_UART_Transmit, MOCK_CHECK_MEM(pData, "> ", 2), MOCK_CHECK_ARG(Size, 2),
                MOCK_RETURNS(HAL_BUSY));

    TEST_ASSERT_FALSE(console_prompt());
}

void test_received_bytes_are_counted(void)
{
    UART_Handle uart = {.Port = UART2};
    HAL_UART_RxCallback(&uart);
    HAL_UART_RxCallback(&uart);

    MOCK_ENFORCE_ORDER();
    MOCK_EXPECT(core_disable_irq);
    MOCK_EXPECT(core_enable_irq);

    TEST_ASSERT_EQUAL_UINT(2, console_take_count());
}
