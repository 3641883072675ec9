/* The fluent syntax. Each test makes the calls that code under test would. */
#include <errno.h>
#include "unity.h"
#include "Mockadc.h"

void test_one_statement_says_it_all(void)
{
    const uint16_t reading = 512;
    uint16_t sample = 0;

    MOCK_EXPECT(adc_read, MOCK_CHECK_ARG(channel, 3), MOCK_FILL_ARG(sample, &reading), MOCK_RETURNS(0));

    TEST_ASSERT_EQUAL_INT(0, adc_read(3, &sample));
    TEST_ASSERT_EQUAL_UINT16(512, sample);
}

static int is_audio_rate(const adc_setup_t *setup)
{
    return setup->rate == 8000 || setup->rate == 16000;
}

void test_checks(void)
{
    const adc_setup_t setup = {2, 8000};

    MOCK_EXPECT(adc_read, MOCK_CHECK_ARG_GE(channel, 0), MOCK_CHECK_ARG_LT(channel, 8));
    MOCK_EXPECT(adc_configure, MOCK_CHECK_ARG(setup, (adc_setup_t){2, 8000}));
    MOCK_EXPECT(adc_configure, MOCK_CHECK_ARG_THAT(setup, is_audio_rate));
    MOCK_EXPECT(adc_calibrate, MOCK_CHECK_ARRAY(offsets, (const int16_t[]){-1, 4}, 2));

    adc_read(7, NULL);
    adc_configure(&setup);
    adc_configure(&setup);
    adc_calibrate((const int16_t[]){-1, 4}, 2);
}

void test_counts_and_order(void)
{
    MOCK_ENFORCE_ORDER();
    MOCK_EXPECT(adc_power, MOCK_CHECK_ARGS(1));
    MOCK_EXPECT(adc_read, MOCK_CALLED_MIN(1), MOCK_CALLED_MAX(10));
    MOCK_EXPECT(adc_power, MOCK_CHECK_ARGS(0));
    MOCK_EXPECT(adc_log, MOCK_UNORDERED());

    adc_power(1);
    adc_read(0, NULL);
    adc_log("half way");
    adc_read(1, NULL);
    adc_power(0);
}

static void give_reading(int channel, uint16_t reading)
{
    MOCK_DEFAULT(adc_read, MOCK_CHECK_ARG(channel, channel), MOCK_FILL_VALUE(sample, reading));
}

void test_defaults_and_prohibitions(void)
{
    uint16_t sample = 0;

    MOCK_DEFAULT(adc_log);
    give_reading(0, 100);
    give_reading(1, 900);
    MOCK_NEVER(adc_log, MOCK_CHECK_ARG(format, "overload"));

    adc_log("starting");
    adc_read(1, &sample);
    TEST_ASSERT_EQUAL_UINT16(900, sample);
}

static void expect_offsets(int16_t first, int16_t second)
{
    const int16_t offsets[] = {first, second};

    MOCK_EXPECT(adc_calibrate, MOCK_CHECK_ARGS(offsets, 2));
}

void test_data(void)
{
    const uint8_t serial[4] = {1, 2, 3, 4};

    expect_offsets(-1, 4);
    MOCK_EXPECT(adc_set_serial, MOCK_CHECK_ARG(serial, (const uint8_t[]){1, 2, 3, 4}));

    adc_calibrate((const int16_t[]){-1, 4}, 2);
    adc_set_serial(serial);
}

static unsigned total;

static void sampling_task(void)
{
    uint16_t sample;

    while (adc_read(0, &sample) == 0) {
        total += sample;
    }
}

void test_an_endless_loop(void)
{
    MOCK_EXPECT(adc_read, MOCK_FILL_VALUE(sample, 5), MOCK_CALLED(3));
    MOCK_EXPECT(adc_read, MOCK_LEAVE());

    MOCK_RUN(sampling_task());

    TEST_ASSERT_EQUAL_UINT(15, total);
}

void test_a_function_that_does_not_return(void)
{
    MOCK_EXPECT(adc_panic, MOCK_CHECK_ARGS(7), MOCK_END_TEST());

    adc_panic(7);
}

static int ready_channel;

static void on_ready(int channel)
{
    ready_channel = channel;
}

void test_capturing(void)
{
    adc_handler_t handler = NULL;
    int16_t offsets[2];

    MOCK_EXPECT(adc_on_ready, MOCK_CAPTURE_ARG(handler, &handler));
    MOCK_EXPECT(adc_calibrate, MOCK_CAPTURE_ARRAY(offsets, offsets, 2));

    adc_on_ready(on_ready);
    adc_calibrate((const int16_t[]){-1, 4}, 2);

    handler(5);
    TEST_ASSERT_EQUAL_INT(5, ready_channel);
    TEST_ASSERT_EQUAL_INT16(4, offsets[1]);
    TEST_ASSERT_EQUAL_INT(1, MOCK_CALL_COUNT(adc_on_ready));
}

static void remember_channel(const char *format, va_list values)
{
    (void)format;
    ready_channel = va_arg(values, int);
}

void test_variable_arguments(void)
{
    MOCK_EXPECT(adc_log, MOCK_CHECK_FORMAT(format, "channel 2: 75%"), MOCK_CALLBACK_VA(remember_channel));

    adc_log("channel %d: %u%%", 2, 75u);
    TEST_ASSERT_EQUAL_INT(2, ready_channel);
}

void test_members_lists_and_callbacks(void)
{
    adc_setup_t setup = {1, 8000};

    MOCK_EXPECT(adc_configure, MOCK_CHECK_FIELD(setup, rate, 8000), MOCK_RETURNS_EACH(-1, 0));
    MOCK_EXPECT(adc_on_ready, MOCK_INVOKE_ARG(handler, 7));
    MOCK_EXPECT(adc_read, MOCK_CHECK_ARG_IN(channel, 1, 2), MOCK_SETS(errno, EDOM), MOCK_RETURNS(-1));

    while (adc_configure(&setup) < 0) {}
    adc_on_ready(on_ready);
    TEST_ASSERT_EQUAL_INT(7, ready_channel);
    TEST_ASSERT_EQUAL_INT(-1, adc_read(2, NULL));
    TEST_ASSERT_EQUAL_INT(EDOM, errno);
}

void test_calls_in_any_turn(void)
{
    MOCK_EXPECT(adc_read, MOCK_CHECK_ARG(channel, 1), MOCK_RETURNS(10), MOCK_ANY_TURN());
    MOCK_EXPECT(adc_read, MOCK_CHECK_ARG(channel, 2), MOCK_RETURNS(20), MOCK_ANY_TURN());

    TEST_ASSERT_EQUAL_INT(20, adc_read(2, NULL));
    TEST_ASSERT_EQUAL_INT(10, adc_read(1, NULL));
}
