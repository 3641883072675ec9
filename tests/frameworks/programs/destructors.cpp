// What holds under the frameworks for C++.
#include "scenario.h"

namespace {

struct Guard {
    ~Guard() { puts("the destructor ran"); }
};

struct Stopper {
    ~Stopper() { pump_stop(); }
};

} // namespace

// fails: Expected 1 Was 3
// prints: the destructor ran
SCENARIO(a_failure_runs_destructors)
{
    Guard guard;

    pump_run_ExpectAndReturn(1, 2); // here
    require(pump_run(3) == 2);
}

// fails: Function pump_stop:Called more times
SCENARIO(a_failure_in_a_destructor)
{
    Stopper stopper;
}

// fails: Expected 1 Was 3
SCENARIO(a_failure_and_then_one_in_a_destructor)
{
    Stopper stopper;

    pump_run_ExpectAndReturn(1, 2);
    pump_run(3);
}

// fails: Called more times
SCENARIO(a_failure_in_a_noexcept_function)
{
    []() noexcept { pump_stop(); }();
}

// fails: Called more times
SCENARIO(a_failure_in_code_that_catches_everything)
{
    try {
        pump_stop();
    } catch (...) {
    }
}

// prints: the destructor ran
SCENARIO(ending_the_test_runs_destructors)
{
    Guard guard;
    Stopper stopper;

    MOCK_EXPECT(pump_panic, MOCK_END_TEST());
    pump_stop_Expect();
    pump_panic(1);
}

// prints: the destructor ran
SCENARIO(leaving_runs_destructors)
{
    MOCK_EXPECT(pump_panic, MOCK_LEAVE());
    pump_stop_Expect();
    MOCK_RUN({ Guard guard; pump_panic(1); });
    pump_stop();
}

// fails: the code caught its exception
SCENARIO(leaving_code_that_catches_everything)
{
    MOCK_EXPECT(pump_stop, MOCK_LEAVE());
    MOCK_RUN(try { pump_stop(); } catch (...) {}); // here
}
