// The adapter of cmock-host for CppUTest. Linking it is enough: it installs itself.

#include <stdio.h>

#include "cmock_framework.h"
#include "cmock_port.h"
#include "cmock_unwind.h"

#include <CppUTest/TestHarness.h>
#include <CppUTest/TestPlugin.h>
#include <CppUTest/TestRegistry.h>

#ifdef CMOCK_READS_STACK
// Utest::run, which catches the exception that ends a test.
extern "C" void cmock_run_test() __asm__("_ZN5Utest3runEv");
#else
#define cmock_run_test nullptr
#endif

namespace {

const char plugin_name[] = "cmock-host";

UtestShell *current_test;
TestResult *current_result;
size_t earlier_failures;
bool is_after_test;

bool has_test_failed()
{
    return static_cast<size_t>(current_result->getFailureCount()) != earlier_failures;
}

class Plugin : public TestPlugin {
public:
    Plugin() : TestPlugin(plugin_name) {}

    void preTestAction(UtestShell &test, TestResult &result) override
    {
        // The engine keeps the name, which CppUTest only gives out as a copy.
        test.getFile().copyToBuffer(file_, sizeof file_);
        current_test = &test;
        current_result = &result;
        earlier_failures = static_cast<size_t>(result.getFailureCount());
        is_after_test = false;
        cmock_test_begin(file_, static_cast<unsigned>(test.getLineNumber()));
    }

    void postTestAction(UtestShell &, TestResult &) override
    {
        is_after_test = true;
        cmock_test_end(has_test_failed());
    }

private:
    static char file_[1024];
};

char Plugin::file_[1024];

struct Installer {
    Installer() { cmock_install_plugin(); }
} installer;

} // namespace

void cmock_install_plugin(void)
{
    static Plugin plugin;
    TestRegistry *registry = TestRegistry::getCurrentRegistry();

    if (!registry->getPluginByName(plugin_name)) {
        registry->installPlugin(&plugin);
    }
}

void cmock_port_fail(const char *file, unsigned line, const char *message)
{
    TestFailure failure(current_test, file, line, message);

    if (is_after_test && has_test_failed()) {
        // CppUTest counts failures and not tests, and this one is likely the cause of the other.
        cmock_port_note(file, line, message);
    } else if (is_after_test) {
        current_result->addFailure(failure);
    } else {
        // Unlike the result, the test also remembers that it has failed, which CppUTest's own mocks go by.
        struct Stay : TestTerminator {
            void exitCurrentTest() const override {}
        };
        current_test->failWith(failure, Stay());
    }
}

void cmock_port_note(const char *file, unsigned line, const char *message)
{
    printf("\n%s:%u: %s\n", file, line, message);
    fflush(stdout);
}

void cmock_port_end_test(int is_required)
{
    cmock_stack stack = cmock_read_stack(cmock_run_test);

    if (is_required || (stack.has_handler && stack.barriers == 0)) {
        current_test->exitTest();
    }
}
