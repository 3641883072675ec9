/* What holds under every framework but Unity, whose failures of this kind are on the test's line. */
#include "scenario.h"

// fails: Called fewer times
SCENARIO(a_missing_legacy_call)
{
    pump_stop_Expect(); // here
}

// fails: Called more times
SCENARIO(a_call_too_many)
{
    pump_stop_Expect(); // here
    pump_stop();
    pump_stop();
}
