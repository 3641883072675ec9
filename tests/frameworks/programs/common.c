/* What holds under every framework. */
#include "scenario.h"

SCENARIO(both_syntaxes)
{
    int level = 0, given = 7;

    pump_read_ExpectAndReturn(&level, 1);
    pump_read_ReturnThruPtr_level(&given);
    MOCK_EXPECT(pump_run, MOCK_CHECK_ARG_GT(speed, 2), MOCK_RETURNS(5));
    require(pump_read(&level) == 1 && level == 7 && pump_run(3) == 5);
    pump_errors = 3;
    pump_run_IgnoreAndReturn(9);
}

// fails: Expected 1 Was 3
SCENARIO(a_wrong_argument)
{
    pump_run_ExpectAndReturn(1, 2); // here
    pump_stop_Expect();
    pump_run(3);
    pump_run(4);
}

// fails: Called fewer times
SCENARIO(a_missing_fluent_call)
{
    MOCK_EXPECT(pump_run, MOCK_CALLED(2)); // here
    MOCK_EXPECT(pump_stop);
    pump_run(1);
}

// fails: Called more times
SCENARIO(an_unexpected_call)
{
    pump_stop();
}

// fails: Called more times
SCENARIO(a_loop_that_waits_for_a_failing_mock)
{
    while (!pump_run(1)) {
    }
}

// fails: helper.c:5
SCENARIO(an_expectation_from_another_file)
{
    expect_from_helper();
    pump_run(3);
}

// fails: helper.c:5
SCENARIO(an_unmet_expectation_from_another_file)
{
    expect_from_helper();
}

// fails: requires _ExpectAndReturn
SCENARIO(the_wrong_verb)
{
    pump_run_Expect(1); // here
}

// fails:
SCENARIO(an_assertion_that_leaves_expectations_over)
{
    pump_stop_Expect();
    require(0);
}

SCENARIO(a_skipped_test_that_leaves_expectations_over)
{
    pump_stop_Expect();
    skip_test();
}

SCENARIO(a_call_from_the_teardown)
{
    pump_stop_Expect();
    at_teardown = pump_stop;
}

// fails: Called more times
SCENARIO(an_unexpected_call_from_the_teardown)
{
    at_teardown = pump_stop;
}

SCENARIO(verifying_on_demand_resets)
{
    pump_run_IgnoreAndReturn(1);
    pump_run(1);
    MOCK_VERIFY_ALL();
    require(MOCK_CALL_COUNT(pump_run) == 0);
}

// fails: Called fewer times
SCENARIO(verifying_on_demand_before_the_call)
{
    MOCK_EXPECT(pump_stop); // here
    MOCK_VERIFY_ALL();
    pump_stop();
}

SCENARIO(ending_the_test)
{
    MOCK_EXPECT(pump_panic, MOCK_CHECK_ARGS(3), MOCK_END_TEST());
    pump_panic(3);
}

// fails: Function pump_stop:Called fewer times
SCENARIO(ending_the_test_too_early)
{
    MOCK_EXPECT(pump_stop); // here
    MOCK_EXPECT(pump_run, MOCK_END_TEST());
    pump_run(1);
    pump_stop();
}

// fails: Called more times
SCENARIO(an_unexpected_noreturn_call)
{
    pump_panic(1);
}

SCENARIO(leaving_a_run)
{
    MOCK_EXPECT(pump_run, MOCK_CALLED(2));
    MOCK_EXPECT(pump_run, MOCK_LEAVE());
    MOCK_RUN(for (;;) pump_run(1));
    require(MOCK_CALL_COUNT(pump_run) == 3);
}
