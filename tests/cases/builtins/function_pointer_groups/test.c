// cflags: -std=c11 -pedantic -DPORT_HAS_DMA
#include "unity.h"
#include "Mockport.h"

void setUp(void) {}
void tearDown(void) {}

#ifdef __cplusplus
static constexpr port_t port = MOCK_TABLE(port_t);
#else
static const port_t port = MOCK_TABLE(port_t);
#endif

void test_each_function_has_its_own_mock(void)
{
    MOCK_EXPECT(port_t_send_mock, MOCK_CHECK_ARG(byte, 1), MOCK_RETURNS(2));
    MOCK_EXPECT(port_t_close_mock);
    TEST_ASSERT_EQUAL_INT(2, port.send(1));
    port.close();
    TEST_ASSERT_TRUE(port.state == PORT_IDLE && !port.limits.high && !port.is_open && !port.name[0]);
}

// fails: Function port_t_start_dma_mock
void test_a_member_under_a_condition_is_set(void)
{
    port.start_dma();
}
