//! Tests that are meant to fail. A check that never fails is the worst fault that a plugin can have.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::CFile;
use crate::c::outline::Outline;
use crate::suite::{FileReport, Verdict};
use crate::test_file::function_of_test;

const MARK: &str = "fails:";

/// The report of a file in which each test below `// fails: TEXT` passes only if it has failed with that text.
pub fn apply_marks(report: &FileReport) -> FileReport {
    let mut report = report.clone();
    let marks = Source::read(&report.path).and_then(|source| read_marks(&source)).unwrap_or_else(|error| {
        report.diagnostics.push(error);
        BTreeMap::new()
    });
    for result in &mut report.results {
        let function = function_of_test(&result.name);
        let Some(wanted) = marks.get(function) else { continue };
        let missing = wanted.iter().find(|text| !result.message.contains(*text));
        (result.verdict, result.message) = match (result.verdict, missing) {
            (Verdict::Failed, None) => (Verdict::Passed, String::new()),
            (Verdict::Failed, Some(text)) => {
                (Verdict::Failed, format!("It should fail with `{text}`, but said: {}", result.message))
            }
            (Verdict::Passed, _) => (Verdict::Failed, "It should fail, but passed.".into()),
            (Verdict::Ignored | Verdict::Aborted, _) => continue,
        };
    }
    report
}

/// The wanted texts, by the name of the function that follows them.
fn read_marks(source: &Source) -> Result<BTreeMap<String, Vec<String>>> {
    let file = CFile::new(source);
    let outline = Outline::of(&file);
    let code = &outline.code;
    let mut marks = BTreeMap::<_, Vec<_>>::new();
    for line in 1..=source.line_of(source.bytes.len()) {
        let start = source.start_of_line(line);
        let text = String::from_utf8_lossy(&source.bytes[start..source.start_of_line(line + 1)]);
        let Some(wanted) =
            text.trim().strip_prefix("//").and_then(|rest| rest.trim_start().strip_prefix(MARK))
        else {
            continue;
        };
        let statements = &outline.statements;
        let next = statements
            .get(statements.partition_point(|earlier| code[earlier.tokens.end - 1].span.start < start));
        let mut calls = next.iter().flat_map(|statement| &outline.calls[statement.calls.clone()]);
        let Some(test) = calls.find(|call| outline.result_words(call).any(|word| word.is("void"))) else {
            return Err(
                Diagnostic::error("this mark does not stand above a test").at(source.locate_line(line))
            );
        };
        marks.entry(code[test.name].text.to_string()).or_default().push(wanted.trim().to_owned());
    }
    Ok(marks)
}
