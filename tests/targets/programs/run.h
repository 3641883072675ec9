/* Runs one test with the sensor's mock around it. */
#include "Mocksensor.h"

#define RUN(test) run(test, #test)

void setUp(void) {}
void tearDown(void) {}

static void run(void (*test)(void), const char *name)
{
    Unity.CurrentTestName = name;
    Unity.NumberOfTests++;
    Mocksensor_Init();
    if (TEST_PROTECT()) {
        test();
    }
    if (TEST_PROTECT()) {
        Mocksensor_Verify();
    }
    Mocksensor_Destroy();
    UnityConcludeTest();
}

/* The board's part. */
void board_start(void);
void board_stop(void);
