/* Fluent expectations. Including a header links its source, and including mock_x.h mocks x.h. */
#include "unity.h"
#include "thermostat.h"
#include "mock_heater.h"
#include "mock_sensor.h"

void setUp(void)
{
    thermostat_set_target(210);
}

void test_heats_a_cold_room(void)
{
    int16_t cold = 180;
    MOCK_EXPECT(sensor_read, MOCK_FILL_ARG(tenths, &cold), MOCK_RETURNS(true));
    MOCK_EXPECT(heater_set, MOCK_CHECK_ARG(on, true));

    thermostat_tick();
}

void test_leaves_the_relay_alone_near_the_target(void)
{
    int16_t near_target = 207;
    MOCK_EXPECT(sensor_read, MOCK_CALLED(3), MOCK_FILL_ARG(tenths, &near_target), MOCK_RETURNS(true));
    MOCK_NEVER(heater_set);

    thermostat_tick();
    thermostat_tick();
    thermostat_tick();
}

void test_stops_heating_when_the_sensor_fails(void)
{
    MOCK_EXPECT(sensor_read, MOCK_RETURNS(false));
    MOCK_EXPECT(heater_set, MOCK_CHECK_ARG(on, false));

    thermostat_tick();
}
