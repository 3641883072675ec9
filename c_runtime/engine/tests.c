/* ==== Tests and the program: where each begins and ends ==== */

/* The mocks whose plugins or variables need more than the engine does for them. */
static cmock_life_cycle_t *life_cycles;

void cmock_register(cmock_life_cycle_t *life_cycle)
{
    life_cycle->cmock_next = life_cycles;
    life_cycles = life_cycle;
}

static void verify_all(void)
{
    const cmock_life_cycle_t *mock;

    cmock_verify(NULL);
    for (mock = life_cycles; mock; mock = mock->cmock_next) {
        mock->cmock_verify();
    }
}

static void reset_all(void)
{
    const cmock_life_cycle_t *mock;

    cmock_forget(NULL);
    for (mock = life_cycles; mock; mock = mock->cmock_next) {
        mock->cmock_init();
    }
}

void cmock_verify_all(void)
{
    verify_all();
    reset_all();
}

#if !CMOCK_FOR_UNITY
static void leave_tests(void)
{
    LOCK();
    /* The framework may free the name. */
    test.file = NULL;
    test.line = 0;
    test.is_running = 0;
    test.later_failures = 0;
    UNLOCK();
}

/* What was expected outside a test had to be called there. Its failure is held for the next test. */
static void verify_outside_tests(void)
{
    int has_failed = test.is_running && test.has_failed;

    leave_tests();
    /* No call follows that could crash, so the failure need not be printed at once. */
    test.later_failures = 1;
    if (!has_failed) {
        cmock_verify(NULL);
    }
}

void cmock_test_begin(const char *file, unsigned line)
{
    LOCK();
    threads.of_test = thread_id();
    threads.is_child = self.is_calling_out = 0;
    UNLOCK();
    verify_outside_tests();
    reset_all();
    LOCK();
    test.file = file;
    test.line = line;
    test.number++;
    test.later_failures = 0;
    test.is_running = 1;
    test.is_ending = test.has_failed = 0;
    UNLOCK();
}

void cmock_test_end(int has_verdict)
{
    const cmock_life_cycle_t *mock;

    test.is_ending = 1;
    self.is_calling_out = 0;
    if (!has_verdict && !test.has_failed) {
        verify_all();
    }
    for (mock = life_cycles; mock; mock = mock->cmock_next) {
        mock->cmock_destroy();
    }
    cmock_forget(NULL);
    test.later_failures = 0;
    tell_failure();
    leave_tests();
}

void cmock_test_is_child(void)
{
    threads.is_child = 1;
}
#endif

#if CMOCK_HOSTED && defined(CMOCK_AT_START)
#ifdef SYSTEM_FORKS
static void after_fork_in_child(void)
{
    threads.is_child = 1;
#if CMOCK_FOR_UNITY
    test_at_fork = port_test_number();
#endif
    cmock_unlock();
}
#endif

/* A failure that no test has told fails the program. */
#if defined(__GNUC__) || defined(__TINYC__)
__attribute((__destructor__))
#endif
static void end_program(void)
{
    int has_failure;

    if (IS_CALLING_OUT || is_in_child()) {
        return;
    }
#if !CMOCK_FOR_UNITY
#ifdef CMOCK_NO_TEST_ADVICE
    if (!test.number && (held_failure.is_there || record_after(NULL))) {
        port_note(NULL, 0, "Mocks were used, but no test began, so none was verified. " CMOCK_NO_TEST_ADVICE);
        print_held_failure();
        stop_program(1);
    }
#endif
    verify_outside_tests();
#endif
    LOCK();
    has_failure = held_failure.is_there;
    UNLOCK();
    if (has_failure) {
        print_held_failure();
        stop_program(1);
    }
}

CMOCK_AT_START(start_program)
{
    threads.of_test = threads.of_test ? threads.of_test : thread_id();
#ifdef SYSTEM_FORKS
    /* No other thread may be inside the engine when it is copied. */
    self.is_calling_out = 1;
    system_at_fork(cmock_lock, cmock_unlock, after_fork_in_child);
    self.is_calling_out = 0;
#endif
#if !defined(__GNUC__) && !defined(__TINYC__)
    atexit(end_program);
#endif
}
#endif
