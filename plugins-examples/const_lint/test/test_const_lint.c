#include "unity.h"
#include "Mockcodec.h"

static char target[] = "", one[] = "one", other[] = "other";

void setUp(void) {}
void tearDown(void) {}

void test_a_function_with_a_warning_is_still_mocked(void)
{
    codec_decode_Expect(target, one);

    codec_decode(target, one);
}

// fails: Function codec_decode Argument source
void test_and_still_checked(void)
{
    codec_decode_Expect(target, one);

    codec_decode(target, other);
}
