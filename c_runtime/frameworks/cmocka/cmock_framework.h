/* Says that this runtime of cmock-host is for cmocka. */
#ifndef CMOCK_FRAMEWORK_H
#define CMOCK_FRAMEWORK_H

#define CMOCK_FOR_CMOCKA 1
#define CMOCK_NO_TEST_ADVICE "Include \"cmock.h\" in the file that calls cmocka_run_group_tests."

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every group that is run from a file with this header has its mocks reset and verified around each test. */
#define _cmocka_run_group_tests cmock_run_cmocka_group
struct CMUnitTest;
int cmock_run_cmocka_group(const char *name, const struct CMUnitTest *tests, size_t count, int (*set_up)(void **),
                           int (*tear_down)(void **));

#ifdef __cplusplus
}
#endif

#endif
