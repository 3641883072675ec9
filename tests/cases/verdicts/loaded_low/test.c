// cflags: -fno-pie -no-pie -Wno-unused-command-line-argument
#include "unity.h"
#include "Mockflash.h"

void setUp(void) {}
void tearDown(void) {}

void test_the_same_page(void)
{
    MOCK_EXPECT(flash_erase, MOCK_CHECK_ARGS((const uint32_t *)0x08004000));
    flash_erase((const uint32_t *)0x08004000);
}

// fails: Function flash_erase Argument page
void test_two_pages_that_the_pool_covers(void)
{
    MOCK_EXPECT(flash_erase, MOCK_CHECK_ARGS((const uint32_t *)0x08004000));
    flash_erase((const uint32_t *)0x08008000);
}

// not-on-windows: other flags choose the address there, as in tests/windows.rs
