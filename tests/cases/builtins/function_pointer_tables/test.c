// cflags: -pedantic
#include "unity.h"
#include "Mocksensor.h"

void setUp(void) {}
void tearDown(void) {}

static const sensor_api_t api = MOCK_TABLE(sensor_api_t);
static const struct sensor_api api_by_tag = MOCK_TABLE(sensor_api);

void test_a_table_is_constant_and_the_rest_is_zero(void)
{
    TEST_ASSERT_TRUE(api.get == sensor_api_t_get_mock && api_by_tag.get == api.get);
    TEST_ASSERT_TRUE(api.poll == sensor_api_t_poll_mock);
    TEST_ASSERT_TRUE(api.drain == sensor_api_t_drain_mock);
    TEST_ASSERT_TRUE(api.idle == sensor_api_t_idle_mock);
    TEST_ASSERT_TRUE(!api.name && !api.limits[1].whole && !api.is_on && !api.hooks[0] && !api.unwanted);
}

void test_a_member_has_the_parameters_of_its_typedef(void)
{
    sensor_value_t wanted = { 21, 5 }, value = { 0, 0 };
    MOCK_EXPECT(sensor_api_t_get_mock, MOCK_CHECK_ARG(channel, SENSOR_PRESSURE), MOCK_FILL_ARG(value, &wanted), MOCK_RETURNS(-1));
    TEST_ASSERT_EQUAL_INT(-1, api.get(NULL, SENSOR_PRESSURE, &value));
    TEST_ASSERT_EQUAL_INT(21, value.whole);
}

void test_the_legacy_plugins_work(void)
{
    uint8_t wanted[2] = { 7, 8 }, data[2] = { 0, 0 };
    sensor_api_t_drain_mock_ExpectAndReturn(NULL, 2, 2);
    sensor_api_t_drain_mock_IgnoreArg_data();
    sensor_api_t_drain_mock_ReturnArrayThruPtr_data(wanted, 2);
    sensor_api_t_idle_mock_Ignore();
    TEST_ASSERT_EQUAL_INT(2, api.drain(data, 2));
    TEST_ASSERT_EQUAL_INT(8, data[1]);
    api.idle();
}

void test_every_form_of_typedef_has_a_mock(void)
{
    sensor_idle_t idle = sensor_idle_fn_mock, other_idle = sensor_idle_t_mock;
    sensor_log_t log = sensor_log_t_mock;
    sensor_swap_t swap = sensor_swap_t_mock;
    sensor_raw_t raw = sensor_raw_t_mock;
    MOCK_EXPECT(sensor_idle_fn_mock);
    MOCK_EXPECT(sensor_idle_t_mock);
    MOCK_EXPECT(sensor_log_t_mock, MOCK_CHECK_ARG(format, "%d"));
    MOCK_EXPECT(sensor_swap_t_mock, MOCK_RETURNS(NULL));
    sensor_raw_t_mock_ExpectAndReturn(1, 2);
    idle();
    other_idle();
    log("%d", 1);
    TEST_ASSERT_TRUE(swap(NULL) == NULL);
    TEST_ASSERT_EQUAL_INT(2, raw(1));
}

void test_a_typedef_and_a_member_may_share_a_mock(void)
{
    struct bus bus = MOCK_TABLE(bus);
    bus_reset_mock_ExpectAndReturn(1, 0);
    TEST_ASSERT_EQUAL_INT(0, bus.reset(1));
}

// fails: Function sensor_api_t_get_mock Argument channel
void test_a_wrong_argument(void)
{
    MOCK_EXPECT(sensor_api_t_get_mock, MOCK_CHECK_ARG(channel, SENSOR_PRESSURE));
    api.get(NULL, SENSOR_TEMPERATURE, NULL);
}

// fails: Function sensor_get_t_mock
void test_the_mock_of_a_members_typedef_is_another_one(void)
{
    MOCK_DEFAULT(sensor_api_t_get_mock);
    MOCK_EXPECT(sensor_get_t_mock);
    api.get(NULL, SENSOR_TEMPERATURE, NULL);
}
