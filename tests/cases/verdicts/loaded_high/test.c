// cflags: -fpie -pie -Wno-unused-command-line-argument
#include "unity.h"
#include "Mockflash.h"

void setUp(void) {}
void tearDown(void) {}

/* Only a 64-bit program is loaded above a chip's addresses. */
#define CHIP(address) (uintptr_t)(sizeof(void *) > 4 ? (address) : 0x100)

void test_a_real_register_is_read(void)
{
    volatile uint32_t status = 5;
    MOCK_EXPECT(flash_poll, MOCK_CHECK_ARG(status, 5));
    flash_poll(&status);
}

// fails: Actual pointer was no real address
void test_a_chips_register_is_not(void)
{
    MOCK_EXPECT(flash_poll, MOCK_CHECK_ARG(status, 5));
    flash_poll((volatile uint32_t *)CHIP(0x40020000));
}

// fails: Function flash_write Argument data
void test_nor_is_its_flash(void)
{
    const uint8_t data[] = {1, 2, 3, 4};
    MOCK_EXPECT(flash_write, MOCK_CHECK_ARGS(data, 4));
    flash_write((const uint8_t *)CHIP(0x08000000), 4);
}

// not-on-windows: other flags choose the address there, as in tests/windows.rs
