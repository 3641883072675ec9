/* ==== Reporting: taking a failure to the framework ====
 *
 * Only the test's own thread can do that, and only during a test. Any other failure is held until then, or until the
 * program ends. Its caller carries on, and the mock returns zero. */

#if MAX_FILES
static const char *base_name(const char *path)
{
    const char *name = path;

    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

/* A runner may spell the test's path otherwise than the compiler does. */
static int is_elsewhere(const char *file)
{
    const char *of_test = port_test_file();

    return file && of_test && !are_same_text(base_name(file), base_name(of_test));
}
#else
#define is_elsewhere(file) 0
#endif

static void text_place(text_t *text, place_t place)
{
    if (is_elsewhere(file_of(place))) {
        text_format(text, "at %s:%u", file_of(place), line_of(place));
    } else {
        text_format(text, "on line %u", line_of(place));
    }
}

#if HOLDS_FAILURES
/* It is looked up only when a failure is told, on the thread that may do so. */
#define TEST_PLACE 0u
#define shown_line(place) ((place) ? line_of(place) : port_test_line())

typedef struct {
    text_t text;
    const char *file;
    place_t place;
    unsigned char is_there, is_late;
} failure_t;

/* The first that has not been told. */
static failure_t held_failure;

#if CMOCK_FOR_UNITY
/* A runner may fork before it begins a test. */
static unsigned test_at_fork;
#define is_in_child() (threads.is_child && test_at_fork == port_test_number())
#else
#define is_in_child() threads.is_child
#endif

#define can_leave_test() (!is_worker() && !is_in_child() && port_is_in_test())

static void hold_failure(const char *message, place_t place)
{
    text_start(&held_failure.text, TEXT_ROOM);
    /* Unity has no blank of its own in front of a message. */
    text_add(&held_failure.text, message + (!CMOCK_FOR_UNITY && *message == ' '));
    held_failure.file = file_of(place);
    held_failure.place = place;
    held_failure.is_there = 1;
    held_failure.is_late = !KNOWS_TEST_THREAD || !can_leave_test();
    /* Unity's results always start with the test's file. */
    if (CMOCK_FOR_UNITY && is_elsewhere(held_failure.file)) {
        text_format(&held_failure.text, " See %s:%u.", held_failure.file, line_of(place));
    }
    if (is_worker()) {
        text_add(&held_failure.text, " This happened on another thread.");
    } else if (!port_is_in_test()) {
        text_add(&held_failure.text, " This happened outside any test.");
    }
}

static void take_held_failure(failure_t *failure)
{
    LOCK();
    failure->is_there = held_failure.is_there;
    if (held_failure.is_there) {
        *failure = held_failure;
        held_failure.is_there = 0;
    }
    UNLOCK();
}

static void report(const char *message, place_t place)
{
    if (IS_CALLING_OUT) {
        return;
    }
    LOCK();
    if (!held_failure.is_there) {
        hold_failure(message, place);
    }
    self.has_to_tell = KNOWS_TEST_THREAD && !is_worker() && !is_in_child();
    if (CMOCK_FOR_UNITY && self.has_to_tell && port_is_in_test()) {
        /* It jumps from here. */
        lock_again(unlock_all());
    }
    UNLOCK();
}

/* For what cannot go on and has no test to fail. If the system's function is mocked, only a crash is left. */
static void stop_program(int status)
{
    if (!self.is_calling_out) {
        self.is_calling_out = 1;
        if (is_in_child()) {
            cmock_system_exit_child(status);
        }
        cmock_system_exit(status);
    }
#ifdef __GNUC__
    __builtin_trap();
#endif
}

/* Prints the held failure where no test will. */
static void print_held_failure(void)
{
    failure_t failure;

    take_held_failure(&failure);
    if (failure.is_there && !is_in_child()) {
        text_t text;

        text_start(&text, TEXT_ROOM);
        text_format(&text, "A mock failed, so the run fails: %s", failure.text.chars + (failure.text.chars[0] == ' '));
        port_note(failure.file, shown_line(failure.place), text.chars);
    }
}

#if CMOCK_FOR_UNITY
/* Unity has one line for a test. A held failure came first, and is likely the cause of the one that stands there. */
static void add_to_verdict(const failure_t *failure)
{
    if (failure->is_there && failure->is_late && Unity.CurrentTestFailed) {
        UnityPrint(failure->text.chars[0] == ' ' ? " A mock failed too:" : " A mock failed too: ");
        UnityPrint(failure->text.chars);
    }
}

static void tell_failure(void)
{
    failure_t failure;

    if (!port_is_in_test()) {
        return;
    }
    take_held_failure(&failure);
    add_to_verdict(&failure);
    if (failure.is_there && failure.is_late && Unity.CurrentTestIgnored) {
        Unity.CurrentTestIgnored = 0;
        UNITY_PRINT_EOL();
    }
    if (failure.is_there) {
        port_fail(failure.text.chars, shown_line(failure.place));
    }
}
#else
/* Code that polls a mock which only returns zero would never end. */
#define FAILURES_OF_A_LOOP 20000ul

static void tell_failure(void)
{
    failure_t failure;

    if (test.is_running) {
        take_held_failure(&failure);
    }
    if (test.is_running && !test.has_failed) {
        if (failure.is_there) {
            test.has_failed = self.is_calling_out = 1;
            cmock_port_fail(failure.file ? failure.file : port_test_file(), shown_line(failure.place), failure.text.chars);
            self.is_calling_out = 0;
            leave_test(0);
        }
    } else if (++test.later_failures > 2 * FAILURES_OF_A_LOOP) {
        print_held_failure();
        port_note(NULL, port_test_line(), "The code goes on calling mocks that fail, and cannot be left. The run ends here.");
        stop_program(1);
    } else if (test.later_failures > FAILURES_OF_A_LOOP) {
        leave_test(1);
    } else if (!test.is_running && test.later_failures == 1) {
        /* The zero that the mock returns may crash the program before any test ends. */
        LOCK();
        port_note(held_failure.file, shown_line(held_failure.place), held_failure.text.chars);
        UNLOCK();
    }
}
#endif

/* A noreturn mock has failed, or is not on the test's thread. It has nowhere to go back to. */
static void never_return(void)
{
    if (can_leave_test()) {
        tell_failure();
        port_end_test();
    }
    if (is_worker() && !is_in_child() && !self.is_calling_out) {
        self.is_calling_out = 1;
        system_end_thread();
    }
    /* A task of an RTOS stays in its mock's loop, and the test goes on. */
    if (CMOCK_HOSTED) {
        print_held_failure();
        stop_program(1);
    }
}

static void note_at_place(const char *message, place_t place)
{
    LOCK();
    if (!is_in_child()) {
        port_note(file_of(place), shown_line(place), message);
    }
    UNLOCK();
}
#else
#define TEST_PLACE port_test_line()
#define shown_line(place) (place)
#define can_leave_test() 1
#define report port_fail
#define note_at_place(message, place) port_note(NULL, place, message)
#endif

void cmock_fail_at(const char *file, CMOCK_LINE_TYPE line, const char *message)
{
    LOCK();
    report(message, place_in(file, (unsigned)line));
    UNLOCK();
}

void cmock_note_at(const char *file, CMOCK_LINE_TYPE line, const char *message)
{
    LOCK();
    note_at_place(message, place_in(file, (unsigned)line));
    UNLOCK();
}
