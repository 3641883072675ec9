//! Users' own typed clauses.

use super::{host, lua, mock, pump};
use crate::support::{Outcome, Project};

const CLAUSES: &str = "needs = { 'fluent' }, clauses = {
  { name = 'MOCK_SLOW', groups = { 'pace' }, expansion = '(void)0' },
  { name = 'MOCK_FAST', groups = { 'pace' }, phase = 'observe', code = ';' },
  { name = 'MOCK_SETS', parameters = { { name = 'own', type = 'cmock_result_t' } }, count = '2', phase = 'act',
    code = 'cmock_return(cmock_call, own);' },
}";

fn with_test(plugin: &str, body: &str) -> Project {
    let test = format!(
        "#include \"unity.h\"\n#include \"Mockvalve.h\"\nvoid setUp(void) {{}}\nvoid tearDown(void) {{}}\n\
         void test_it(void) {{ {body} }}\n"
    );
    pump().with("valve.h", "int valve_open(void);\n").with("mine.lua", plugin).with("test/test_it.c", test)
}

fn run(plugin: &str, body: &str) -> Outcome {
    host(&with_test(plugin, body), &["plugin", "test", "."])
}

#[test]
fn check_and_the_engine_refuse_two_of_a_group_in_the_same_words() {
    const WORDS: &str = "Two clauses give the pace, and they are mutually exclusive.";
    let plugin = lua("mine", CLAUSES, "");
    run(&plugin, "MOCK_EXPECT(valve_open, MOCK_SLOW()); valve_open();").succeeds();
    run(&plugin, "MOCK_EXPECT(valve_open, MOCK_SLOW(), MOCK_FAST());")
        .fails()
        .says(WORDS)
        .does_not_say("FAILED: 1");
    let hidden = "\n#define BOTH MOCK_SLOW(), MOCK_FAST()\nMOCK_EXPECT(valve_open, BOTH); valve_open();";
    run(&plugin, hidden).fails().says(WORDS).says("FAILED: 1");
}

#[test]
fn a_users_clause_takes_the_place_of_a_standard_one() {
    let body =
        "MOCK_EXPECT(valve_open, MOCK_SETS(7)); TEST_ASSERT_EQUAL_INT(14, valve_open() + valve_open());";
    run(&lua("mine", CLAUSES, ""), body).succeeds().says("PASSED: 1");
}

#[test]
fn a_plugin_whose_syntax_is_off_adds_no_clauses() {
    let fields = "syntax = 'legacy', clauses = { { name = 'MOCK_OWN', phase = 'act', code = ';' } }";
    let project = pump().with("mine.lua", lua("mine", fields, ""));
    let has_clause = ["--syntax=both", "--syntax=fluent"].map(|syntax| {
        host(&project, &["--plugins", "mine.lua", syntax, "pump.h"]).succeeds();
        project.read("mocks/Mockpump.h").contains("MOCK_OWN")
    });
    assert_eq!(has_clause, [true, false]);
}

#[test]
fn an_error_in_a_clause_is_reported_at_its_line_in_the_plugin() {
    let plugin = "return { name = 'mine', api_version = 1, needs = { 'fluent' }, clauses = {\n\
                  { name = 'MOCK_X', phase = 'act', code = [[\n(void)0;\n(void)nowhere;]] } } }\n";
    let project = with_test(plugin, "");
    host(&project, &["plugin", "test", "."]).fails().says("mine.lua:4:");

    mock(&project, "mine.lua").succeeds();
    let header = project.read("mocks/Mockpump.h");
    let (at, resumed) =
        header.lines().enumerate().filter(|(_, line)| line.starts_with("#line")).last().unwrap();
    assert_eq!(resumed.replace("\\\\", "/"), format!("#line {} \"mocks/Mockpump.h\"", at + 2));
}
