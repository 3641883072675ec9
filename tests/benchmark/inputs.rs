//! The benchmark's seeded headers and test files.

use std::fmt::Write;

pub const CONFIG: &str =
    ":cmock:\n  :plugins: [ignore, ignore_arg, expect_any_args, array, callback, return_thru_ptr]\n";

const PREAMBLE: &str = "#ifndef TYPES_H\n#define TYPES_H
#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>
typedef enum { MODE_OFF, MODE_SLOW, MODE_FAST } speed_t;
typedef struct { int32_t x; int32_t y; uint8_t flags; } point_t;\n#endif\n";

/// The variables that the values of [`TYPES`] name.
pub const DATA: &str = "point_t point;\nuint8_t bytes[4];\nint number;\n";
pub const SHARED_DATA: &str = "extern point_t point;\nextern uint8_t bytes[4];\nextern int number;\n";

/// A type, the name of a parameter that has it, and a value.
const TYPES: [(&str, &str, &str); 12] = [
    ("int", "value", "1"),
    ("uint8_t", "channel", "2"),
    ("uint32_t", "address", "3"),
    ("bool", "is_on", "true"),
    ("float", "gain", "0.5f"),
    ("speed_t", "speed", "MODE_SLOW"),
    ("point_t", "origin", "point"),
    ("size_t", "len", "1"),
    ("const char *", "name", "\"a\""),
    ("uint8_t *", "buffer", "bytes"),
    ("const point_t *", "target", "&point"),
    ("int *", "result", "&number"),
];

/// How many of [`TYPES`] may be results.
const RESULTS: usize = 7;

pub struct Function {
    name: String,
    result: Option<usize>,
    parameters: Vec<usize>,
}

/// Functions of 0 to 5 mixed parameters, the same on every run.
pub fn functions(module: &str, count: usize) -> Vec<Function> {
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let function = |number| Function {
        name: format!("{module}_call{number}"),
        result: Some(below(RESULTS + 3)).filter(|result| *result < RESULTS),
        parameters: (0..below(6)).map(|_| below(TYPES.len())).collect(),
    };
    (0..count).map(function).collect()
}

pub fn header(functions: &[Function]) -> String {
    let mut text = format!("#pragma once\n{PREAMBLE}");
    for Function { name, result, parameters } in functions {
        let declare = |(at, kind): (usize, &usize)| format!("{} {}{at}", TYPES[*kind].0, TYPES[*kind].1);
        let list = parameters.iter().enumerate().map(declare).collect::<Vec<_>>().join(", ");
        let result = result.map_or("void", |kind| TYPES[kind].0);
        writeln!(text, "{result} {name}({});", if list.is_empty() { "void" } else { &list }).unwrap();
    }
    text
}

impl Function {
    fn arguments(&self) -> String {
        self.parameters.iter().map(|kind| TYPES[*kind].2).collect::<Vec<_>>().join(", ")
    }

    pub fn call(&self) -> String {
        format!("{}({})", self.name, self.arguments())
    }

    pub fn expectation(&self) -> String {
        let (name, arguments) = (&self.name, self.arguments());
        let comma = if arguments.is_empty() { "" } else { ", " };
        match self.result {
            Some(kind) => format!("{name}_ExpectAndReturn({arguments}{comma}{})", TYPES[kind].2),
            None => format!("{name}_Expect({arguments})"),
        }
    }

    fn fluent_expectation(&self) -> String {
        let returns = self.result.map(|kind| format!(", MOCK_RETURNS({})", TYPES[kind].2));
        format!(
            "MOCK_EXPECT({}, MOCK_CHECK_ARGS({}){})",
            self.name,
            self.arguments(),
            returns.unwrap_or_default()
        )
    }

    /// fff's macro for it. `verb` is `DECLARE` or `DEFINE`.
    pub fn fake(&self, verb: &str) -> String {
        let types: String = self.parameters.iter().map(|kind| format!(", {}", TYPES[*kind].0)).collect();
        match self.result {
            Some(kind) => format!("{verb}_FAKE_VALUE_FUNC({}, {}{types})\n", TYPES[kind].0, self.name),
            None => format!("{verb}_FAKE_VOID_FUNC({}{types})\n", self.name),
        }
    }

    /// A test that asserts of fff's fake what an expectation checks.
    pub fn test_with_fake(&self) -> String {
        let name = &self.name;
        let check = |(at, kind): (usize, &usize)| {
            let ((spelling, _, value), given) = (TYPES[*kind], format!("{name}_fake.arg{at}_val"));
            match spelling {
                "float" => format!("TEST_ASSERT_EQUAL_FLOAT({value}, {given}); "),
                "const char *" => format!("TEST_ASSERT_EQUAL_STRING({value}, {given}); "),
                "point_t" => format!("TEST_ASSERT_EQUAL_MEMORY(&{value}, &{given}, sizeof {value}); "),
                _ if spelling.ends_with('*') => {
                    format!("TEST_ASSERT_EQUAL_MEMORY({value}, {given}, sizeof *{value}); ")
                }
                _ => format!("TEST_ASSERT_EQUAL({value}, {given}); "),
            }
        };
        let checks: String = self.parameters.iter().enumerate().map(check).collect();
        let result = self.result.map(|kind| format!("{name}_fake.return_val = {}; ", TYPES[kind].2));
        format!(
            "void test_{name}(void) {{ RESET_FAKE({name}); {}{}; TEST_ASSERT_EQUAL(1, {name}_fake.call_count); {checks}}}\n",
            result.unwrap_or_default(),
            self.call()
        )
    }
}

/// One test for each function, with one expectation and its call.
pub fn test_file(module: &str, functions: &[Function], is_fluent: bool) -> String {
    let mut text = format!("#include \"unity.h\"\n#include \"Mock{module}.h\"\n{DATA}");
    for function in functions {
        let expectation = if is_fluent { function.fluent_expectation() } else { function.expectation() };
        writeln!(text, "void test_{}(void) {{ {expectation}; {}; }}", function.name, function.call())
            .unwrap();
    }
    text
}

pub const ONE_FUNCTION: &str = "int step(int position, const int *limit);\n";

/// Queues and consumes `argv[1]` expectations, `argv[2]` times over, and prints the bytes that each took.
pub const QUEUE: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include "cmock.h"
#include "Mockone.h"
void setUp(void) {}
void tearDown(void) {}
int main(int argc, char **argv)
{
    int count = atoi(argv[argc - 2]), rounds = atoi(argv[argc - 1]), limit = 9, i;
    unsigned long used = 0;

    if (!TEST_PROTECT()) return 1;
    while (rounds--) {
        Mockone_Init();
        for (i = 0; i < count; i++) step_ExpectAndReturn(i, &limit, -i);
        used = (unsigned long)CMock_Guts_MemBytesUsed();
        for (i = 0; i < count; i++) if (step(i, &limit) != -i) return 1;
        Mockone_Verify();
        Mockone_Destroy();
    }
    printf("%lu", used / (unsigned long)count);
    return 0;
}
"#;

/// A header that takes one type from each of `count` others.
pub fn many_includes(count: usize) -> Vec<(String, String)> {
    let part =
        |at| (format!("part{at}.h"), format!("#pragma once\ntypedef struct {{ int value; }} part{at}_t;\n"));
    let uses = (0..count).map(|at| format!("#include \"part{at}.h\"\nvoid use{at}(part{at}_t *part);\n"));
    (0..count).map(part).chain([("whole.h".into(), uses.collect())]).collect()
}

pub fn many_members(count: usize) -> String {
    let members: String =
        (0..count).map(|at| format!("    {} member{at};\n", TYPES[at % TYPES.len()].0)).collect();
    format!("{PREAMBLE}typedef struct {{\n{members}}} large_t;\nvoid use(const large_t *large);\n")
}
