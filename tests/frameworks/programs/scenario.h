/* A scenario is the body of a test, for any framework. Each framework's program runs the one that the variable
 * SCENARIO names, and then a test that finds the mocks clean.
 *
 * `// fails: TEXT` above a scenario says that it fails once, with that text. `// here` marks the line of the failure. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "Mockpump.h"

#ifdef __cplusplus
extern "C" {
#endif

extern void (*chosen_scenario)(void), (*at_teardown)(void);

/* The framework's own assertion, and its way to skip a test. */
void require(int condition);
void skip_test(void);

void expect_from_helper(void);

#ifdef __cplusplus
}
#endif

#define IS_CHOSEN(name) (strcmp(getenv("SCENARIO"), name) == 0)

#define SCENARIO(name)                                                                                     \
    static void name(void);                                                                                \
    __attribute__((constructor)) static void choose_##name(void) { if (IS_CHOSEN(#name)) chosen_scenario = name; } \
    static void name(void)

#define SCENARIO_STATE void (*chosen_scenario)(void), (*at_teardown)(void)

static inline void tear_down_scenario(void)
{
    void (*step)(void) = at_teardown;

    at_teardown = NULL;
    if (step) {
        step();
    }
}

static inline void find_mocks_clean(void)
{
    require(MOCK_CALL_COUNT(pump_run) == 0 && pump_errors == 0);
    pump_run_ExpectAndReturn(40, 41);
    require(pump_run(40) == 41);
    puts("the next test is clean");
}

#endif
