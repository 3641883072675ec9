/* Plays the scripts of script.txt, each as one test, and prints every call's result and output. */
#include <stdio.h>

#include "Mockleft.h"
#include "Mockright.h"

void setUp(void) {}
void tearDown(void) {}

typedef struct {
    char verb;
    int function, argument, result, minimum, maximum, order;
    int check; /* 0 none, 1 the value, 2 the data by name, 3 both by position */
    int is_late;
} step_t;

/* Every step writes these, so an expectation that kept their addresses sees the newest step's. */
static unsigned char frame[3];
static int source;

static void write_data(step_t step)
{
    frame[2] = (unsigned char)step.argument;
    source = step.result;
}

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

#define WITH_CHECKS(set_up, ...)                                                                        \
    (step.check == 1   ? set_up(__VA_ARGS__, MOCK_CHECK_ARG(value, step.argument))                      \
     : step.check == 2 ? set_up(__VA_ARGS__, MOCK_CHECK_ARG(data, frame))                               \
     : step.check == 3 ? set_up(__VA_ARGS__, MOCK_CHECK_ARGS(step.argument, frame, sizeof frame, &out)) \
                       : set_up(__VA_ARGS__))
#define WITH_DATA(set_up, ...) (step.is_late ? WITH_CHECKS(set_up, __VA_ARGS__, MOCK_READ_LATE()) : WITH_CHECKS(set_up, __VA_ARGS__))
#define ACTIONS MOCK_RETURNS(step.result), MOCK_FILL_ARG(out, &source)

#define PLAYER(f, T, V)                                                                                       \
    static T stub_##f(V value, const unsigned char *data, size_t size, int *out, int calls)                   \
    {                                                                                                         \
        (void)value, (void)data, (void)size, (void)out, (void)calls;                                          \
        return -1;                                                                                            \
    }                                                                                                         \
    static void play_##f(step_t step)                                                                         \
    {                                                                                                         \
        static int out;                                                                                       \
        const unsigned char sent[3] = {0, 0, (unsigned char)step.argument};                                   \
                                                                                                              \
        out = 0;                                                                                              \
        if (step.verb != 'C') write_data(step);                                                               \
        switch (step.verb) {                                                                                  \
        case 'F': WITH_DATA(WITH_COUNTS, f, ACTIONS); break;                                                  \
        case 'D': WITH_DATA(MOCK_DEFAULT, f, ACTIONS); break;                                                 \
        case 'N': WITH_DATA(MOCK_NEVER, f); break;                                                            \
        case 'L': f##_ExpectAndReturn(step.argument, NULL, 3, &out, step.result); f##_IgnoreArg_data(); break; \
        case 'I': f##_IgnoreAndReturn(step.result); break;                                                    \
        case 'S': f##_StopIgnore(); break;                                                                    \
        case 'T': f##_Stub(stub_##f); break;                                                                  \
        case 'O': step.order == 1 ? MOCK_ENFORCE_ORDER() : MOCK_ALLOW_ANY_ORDER(); break;                     \
        default:                                                                                              \
            step.result = (int)f(step.argument, sent, sizeof sent, &out);                                     \
            printf("%d/%d ", step.result, out);                                                               \
        }                                                                                                     \
    }

PLAYER(left_small, int, int)
PLAYER(left_large, long double, long long)
PLAYER(right_small, short, short)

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
            if (fscanf(script, " %c %d %d %d %d %d %d %d %d", &step->verb, &step->function, &step->argument, &step->result,
                       &step->minimum, &step->maximum, &step->order, &step->check, &step->is_late) != 9) {
                return 99;
            }
        }
        Unity.CurrentTestName = "script";
        Unity.NumberOfTests++;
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
