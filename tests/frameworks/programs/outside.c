/* Calls that belong to no test. Each but the first must fail the run. */
#include <pthread.h>

#include "scenario.h"

static void *stop(void *unused)
{
    pump_stop();
    return unused;
}

static void stop_on_a_worker(void)
{
    pthread_t worker;

    pthread_create(&worker, NULL, stop, NULL);
    pthread_join(worker, NULL);
}

SCENARIO(expected_before_main) {}
SCENARIO(unexpected_before_main) {}
SCENARIO(unmet_before_main) {}
SCENARIO(unexpected_after_main) { atexit(stop_on_a_worker); }

__attribute__((constructor)) static void before_main(void)
{
    if (IS_CHOSEN("expected_before_main") || IS_CHOSEN("unmet_before_main")) {
        pump_stop_Expect();
    }
    if (IS_CHOSEN("expected_before_main") || IS_CHOSEN("unexpected_before_main")) {
        pump_stop();
    }
}
