#include "unity.h"
#include "charger.h"
#include "Mockadc.h"
#include "Mockrelay.h"

void test_charges_a_low_cell(void)
{
    adc_millivolts_ExpectAndReturn(1, 3600);
    relay_set_Expect(1);
    TEST_ASSERT_EQUAL_INT(CHARGING, charger_step(1));
}

void test_stops_when_the_cell_is_full(void)
{
    adc_millivolts_ExpectAndReturn(1, 4200);
    relay_set_Expect(0);
    TEST_ASSERT_EQUAL_INT(FULL, charger_step(1));
}
