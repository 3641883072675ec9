#include "unity.h"
#include "Mockdial.h"

void setUp(void) {}
void tearDown(void) {}

// fails: Expected 2 Was 3
void test_it_replaces_only_legacy_expectations(void)
{
    dial_read_ExpectAndReturn(1, 10);
    MOCK_EXPECT(dial_read, MOCK_CHECK_ARGS(2));
    dial_read_ExpectAndReturn(3, 30);
    dial_read_IgnoreAndReturn(0);
    dial_read(3);
}
