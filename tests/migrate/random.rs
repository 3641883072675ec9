//! Random legacy tests, run before and after. Each must get the same results from its mocks, and the same verdict.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::counts;
use crate::support::Project;

const TESTS: usize = 250;

const PRELUDE: &str = r#"#include <stdio.h>
#include <string.h>
#include "unity.h"
#include "CException.h"
#include "Mockdev.h"
static int ints[8], same_ints[8], head_ints[8], other_ints[8], *some_ints = ints, on = 1, off, number, trace;
static uint8_t bytes[8], same_bytes[8], head_bytes[8], other_bytes[8];
static char text[8], same_text[8];
static point_t point, same_point, other_point;
static reading_t plus, minus;
static span_t spans[8] = {{1, 2}, {1, 3}, {4, 2}};
static int *more_ints = same_ints;
static const char *const names[4] = {"abc", "d"}, *const same_names[4] = {text, "e"};
static unsigned wide = 0x101;
static size_t none, two = 2;
#define TWO 2
#define BIG 0x100 + 1
static void note(int value) { trace = (trace * 31 + value) % 1000003; }
static int next(void) { return ++number % 2; }
static void change(void) { ints[0]++, bytes[1]++, text[0]++, point.y++, other_ints[1]++, other_bytes[0]++; }
static void fill(void)
{
    for (int at = 0; at < 8; at++) {
        ints[at] = same_ints[at] = bytes[at] = same_bytes[at] = (uint8_t)(at + 1);
        head_ints[at] = head_bytes[at] = 1, other_ints[at] = other_bytes[at] = 9;
    }
    strcpy(text, "abc"), strcpy(same_text, "abc"), minus.volts = -0.0f, number = trace = 0;
    spans[0].from = spans[1].from = 1, some_ints = ints;
    point.y = same_point.y = 2, other_point.y = 3;
}
static void look(void) { for (int at = 0; at < 8; at++) note(ints[at]), note(bytes[at]), note(text[at]); note(point.y); }
void tearDown(void) { look(); printf("trace %d %d\n", trace, number); }
#define CALL(call) do { volatile CEXCEPTION_T thrown = 0; Try { call; } Catch(thrown) { note(thrown); } look(); } while (0)
#define TWICE(statement) do { statement; statement; } while (0)
"#;

const TYPES: &str = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\
                     typedef struct { int x, y; } point_t;\ntypedef struct { float volts; } reading_t;\n\
                     typedef enum { IDLE, BUSY } state_t;\ntypedef point_t *handle_t;\n\
                     typedef struct { int from, to; } span_t;\n";

/// It looks at one member only.
const ASSERTION: &str = "#define UNITY_TEST_ASSERT_EQUAL_span_t(expected, actual, line, message) \
                         UNITY_TEST_ASSERT_EQUAL_INT((expected).from, (actual).from, line, message)\n";

/// Values for a kind of parameter. Neighbours are alike in some way, and the first is the usual one.
const NUMBERS: &[&str] = &["1", "on", "wide >> 8", "next()", "2", "TWO"];
const OCTETS: &[&str] = &["1", "wide", "0x101", "BIG", "bytes[0]", "wide & 0xFF", "-1", "~0u", "1.5"];
const SIZES: &[&str] = &["2", "two", "TWO", "sizeof(short)", "1", "0", "none", "3"];
const INTS: &[&str] = &["ints", "same_ints", "&ints[0]", "head_ints", "some_ints", "other_ints", "NULL"];
const BYTES: &[&str] =
    &["bytes", "same_bytes", "&bytes[0]", "head_bytes", "(uint8_t *)bytes", "other_bytes", "NULL"];
const TEXTS: &[&str] = &["\"abc\"", "text", "same_text", "\"abd\"", "\"ab\"", "NULL"];
const BUFFERS: &[&str] = &["text", "same_text", "&text[0]", "NULL"];
const SPANS: &[&str] = &["&spans[0]", "spans", "&spans[1]", "&spans[2]", "NULL"];
const POINTS: &[&str] = &["&point", "&same_point", "&other_point", "NULL"];

/// A declaration, the name in it, its values, and what an output may write.
type Parameter = (&'static str, &'static str, &'static [&'static str], &'static [&'static str]);

const LEVEL: Parameter = ("int level", "level", NUMBERS, &[]);
const LEN: Parameter = ("size_t len", "len", SIZES, &[]);
const INT_OUTPUT: Parameter = ("int *out", "out", INTS, &["other_ints", "&other_ints[1]", "&number"]);
const BYTE_SOURCES: &[&str] = &["other_bytes", "&other_bytes[0]"];

const FUNCTIONS: &[(&str, &str, &[Parameter])] = &[
    ("int", "get", &[]),
    ("void", "tick", &[]),
    ("int", "set", &[LEVEL, ("uint8_t octet", "octet", OCTETS, &[])]),
    (
        "uint8_t",
        "choose",
        &[
            ("bool flag", "flag", &["1", "4", "on", "0"], &[]),
            ("state_t state", "state", &["BUSY", "1", "IDLE"], &[]),
        ],
    ),
    ("void", "heat", &[("float degrees", "degrees", &["1.0f", "1.000001f", "1", "2.0f"], &[]), LEVEL]),
    ("void", "cool", &[("double degrees", "degrees", &["1.0", "1.000001", "2.0"], &[])]),
    ("void", "store", &[("reading_t reading", "reading", &["plus", "minus"], &[])]),
    ("int", "place", &[("point_t at", "at", &["point", "same_point", "other_point"], &[]), LEVEL]),
    (
        "int",
        "move",
        &[("point_t *to", "to", POINTS, &["&other_point"]), ("const point_t *from", "from", POINTS, &[])],
    ),
    ("int", "sample", &[LEVEL, INT_OUTPUT]),
    ("void", "pair", &[INT_OUTPUT, ("int *second", "second", INTS, &["head_ints"])]),
    ("int", "average", &[("const int *values", "values", INTS, &[]), ("int count", "count", SIZES, &[])]),
    ("int", "emit", &[("const uint8_t *data", "data", BYTES, &[]), LEN, LEVEL]),
    ("int", "take", &[("uint8_t *data", "data", BYTES, BYTE_SOURCES), LEN]),
    ("void", "post", &[("const void *data", "data", BYTES, &[]), LEN]),
    ("void", "fetch", &[("void *data", "data", BYTES, BYTE_SOURCES), LEN]),
    (
        "void",
        "attach",
        &[("void *context", "context", BYTES, BYTE_SOURCES), ("const void *key", "key", BYTES, &[])],
    ),
    (
        "void",
        "address",
        &[("const uint8_t mac[4]", "mac", BYTES, &[]), ("uint8_t copy[4]", "copy", BYTES, BYTE_SOURCES)],
    ),
    ("void", "poke", &[("volatile int *port", "port", INTS, &[]), LEVEL]),
    ("int", "say", &[("const char *words", "words", TEXTS, &[]), LEVEL]),
    (
        "void",
        "label",
        &[
            ("char letter", "letter", &["'a'", "text[0]", "0x161", "'b'"], &[]),
            ("int64_t big", "big", OCTETS, &[]),
        ],
    ),
    (
        "void",
        "rank",
        &[("const span_t *span", "span", SPANS, &[]), ("span_t *other", "other", SPANS, &["&spans[2]"])],
    ),
    (
        "void",
        "hold",
        &[
            ("handle_t handle", "handle", POINTS, &["&other_point"]),
            ("void (*done)(void)", "done", &["change", "look", "NULL"], &[]),
        ],
    ),
    (
        "void",
        "find",
        &[("int **found", "found", &["&some_ints", "&more_ints", "NULL"], &["&more_ints"]), LEVEL],
    ),
    (
        "void",
        "list",
        &[("const char *const *names", "names", &["names", "same_names", "&names[1]", "NULL"], &[]), LEVEL],
    ),
    (
        "void",
        "frame",
        &[("size_t data_len", "data_len", SIZES, &[]), ("const uint8_t *data", "data", BYTES, &[])],
    ),
    ("void", "print", &[("const char *words", "words", TEXTS, &[]), LEN]),
    ("void", "ask", &[("char *answer", "answer", BUFFERS, &["\"xyz\"", "&same_text[1]"]), LEVEL]),
];

struct Writer {
    runner: TestRunner,
    has_depths: bool,
    /// Helpers and macros, which go above the test.
    above: String,
    helpers: usize,
}

impl Writer {
    fn below(&mut self, limit: usize) -> usize {
        (0..limit).new_tree(&mut self.runner).unwrap().current()
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    /// The first two are more likely, or few calls would match.
    fn values(&mut self, parameters: &[Parameter]) -> Vec<&'static str> {
        let mut value = |all: &[&'static str]| if self.below(2) == 0 { all[0] } else { self.pick(all) };
        parameters.iter().map(|parameter| value(parameter.2)).collect()
    }

    /// The set-up, and a call that is likely to match it.
    fn expectation(&mut self, function: usize) -> (Vec<String>, String) {
        let (result, name, parameters) = FUNCTIONS[function];
        let values = self.values(parameters);
        let is_pointer =
            |parameter: &Parameter| parameter.0.contains(['*', '[']) && !parameter.0.contains('(');
        let (mut verb, mut arguments) = ("Expect".to_owned(), values.clone());
        match self.below(8) {
            0 if !parameters.is_empty() => (verb, arguments) = ("ExpectAnyArgs".into(), Vec::new()),
            1 | 2 if self.has_depths && parameters.iter().any(is_pointer) => {
                verb += if parameters.iter().any(|size| size.1.ends_with("len")) {
                    "WithArrayExtended"
                } else {
                    "WithArray"
                };
                arguments.clear();
                for (parameter, value) in parameters.iter().zip(&values) {
                    let depths: &[_] =
                        if parameter.2 == POINTS { &["1", "0"] } else { &["1", "2", "0", "two", "off"] };
                    arguments
                        .extend([*value].into_iter().chain(is_pointer(parameter).then(|| self.pick(depths))));
                }
            }
            3 if self.below(2) == 0 => {
                verb += "AndThrow";
                arguments.push(self.pick(&["7", "7", "CEXCEPTION_NONE"]));
            }
            _ => {}
        }
        if result != "void" && !verb.ends_with("Throw") {
            verb += "AndReturn";
            arguments.push(self.pick(&["5", "6", "wide", "next()"]));
        }
        let mut statements = vec![format!("{name}_{verb}({});", arguments.join(", "))];
        for _ in 0..self.below(3) {
            statements.extend(
                (self.below(8) == 0)
                    .then(|| self.pick(&["number = 1;", "change();", "some_ints = ints;"]).into()),
            );
            statements.extend(self.addition(function));
        }
        let mut actual = values;
        if !parameters.is_empty() && self.below(2) == 0 {
            let changed = self.below(parameters.len());
            actual[changed] = self.pick(parameters[changed].2);
        }
        (statements, call(function, &actual))
    }

    fn addition(&mut self, function: usize) -> Option<String> {
        let (_, name, parameters) = FUNCTIONS[function];
        let (_, parameter, values, sources) = *parameters.get(self.below(parameters.len().max(1)))?;
        if sources.is_empty() || self.below(3) == 0 {
            return Some(format!("{name}_IgnoreArg_{parameter}();"));
        }
        let source = self.pick(sources);
        let count = if values == POINTS || ["&number", "&more_ints"].contains(&source) {
            "1"
        } else {
            self.pick(&["1", "2", "two", "3"])
        };
        Some(match self.below(3) {
            0 => format!("{name}_ReturnThruPtr_{parameter}({source});"),
            1 => format!("{name}_ReturnArrayThruPtr_{parameter}({source}, {count});"),
            _ => format!("{name}_ReturnMemThruPtr_{parameter}({source}, {count});"),
        })
    }

    /// Any set-up but an expectation.
    fn standing(&mut self, function: usize) -> String {
        let (result, name, _) = FUNCTIONS[function];
        match self.below(16) {
            0..8 if result == "void" => format!("{name}_Ignore();"),
            0..8 => format!("{name}_IgnoreAndReturn({});", self.pick(&["3", "3", "4", "number", "wide"])),
            8 | 9 => format!("{name}_StopIgnore();"),
            10..13 => format!(
                "{name}_Stub({});",
                self.pick(&["fake_", "fake_", "fake_", "off ? NULL : fake_"]).to_owned() + name
            ),
            13 => format!(
                "{name}_{}",
                [format!("AddCallback(fake_{name});"), "Stub(NULL);".into()][self.below(2)]
            ),
            14 => [format!("note({name}_CallCount());"), format!("MOCK_DEFAULT({name});")][self.below(2)]
                .clone(),
            _ => self.addition(function).unwrap_or_default(),
        }
    }

    /// Mostly leaves a statement as it is.
    fn wrapped(&mut self, statement: String) -> String {
        self.helpers += 1;
        let name = format!("helper_{}", self.helpers);
        match self.below(60) {
            0 => format!("if (off) {statement}"),
            1 => format!("if (on) {statement}"),
            2 => format!("if (off) {{ note(1); }} else {statement}"),
            3 => format!("for (int round = 0; round < 2; round++) {statement}"),
            4 => format!("#ifdef {}\n{statement}\n#endif", self.pick(&["TWO", "THREE"])),
            5 if statement.matches(';').count() == 1 => {
                format!("TWICE({});", statement.trim_end_matches(';'))
            }
            6 => {
                self.above += &format!("#define {name} {statement}\n");
                name
            }
            7 | 8 => {
                self.above += &format!("static void {name}(void) {{ {statement} }}\n");
                [format!("{name}();"), format!("{name}(); {name}();"), format!("(*{name})();")][self.below(3)]
                    .clone()
            }
            9 => format!("/* above */\n    {statement} // beside"),
            _ => statement,
        }
    }

    fn test(&mut self, number: usize) -> String {
        let functions = [self.below(FUNCTIONS.len()), self.below(FUNCTIONS.len())];
        let (mut statements, mut due, has_expectations) = (Vec::new(), Vec::new(), self.below(4) > 0);
        for _ in 0..=self.below(if has_expectations { 3 } else { 5 }) {
            let function = functions[self.below(5) / 4];
            if has_expectations && self.below(5) > 0 {
                let (set_up, call) = self.expectation(function);
                statements.extend(set_up);
                due.push(call);
            } else {
                statements.push(self.standing(function));
                due.extend(
                    (0..self.below(3))
                        .map(|_| call(function, &self.values(FUNCTIONS[function].2)))
                        .collect::<Vec<_>>(),
                );
            }
            statements.extend((self.below(4) == 0).then(|| "change();".into()));
            if self.below(3) == 0 {
                statements.append(&mut due);
            }
        }
        statements.append(&mut due);
        let mut body: Vec<_> = statements.into_iter().map(|statement| self.wrapped(statement)).collect();
        if self.below(10) == 0 {
            body = [vec!["for (int turn = 0; turn < 2; turn++) {".into()], body, vec!["}".into()]].concat();
        }
        let above = std::mem::take(&mut self.above);
        format!("{above}void test_{number}(void)\n{{\n    {}\n}}\n", body.join("\n    "))
    }
}

fn call(function: usize, arguments: &[&str]) -> String {
    let (result, name, _) = FUNCTIONS[function];
    let call = format!("{name}({})", arguments.join(", "));
    if result == "void" { format!("CALL({call});") } else { format!("CALL(note({call}));") }
}

/// For each test, its trace and its verdict.
fn results(project: &Project) -> Vec<String> {
    let output = project.host(["test", "--raw"]).says(&format!("{TESTS} Tests")).stdout;
    let traces = output.split("trace ").skip(1).filter_map(|rest| rest.lines().next());
    let verdicts = output.lines().filter_map(|line| line.split_once(":test_")?.1.split(':').nth(1));
    traces.zip(verdicts).map(|(trace, verdict)| format!("{trace} {}", &verdict[..4])).collect()
}

/// `MIGRATE_SEED` chooses other tests.
fn assert_the_same(seed: u8, options: &str, set_up: &str) {
    let seed =
        std::env::var("MIGRATE_SEED").map_or(0, |text| text.parse::<u8>().unwrap()).wrapping_mul(8) + seed;
    let runner =
        TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let mut writer =
        Writer { runner, has_depths: options.contains("array"), above: String::new(), helpers: 0 };
    let (mut header, mut text) =
        (TYPES.to_owned(), format!("{PRELUDE}void setUp(void) {{ fill(); {set_up} }}\n"));
    for (result, name, parameters) in FUNCTIONS {
        let declared: Vec<_> = parameters.iter().map(|parameter| parameter.0).collect();
        header += &format!(
            "{result} {name}({});\n",
            if declared.is_empty() { "void".into() } else { declared.join(", ") }
        );
        let (all, last) = (
            [&declared[..], &["int calls"]].concat().join(", "),
            if *result == "void" { "" } else { "return 8;" },
        );
        text += &format!("static {result} fake_{name}({all}) {{ note(100 + calls); {last} }}\n");
    }
    let tests: Vec<_> = (0..TESTS).map(|number| writer.test(number)).collect();
    let configuration = format!(
        ":cmock:\n  :syntax: :both\n  :unity_helper_path: span.h\n  :callback_include_count: true\n  :plugins: [cexception, callback, ignore_arg, \
         return_thru_ptr, expect_any_args, {options}\n"
    );
    let project = Project::new()
        .with("cmock.yml", configuration)
        .with("span.h", ASSERTION)
        .with("dev.h", header)
        .with("test_dev.c", text + &tests.concat());

    let before = results(&project);
    let (rewritten, all) = counts(&project.host(["migrate", "--write", "test_dev.c"]).succeeds());
    let (after, migrated) = (results(&project), project.read("test_dev.c"));
    let passed = before.iter().filter(|result| result.ends_with("PASS")).count();
    assert!(
        before.len() == TESTS && (TESTS / 5..TESTS * 4 / 5).contains(&passed),
        "{passed} of {} pass",
        before.len()
    );
    assert!(rewritten > all / 4, "only {rewritten} of {all} calls are rewritten");
    for (number, (before, after)) in before.iter().zip(&after).enumerate() {
        let new = migrated
            .split(&format!("void test_{number}("))
            .nth(1)
            .and_then(|rest| rest.split("\n}\n").next());
        assert!(before == after, "{before} became {after}:\n{}\n{}", tests[number], new.unwrap());
    }
    for comment in ["/* above */", "// beside"] {
        assert_eq!(migrated.matches(comment).count(), tests.concat().matches(comment).count());
    }
    assert_eq!(counts(&project.host(["migrate", "test_dev.c"]).succeeds()), (0, all - rewritten));
}

#[test]
fn by_default() {
    assert_the_same(0, "ignore]", "");
}

#[test]
fn with_depths_and_in_order() {
    assert_the_same(1, "ignore, array]\n  :enforce_strict_ordering: true", "get_IgnoreAndReturn(3);");
}

#[test]
fn with_smart_pointers_and_stateless_ignoring() {
    assert_the_same(2, "ignore_stateless, array]\n  :when_ptr: :smart", "tick_Stub(NULL);");
}

#[test]
fn by_address_and_lenient() {
    assert_the_same(3, "ignore]\n  :when_ptr: :compare_ptr\n  :fail_on_unexpected_calls: false", "");
}

#[test]
fn by_the_first_byte() {
    assert_the_same(4, "ignore]\n  :compare_void_byte: true", "tick_Ignore();");
}
