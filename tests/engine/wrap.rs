//! Mocks for the linker's `--wrap`, which GNU ld, gold, lld and mold have.
#![cfg(not(target_os = "macos"))] // Its linker has no `--wrap`.

use crate::support::Project;

const TESTS: &str = r#"#include <stdlib.h>
#include <string.h>
#include "Mockheap.h"
#include "Mockmeter.h"

void setUp(void) {}
void tearDown(void) {}

static void third_malloc_fails(void)
{
    void *volatile blocks[5];
    MOCK_EXPECT(malloc, MOCK_CALL_REAL(), MOCK_CALLED(2));
    MOCK_EXPECT(malloc, MOCK_RETURNS(NULL));
    MOCK_EXPECT(malloc, MOCK_CALL_REAL(), MOCK_CALLED_MIN(0));
    /* On a heap, the engine now calls malloc itself, which no expectation may see. */
    for (int i = 0; i < 100; i++) MOCK_EXPECT(meter_read, MOCK_CALLED_MIN(0));
    for (int i = 0; i < 5; i++) blocks[i] = malloc(8);
    for (int i = 0; i < 5; i++) {
        TEST_ASSERT_EQUAL_INT(i == 2, blocks[i] == NULL);
        if (blocks[i]) memset(blocks[i], 0, 8);
        free(blocks[i]);
    }
}
static void real_without_expectation(void) { TEST_ASSERT_EQUAL_INT(30, meter_read(3)); }
static void result_overrules_real(void)
{
    MOCK_EXPECT(meter_read, MOCK_CALL_REAL());
    MOCK_EXPECT(meter_read, MOCK_CALL_REAL(), MOCK_RETURNS(1));
    meter_read_ExpectAndReturn(5, 2);
    TEST_ASSERT_EQUAL_INT(40, meter_read(4));
    TEST_ASSERT_EQUAL_INT(1, meter_read(4));
    TEST_ASSERT_EQUAL_INT(2, meter_read(5));
}
static void real_inside_a_clause(void)
{
    MOCK_EXPECT(meter_read, MOCK_RETURNS(meter_read(2) + 1));
    TEST_ASSERT_EQUAL_INT(21, meter_read(9));
}
static void checked_first(void) { MOCK_EXPECT(meter_read, MOCK_CHECK_ARGS(1), MOCK_CALL_REAL()); meter_read(2); }
static void counted(void) { MOCK_EXPECT(meter_read, MOCK_CALL_REAL()); meter_read(1); meter_read(1); }
static void forbidden(void) { MOCK_NEVER(meter_read); meter_read(1); }

#define RUN(test) (Mockheap_Init(), Mockmeter_Init(), UnityDefaultTestRun(test, #test, __LINE__))
int main(void)
{
    UnityBegin("main.c");
    RUN(third_malloc_fails);
    RUN(real_without_expectation);
    RUN(result_overrules_real);
    RUN(real_inside_a_clause);
    RUN(checked_first);
    RUN(counted);
    RUN(forbidden);
    CMock_Guts_MemFreeFinal();
    return UnityEnd();
}
"#;

#[test]
fn expected_calls_are_checked_and_the_rest_reach_the_real_function() {
    let project = Project::copy_of("docs/examples/heap")
        .with("meter.h", "int meter_read(int channel);\nvoid meter_log(const char *format, ...);\n")
        .with("meter.c", "int meter_read(int channel) { return 10 * channel; }\n")
        .with("main.c", TESTS)
        .with_cflags(["-DCMOCK_MEM_DYNAMIC", "-DCMOCK_MEM_SIZE=256"]);
    let generation = project.host(["--plugins=wrap,fluent", "heap.h", "meter.h"]).succeeds();
    generation.says("cannot pass on the variable arguments of `meter_log`").says("meter.h:2:6");
    assert_eq!(project.read("mocks/Mockheap.ldflags"), "-Wl,--wrap=malloc\n-Wl,--wrap=free\n");

    let sources = ["main.c", "meter.c", "mocks/Mockheap.c", "mocks/Mockmeter.c"];
    project
        .build_and_run(sources.into_iter().chain(["@mocks/Mockheap.ldflags", "@mocks/Mockmeter.ldflags"]))
        .fails()
        .says("checked_first:FAIL: Expected 1 Was 2")
        .says("Function meter_read:Called more times than expected. The call before")
        .says("It should never be called")
        .says("7 Tests 3 Failures");
}

#[test]
fn the_test_command_applies_the_linker_flags() {
    let project = Project::copy_of("docs/examples/heap");
    project.host(["test", "--raw"]).succeeds().says("test_nothing_leaks_when_the_third_malloc_fails:PASS");

    project.write(
        "rows.c",
        project.read("rows.c").replace("rows_release(rows, done);", "rows_release(rows, done - 1);"),
    );
    project
        .host(["test", "--raw"])
        .fails()
        .says("Function free:Called fewer times than expected. Calls wanted 2, seen 1.");
}

#[test]
#[cfg_attr(windows, ignore = "MinGW's start-up code makes wrapped calls of its own")]
fn a_call_on_its_way_to_the_real_function_reaches_other_plugins_but_not_the_c_library() {
    let library = "#include <stddef.h>\nvoid *memset(void *to, int byte, size_t size);\n\
        void *memcpy(void *to, const void *from, size_t size);\nint putchar(int letter);\n";
    let later = "return { name = 'z', api_version = 1, generate = function(func) return { \
        declarations = 'extern int returns;', shared = 'int returns = 0;', on_return = 'returns++;' } end }";
    let main = r#"#include "Mocklibrary.h"
void setUp(void) {}
void tearDown(void) {}
int main(void)
{
    static char text[4];
    memcpy(memset(text, 'a', 3), "b", 1);
    for (int i = 0; i < 3; i++) putchar(text[i]);
    return returns != 5;
}
"#;
    let project = Project::new().with("library.h", library).with("z.lua", later).with("main.c", main);
    let project = project.with_cflags(["-fno-builtin", "-U_FORTIFY_SOURCE", "-fno-inline"]);
    project.host(["--plugins=wrap,z.lua", "--debug_output", "library.h"]).succeeds();
    let outcome = project.build_and_run(["main.c", "mocks/Mocklibrary.c", "@mocks/Mocklibrary.ldflags"]);
    assert_eq!(outcome.succeeds().stdout, "baa");
}
