/* All that passes between the engine of cmock-host and a test framework. An adapter includes this file. */
#ifndef CMOCK_PORT_H
#define CMOCK_PORT_H

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What an adapter defines ---- */

/* Marks the running test as failed, and returns. It is called on the test's thread, at most once in a test.
 * `message` lasts only for this call. */
void cmock_port_fail(const char *file, unsigned line, const char *message);

/* Prints a line that changes no verdict. It may be called on any thread, and before, between or after the tests. */
void cmock_port_note(const char *file, unsigned line, const char *message);

/* Leaves the running test by a jump or an exception, without changing its verdict. It is called on the test's thread.
 * After a failure `is_required` is 0: if the function returns, the mock returns zero and the test goes on.
 * For MOCK_END_TEST and noreturn mocks it is 1: if the function returns, that is a failure. */
void cmock_port_end_test(int is_required);

/* ---- What an adapter calls, on the thread that runs the test ---- */

/* Resets every mock. Call it before the test's set-up. A failure that has no expectation gets this file and line.
 * The name has to last until the test ends. */
void cmock_test_begin(const char *file, unsigned line);

/* Verifies and resets every mock. Call it after the test's teardown. If `has_verdict` says that the test has failed
 * or was skipped, unmet expectations do not count. */
void cmock_test_end(int has_verdict);

/* Says that this process is a child that runs a part of a test, and so reports nothing. A fork needs no such call. */
void cmock_test_is_child(void);

#ifdef __cplusplus
}
#endif

#endif
