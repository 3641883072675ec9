// flags: --plugins frames.lua
#include <string.h>
#include "unity.h"
#include "Mockpump.h"

void setUp(void) {}
void tearDown(void) {}

static void expect_name(char first)
{
    char name[] = "?ump";
    name[0] = first;
    MOCK_EXPECT(pump_name, MOCK_CHECK_NAME(name, name), MOCK_CHECK_START(name, name, 2));
}

void test_each_expectation_has_its_own_copy(void)
{
    expect_name('p');
    expect_name('s');
    pump_name("pump");
    pump_name("sump");
}

// fails: Expected another start
void test_a_later_change_does_not_count(void)
{
    char name[] = "pump";
    MOCK_EXPECT(pump_name, MOCK_CHECK_START(name, name, 2));
    name[1] = 'o';
    pump_name(name);
}

void test_unless_it_is_read_late(void)
{
    char name[] = "pump";
    MOCK_EXPECT(pump_name, MOCK_CHECK_NAME(name, name), MOCK_READ_LATE());
    name[1] = 'o';
    pump_name("pomp");
}
