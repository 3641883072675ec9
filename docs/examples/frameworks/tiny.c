#include <setjmp.h>
#include <stdio.h>

#include "cmock_port.h"
#include "tiny.h"

static jmp_buf end_of_test;
static int has_failed;

void cmock_port_note(const char *file, unsigned line, const char *message)
{
    printf("%s:%u: %s\n", file, line, message);
}

void cmock_port_fail(const char *file, unsigned line, const char *message)
{
    cmock_port_note(file, line, message);
    has_failed = 1;
}

void cmock_port_end_test(int is_required)
{
    (void)is_required;
    longjmp(end_of_test, 1);
}

int tiny_run(void (*test)(void), const char *name, const char *file, unsigned line)
{
    has_failed = 0;
    cmock_test_begin(file, line);
    if (setjmp(end_of_test) == 0) {
        test();
    }
    cmock_test_end(has_failed);
    printf("%s %s\n", has_failed ? "FAILED" : "ok", name);
    return has_failed;
}

void tiny_fail(const char *file, unsigned line, const char *message)
{
    cmock_port_fail(file, line, message);
    cmock_port_end_test(1);
}
