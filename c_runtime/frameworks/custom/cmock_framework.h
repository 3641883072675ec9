/* Says that this runtime of cmock-host is for a framework whose adapter you write, by cmock_port.h. */
#ifndef CMOCK_FRAMEWORK_H
#define CMOCK_FRAMEWORK_H

#define CMOCK_FOR_CUSTOM 1
#define CMOCK_NO_TEST_ADVICE "Call cmock_test_begin and cmock_test_end around each test."

#endif
