//! What the cases in `tests/cases/builtins/fff` cannot show of `:fff`.

use super::{VARIED, host, mock, pump};

const TEST: &str = r#"#include "Mockpump.h"
void test_long(void)
{
    for (int i = 0; i < 70; i++) pump_stop(i);
    TEST_ASSERT_EQUAL(69, pump_stop_fake.arg0_history[69]);
}
"#;

#[test]
fn a_function_of_any_kind_gets_a_fake() {
    let project = pump().with("pump.h", format!("typedef int unseen_t;\n#define __stdcall\n{VARIED}"));
    mock(&project, "fff").succeeds();
    project.compile(["-DWITH_EXTRA", "mocks/Mockpump.c"]).succeeds();
}

#[test]
fn the_length_of_a_history_has_to_be_the_same_in_every_file() {
    let project = pump().with("test_pump.c", format!("#define FFF_ARG_HISTORY_LEN 80\n{TEST}"));
    // That option has the mock compiled on its own, and so without the test's define.
    let apart = ["test", "--plugins=fff", "--includes_c_post_header=pump.h"];
    host(&project, &apart).fails().says("needs_the_same_FFF_HISTORY_LEN_in_every_file");
    project.write("test_pump.c", TEST);
    host(&project, &["test", "--plugins=fff", "-DFFF_ARG_HISTORY_LEN=80"]).succeeds().says("PASSED: 1");
}

#[test]
#[cfg(not(target_os = "macos"))] // Its linker has no `--wrap`.
fn an_inline_or_system_function_gets_a_fake_if_the_test_uses_it() {
    let test = r#"#include "app.h"
#include "Mockpump.h"
#include "Mockunistd.h"
void test_faked(void)
{
    pump_level_fake.return_val = 5;
    TEST_ASSERT_EQUAL(5, app_run());
    TEST_ASSERT_CALLED_TIMES(1, sleep);
}
"#;
    let source =
        "#include <unistd.h>\n#include \"pump.h\"\nint app_run(void) { sleep(0); return pump_level(); }\n";
    let project = pump()
        .with("pump.h", "static inline int pump_level(void) { return 3; }\n")
        .with("app.h", "int app_run(void);\n")
        .with("app.c", source)
        .with("test_app.c", test);
    host(&project, &["test", "--plugins=fff"]).succeeds().says("PASSED: 1");
}

#[test]
fn a_function_that_stays_real_has_no_fake_to_look_at() {
    let test = "#include \"Mockpump.h\"\nvoid pump_stop(int delay) { (void)delay; }\n\
        void test_wrong(void) { pump_stop(1); TEST_ASSERT_NOT_CALLED(pump_stop); }\n";
    host(&pump().with("test_pump.c", test), &["test", "--plugins=fff"]).fails().says("pump_stop_fake");
}
