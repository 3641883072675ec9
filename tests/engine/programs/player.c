/* Plays the scripts of script.txt, each as one test, and prints every call's result. */
#include <stdio.h>

#include "Mockleft.h"
#include "Mockright.h"

void setUp(void) {}
void tearDown(void) {}

typedef struct {
    char verb;
    int function, argument, result, minimum, maximum, order;
} step_t;

/* Clauses cannot be chosen at run time, so there is an expectation for each mix of them. */
#define WITH_ORDER(f, ...)                                              \
    (step.order == 1   ? MOCK_EXPECT(f, __VA_ARGS__, MOCK_ORDERED())    \
     : step.order == 2 ? MOCK_EXPECT(f, __VA_ARGS__, MOCK_UNORDERED())  \
                       : MOCK_EXPECT(f, __VA_ARGS__))
#define WITH_COUNTS(f, ...)                                                                              \
    (step.maximum < 0                          ? WITH_ORDER(f, __VA_ARGS__, MOCK_CALLED_MIN(step.minimum)) \
     : step.minimum == 1 && step.maximum == 1  ? WITH_ORDER(f, __VA_ARGS__)                               \
     : step.minimum == step.maximum            ? WITH_ORDER(f, __VA_ARGS__, MOCK_CALLED(step.minimum))     \
     : WITH_ORDER(f, __VA_ARGS__, MOCK_CALLED_MAX(step.maximum), MOCK_CALLED_MIN(step.minimum)))

#define PLAYER(f)                                                                                             \
    static void play_##f(step_t step)                                                                         \
    {                                                                                                         \
        switch (step.verb) {                                                                                  \
        case 'A': WITH_COUNTS(f, MOCK_RETURNS(step.result)); break;                                           \
        case 'F': WITH_COUNTS(f, MOCK_RETURNS(step.result), MOCK_CHECK_ARG(value, step.argument)); break;     \
        case 'L': f##_ExpectAndReturn(step.argument, step.result); break;                                     \
        case 'I': f##_IgnoreAndReturn(step.result); break;                                                    \
        case 'S': f##_StopIgnore(); break;                                                                    \
        case 'N': MOCK_NEVER(f); break;                                                                       \
        case 'O': step.order == 1 ? MOCK_ENFORCE_ORDER() : MOCK_ALLOW_ANY_ORDER(); break;                     \
        default: printf("%d ", (int)f(step.argument)); break;                                                 \
        }                                                                                                     \
    }

PLAYER(left_small)
PLAYER(left_large)
PLAYER(right_small)

int main(void)
{
    static void (*const players[])(step_t) = {play_left_small, play_left_large, play_right_small};
    static FILE *script;
    static step_t steps[100];
    static int count;

    script = fopen("script.txt", "r");
    UnityBegin("player");
    while (fscanf(script, "%d", &count) == 1) {
        for (step_t *step = steps; step < steps + count; step++) {
            if (fscanf(script, " %c %d %d %d %d %d %d", &step->verb, &step->function, &step->argument, &step->result,
                       &step->minimum, &step->maximum, &step->order) != 7) {
                return 99;
            }
        }
        Unity.CurrentTestName = "script";
        Mockleft_Init();
        Mockright_Init();
        if (TEST_PROTECT()) {
            for (const step_t *step = steps; step < steps + count; step++) {
                players[step->function](*step);
            }
            Mockleft_Verify();
            Mockright_Verify();
        }
        Mockleft_Destroy();
        Mockright_Destroy();
        UnityConcludeTest();
        if (CMock_Guts_MemBytesUsed()) {
            return 98;
        }
    }
    CMock_Guts_MemFreeFinal();
    return fclose(script);
}
