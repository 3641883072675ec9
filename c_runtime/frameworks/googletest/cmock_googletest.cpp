// The adapter of cmock-host for GoogleTest. Linking it is enough: it installs itself.

#include <cstdio>

#include <gtest/gtest.h>

#include "cmock_port.h"
#include "cmock_unwind.h"

namespace {

int barriers_outside_tests;
bool is_listening;

// It comes after the default printer, and so hears of a test's end before that does.
class Listener : public testing::EmptyTestEventListener {
    void OnTestProgramStart(const testing::UnitTest &) override { is_listening = true; }

    void OnTestStart(const testing::TestInfo &test) override
    {
        barriers_outside_tests = cmock_read_stack(nullptr).barriers;
        cmock_test_begin(test.file(), static_cast<unsigned>(test.line()));
    }

    void OnTestEnd(const testing::TestInfo &test) override { cmock_test_end(!test.result()->Passed()); }
};

// The child of a death test may be a fresh run of the program, in which no listener is called.
class DeathTestGuard : public testing::Environment {
    void SetUp() override
    {
        if (!is_listening) {
            cmock_test_is_child();
        }
    }
};

struct Installer {
    Installer()
    {
        testing::UnitTest::GetInstance()->listeners().Append(new Listener);
        testing::AddGlobalTestEnvironment(new DeathTestGuard);
    }
} installer;

} // namespace

void cmock_port_fail(const char *file, unsigned line, const char *message)
{
    // A fatal failure in SetUp keeps the test's body from running.
    GTEST_MESSAGE_AT_(file, static_cast<int>(line), message, testing::TestPartResult::kFatalFailure);
}

void cmock_port_note(const char *file, unsigned line, const char *message)
{
    std::printf("%s:%u: %s\n", file, line, message);
    std::fflush(stdout);
}

void cmock_port_end_test(int is_required)
{
    // GoogleTest's own handler is one more barrier.
    if (is_required || cmock_read_stack(nullptr).barriers == barriers_outside_tests + 1) {
#if GTEST_HAS_EXCEPTIONS
        // GoogleTest catches this one without a word.
        throw testing::AssertionException(testing::TestPartResult(testing::TestPartResult::kSuccess, "", 0, "A mock ends the test."));
#endif
    }
}
