//! The report in the XML that CI systems read.

use std::path::PathBuf;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Counts, Event, FileReport, Report, Reporter, TestResult, Verdict, path_text};
use crate::base::diagnostic::{Diagnostic, Result};

/// Writes the report to this path when the run ends.
pub struct JunitFile(pub PathBuf);

impl Reporter for JunitFile {
    fn hear(&self, event: Event<'_>) -> Result<()> {
        event.write_at_end(&self.0, Report::junit)
    }
}

impl Report {
    /// JUnit XML with a suite for each file. A file with an error gets a test case for it, so that it shows.
    pub(super) fn junit(&self) -> Result<String> {
        let mut report = quick_junit::Report::new("cmock-host");
        let files = self.files.iter().filter(|file| file.counts() != Counts::default());
        report.add_test_suites(files.map(suite));
        if !self.errors.is_empty() {
            let mut run = TestSuite::new("cmock-host");
            run.add_test_cases(self.errors.iter().map(|error| error_case("(run)", error)));
            report.add_test_suite(run);
        }
        let text = report
            .to_string()
            .map_err(|cause| Diagnostic::error(format!("cannot make the JUnit report: {cause}")))?;
        Ok(text.replace(is_forbidden_in_xml, "\u{FFFD}"))
    }
}

fn is_forbidden_in_xml(letter: char) -> bool {
    matches!(letter, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

fn error_case(name: &str, error: &Diagnostic) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(error.message.lines().next().unwrap_or_default()).set_description(error.to_string());
    TestCase::new(name, status)
}

fn suite(file: &FileReport) -> TestSuite {
    let path = path_text(&file.path);
    let class = path_text(&file.path.with_extension(""));
    let mut cases: Vec<_> = file.results.iter().map(|result| case(result, &path)).collect();
    for error in file.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
        cases.push(error_case(if file.results.is_empty() { "(build)" } else { "(exit)" }, error));
    }
    let mut suite = TestSuite::new(&path);
    for mut case in cases {
        case.set_classname(&class).extra.insert("file".into(), path.as_str().into());
        suite.add_test_case(case);
    }
    if !file.last_output.is_empty() {
        suite.set_system_out(&file.last_output);
    }
    suite.set_time(file.results.iter().map(|result| result.time).sum());
    suite
}

fn case(result: &TestResult, path: &str) -> TestCase {
    let mut status = match result.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Ignored => TestCaseStatus::skipped(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Aborted => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let mut stack = result.crash.as_ref().map(|crash| format!("\n{crash}")).unwrap_or_default();
    stack.extend(result.findings.iter().map(|finding| format!("\n{finding}")));
    status
        .set_message(&result.message)
        .set_description(format!("{path}:{}: {}{stack}", result.line, result.message));
    let mut case = TestCase::new(&result.name, status);
    case.set_time(result.time).extra.insert("line".into(), result.line.to_string().into());
    if !result.output.is_empty() {
        case.set_system_out(&result.output);
    }
    case
}
