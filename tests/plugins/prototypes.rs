//! Functions that plugins add. `tests/cases` runs their mocks.

use super::{fails_harmlessly, host, lua, mock};
use crate::support::Project;

const OPS: &str = "typedef int (*probe_t)(int port);\ntypedef int count_t;\nvoid pump_stop(int delay);\n";

#[test]
fn a_prototype_that_cannot_be_mocked_is_refused() {
    for (fields, problem) in [
        ("name = 'a b', type = probe", "has no name that C allows"),
        ("name = 'a', type = count", "which has no signature"),
        ("name = 'a', type = 999", "which has no signature"),
        ("name = 'a', type = probe, condition = 'A\\nB'", "a condition of one line"),
        ("name = 'pump_stop', type = probe", "another function has that name"),
        ("name = 'a'", "missing field `type`"),
    ] {
        let hook = format!(
            "function plugin.prototypes(module)
               local probe, count = module.typedefs[1].type, module.typedefs[2].type
               return {{ {{ {fields} }} }}
             end"
        );
        let project = Project::new().with("pump.h", OPS).with("mine.lua", lua("mine", "", &hook));
        fails_harmlessly(&project, &["--plugins", "mine.lua", "pump.h"]).says(problem);
    }
}

#[test]
fn check_knows_the_added_functions() {
    let test = "#include \"Mockpump.h\"\nvoid test_it(void) { MOCK_EXPECT(probe_t_mock, MOCK_CHECK_ARG(port, 1)); }\n";
    let project = Project::new().with("pump.h", OPS).with("test_pump.c", test);
    let check =
        || host(&project, &["check", "--plugins", "fluent,function_pointers", "test_pump.c", "pump.h"]);
    check().succeeds();
    project.write("test_pump.c", test.replace("port", "prot"));
    check().fails().says("port");
}

#[test]
fn an_added_function_is_neither_wrapped_nor_in_a_skeleton() {
    let project = Project::new().with("pump.h", OPS);
    mock(&project, "wrap,function_pointers").succeeds();
    assert_eq!(project.read("mocks/Mockpump.ldflags"), "-Wl,--wrap=pump_stop\n");
    host(&project, &["--skeleton", "--plugins", "function_pointers", "pump.h"]).succeeds();
    assert!(!project.read("mocks/pump.c").contains("probe_t_mock"));
}

#[test]
fn a_table_that_may_have_a_gap_gets_a_note() {
    let header = "#include \"lost.h\"\nstruct ops { void (*start)(void); stop_t stop; };\n";
    let project = Project::new().with("pump.h", header);
    mock(&project, "function_pointers").succeeds().says("MOCK_TABLE(ops) may leave a function pointer NULL");
    project.write("lost.h", "#ifndef stop_t\n#define stop_t int\n#endif\n");
    mock(&project, "function_pointers").succeeds().says("`stop_t` is not known for certain").says("`-D`");
    host(&project, &["-Dstop_t=int", "--plugins=function_pointers", "pump.h"])
        .succeeds()
        .does_not_say("MOCK_TABLE");
    project.write("lost.h", "typedef void (*stop_t)(void);\n");
    mock(&project, "function_pointers").succeeds().does_not_say("MOCK_TABLE");
    assert!(project.read("mocks/Mockpump.h").contains("void ops_stop_mock(void);"));
}

#[test]
fn a_mock_of_only_the_pointers_leaves_the_source_linked() {
    let header = "#pragma once\nstruct ops { int (*read)(int block); };\nint mount(const struct ops *ops);\n";
    let test = r#"#include "unity.h"
#include "disk.h"
#include "Mockdisk.h"
void test_it(void)
{
    struct ops ops = MOCK_TABLE(ops);
    MOCK_EXPECT(ops_read_mock, MOCK_CHECK_ARG(block, 1), MOCK_RETURNS(-5));
    TEST_ASSERT_EQUAL_INT(-5, mount(&ops));
}
"#;
    let source = "#include \"disk.h\"\nint mount(const struct ops *ops) { return ops->read(1); }\n";
    let project = Project::new()
        .with(
            "cmock.yml",
            ":cmock: {:plugins: [:fluent, :function_pointers], :headers: {disk.h: {:only: ['*_mock']}}}",
        )
        .with("disk.h", header)
        .with("disk.c", source)
        .with("test_disk.c", test);
    host(&project, &["test"]).succeeds().says("TESTED: 1  PASSED: 1");
    project.write("disk.c", source.replace("read(1)", "read(22)"));
    host(&project, &["test"]).fails().says("Function ops_read_mock Argument block");
}
