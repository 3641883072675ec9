//! Judges a project whose `test.c` carries the marks of `tests/cases/README.md`.

use super::{Outcome, Project};

/// A test function, and the comment lines directly above it.
struct MarkedTest<'a> {
    name: &'a str,
    line: usize,
    comment: String,
}

impl Project {
    /// Generates, compiles and runs `test.c`, and requires what its marks say. Returns the last step's outcome.
    pub fn holds(self) -> Outcome {
        let source = self.read("test.c");
        let config = ["-o", "cmock.yml"].into_iter().filter(|_| self.has("cmock.yml"));
        let flags: Vec<_> = config.clone().map(String::from).chain(words(&source, "flags")).collect();
        let refusal = marks(&source, "refused");

        if source.contains("#include \"ceedling.h\"") {
            let flags = flags.iter().map(String::as_str);
            let outcome = self.host(["test", "--raw"].into_iter().chain(flags).chain(["test.c"]));
            return if refusal.is_empty() {
                judge(&source, outcome)
            } else {
                outcome.fails().says_all(&refusal)
            };
        }

        let headers = mocks(&source).map(|mock| format!("{}.h", &mock["Mock".len()..]));
        let arguments: Vec<_> = flags.into_iter().chain(headers).collect();
        if !arguments.is_empty() {
            let generation = self.host(arguments);
            if !refusal.is_empty() {
                return generation.fails().says_all(&refusal);
            }
            generation.succeeds().says_all(&marks(&source, "generator-prints"));
        }

        if marks(&source, "own-main").is_empty() {
            self.host(["runner"].into_iter().chain(config).chain(["test.c", "main.c"])).succeeds();
        } else {
            self.write("main.c", main_file(&source));
        }
        let project = self.with_cflags(words(&source, "cflags"));
        let mut sources = project.files();
        sources.retain(|name| name.ends_with(".c") && (name.starts_with("mocks/") || !name.contains('/')));
        let rejection = marks(&source, "does-not-compile");
        if rejection.is_empty() {
            judge(&source, project.build_and_run(sources))
        } else {
            project.build(sources).fails().says_all(&rejection)
        }
    }
}

fn marks<'a>(text: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("// {name}:");
    text.lines().filter_map(|line| line.strip_prefix(&start)).map(str::trim).collect()
}

fn words(text: &str, name: &str) -> Vec<String> {
    shell_words::split(&marks(text, name).join(" ")).unwrap()
}

fn mocks(source: &str) -> impl Iterator<Item = &str> {
    let included = source.lines().filter_map(|line| line.strip_prefix("#include \"")?.split_once(".h\""));
    included.map(|(name, _)| name).filter(|name| name.starts_with("Mock"))
}

/// Finds the tests by their lines alone, so that a test that the product overlooks is noticed.
fn marked_tests(source: &str) -> Vec<MarkedTest<'_>> {
    let (mut tests, mut comment) = (Vec::new(), String::new());
    for (index, line) in source.lines().enumerate() {
        if line.starts_with("//") {
            comment.extend([line, "\n"]);
            continue;
        }
        let comment = std::mem::take(&mut comment);
        let function = line.strip_prefix("void ").and_then(|rest| rest.split_once("(void)"));
        if let Some((name, _)) = function.filter(|(name, _)| name.starts_with("test_")) {
            tests.push(MarkedTest { name, line: index + 1, comment });
        }
    }
    tests
}

fn judge(source: &str, outcome: Outcome) -> Outcome {
    let tests = marked_tests(source);
    assert!(!tests.is_empty(), "the case has no tests");
    let output = outcome.text();
    assert!(outcome.status.is_some(), "{outcome}");
    for report in ["Sanitizer", "runtime error:"] {
        assert!(!output.contains(report), "a sanitizer found a fault\n{outcome}");
    }

    let mut failures = 0;
    for MarkedTest { name, comment, .. } in &tests {
        let tag = format!(":{name}:");
        let said = output.lines().filter(|line| line.contains(&tag)).collect::<Vec<_>>().join("\n");
        let has = |verdict: &str| said.contains(&format!("{tag}{verdict}"));
        let failure = marks(comment, "fails");
        if failure.is_empty() {
            assert!(has("PASS") && !has("FAIL"), "{name} should pass\n{said}\n\n{outcome}");
        } else {
            assert!(has("FAIL") && !has("PASS"), "{name} should fail\n{said}\n\n{outcome}");
            failures += 1;
        }
        for text in [failure, marks(comment, "prints")].concat() {
            assert!(said.contains(text), "{name} should say `{text}`\n{said}");
        }
    }
    let summary = format!("\n{} Tests {failures} Failures 0 Ignored", tests.len());
    if failures == 0 { outcome.succeeds() } else { outcome.fails() }.says(&summary)
}

/// A runner as users write them by hand for CMock.
fn main_file(source: &str) -> String {
    let names: Vec<_> = mocks(source).map(|mock| mock.replace(|c: char| !c.is_alphanumeric(), "_")).collect();
    let each = |verb: &str| names.iter().map(|name| format!("{name}_{verb}();")).collect::<String>();
    let declare =
        |verb: &str| names.iter().map(|name| format!("void {name}_{verb}(void);")).collect::<String>();
    let tests = marked_tests(source);
    let declarations: String = tests.iter().map(|test| format!("void {}(void);", test.name)).collect();
    let runs: String =
        tests.iter().map(|test| format!("run({0}, \"{0}\", {1});", test.name, test.line)).collect();
    let (init, verify, destroy) = (each("Init"), each("Verify"), each("Destroy"));
    let mock_declarations = ["Init", "Verify", "Destroy"].map(declare).concat();
    format!(
        r#"#include "unity.h"
#include "cmock.h"
int GlobalExpectCount, GlobalVerifyOrder;
char* GlobalOrderError;
{declarations}
#ifdef __cplusplus
extern "C" {{
#endif
{mock_declarations}
#ifdef __cplusplus
}}
#endif
static void init(void) {{ GlobalExpectCount = GlobalVerifyOrder = 0; {init} }}
static void verify(void) {{ {verify} }}
static void destroy(void) {{ {destroy} }}
void verifyTest(void) {{ verify(); }}
void resetTest(void) {{ tearDown(); verify(); destroy(); init(); setUp(); }}
static void run(void (*test)(void), const char* name, int line) {{
  Unity.CurrentTestName = name;
  Unity.CurrentTestLineNumber = (UNITY_LINE_TYPE)line;
  Unity.NumberOfTests++;
  UNITY_CLR_DETAILS();
  init();
  if (TEST_PROTECT()) {{ setUp(); test(); }}
  if (TEST_PROTECT()) {{ tearDown(); verify(); }}
  destroy();
  UnityConcludeTest();
}}
int main(void) {{ UnityBegin("test.c"); {runs} CMock_Guts_MemFreeFinal(); return UnityEnd(); }}
"#
    )
}
