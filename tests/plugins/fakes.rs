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
    host(&project, &["test", "--plugins=fff"]).fails().says("needs_the_same_FFF_HISTORY_LEN_in_every_file");
    project.write("test_pump.c", TEST);
    host(&project, &["test", "--plugins=fff", "-DFFF_ARG_HISTORY_LEN=80"]).succeeds().says("PASSED: 1");
}
