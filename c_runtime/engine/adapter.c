/* ==== Adapters: any other framework, through cmock_port.h ==== */

#if !CMOCK_FOR_UNITY
#include "cmock_port.h"

static struct {
    const char *file;
    unsigned line;
    unsigned number;
    unsigned long later_failures; /* those that are not reported */
    unsigned char is_running, is_ending, has_failed;
} test;

#define port_test_file() (test.file ? test.file : "(no test)")
#define port_test_line() test.line
#define port_test_number() test.number
#define port_is_in_test() test.is_running
#define port_name(function, argument) ((void)(function), (void)(argument))

static void port_note(const char *file, unsigned line, const char *message)
{
    self.is_calling_out = 1;
    cmock_port_note(file ? file : port_test_file(), line, message);
    self.is_calling_out = 0;
}

static void leave_test(int is_required)
{
    struct cmock_run *run = self.run;

    if (test.is_running && !test.is_ending) {
        self.run = NULL;
        cmock_port_end_test(is_required);
        self.run = run;
    }
}

#define port_end_test() leave_test(1)
#define CANNOT_END_TEST "The test cannot be ended from here."
#endif
