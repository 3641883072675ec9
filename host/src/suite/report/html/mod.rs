//! The report as one page, which needs no other file and no script to be read.

mod failure;
mod sequence;
mod sources;

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::files::as_markup;
use super::{Counts, Event, FileReport, Report, Reporter, TestResult, Verdict, path_text};
use crate::base::diagnostic::{Diagnostic, Result, plural};
use crate::templates::render;
use sources::Sources;

/// So many failures start unfolded.
const OPEN_FAILURES: usize = 3;

/// In a run of no more tests than this, every file's list starts unfolded.
const FEW_TESTS: usize = 30;

/// Writes the page to this path when the run ends.
pub struct HtmlFile(pub PathBuf);

impl HtmlFile {
    /// What stands near the start of each page, and tells it from a file of the user's.
    pub const MARK: &str = r#"<meta name="generator" content="cmock-host">"#;
}

impl Reporter for HtmlFile {
    fn hear(&self, event: Event<'_>) -> Result<()> {
        event.write_at_end(&self.0, Report::html)
    }
}

impl Report {
    pub(super) fn html(&self) -> Result<String> {
        let (counts, sources) = (self.counts(), Sources::default());
        let (mut files, mut failures) = (Vec::new(), Vec::new());
        for file in self.files.iter().filter(|file| file.counts() != Counts::default()) {
            let mut tests = Vec::new();
            for result in &file.results {
                let mut row = test_row(result);
                if result.verdict >= Verdict::Failed {
                    let mut failure = failure::describe(file, result, &sources);
                    failure["number"] = (failures.len() + 1).into();
                    failure["is_open"] = (failures.len() < OPEN_FAILURES).into();
                    row["failure"] = failure["number"].clone();
                    failures.push(failure);
                }
                tests.push(row);
            }
            files.push(file_entry(file, tests, counts.tested() <= FEW_TESTS));
        }
        let folder = std::env::current_dir().unwrap_or_default();
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let mut page = json!({
            "project": folder.file_name().unwrap_or_default().to_string_lossy(),
            "version": env!("CARGO_PKG_VERSION"),
            "written": now.as_secs(),
            "headline": self.headline(),
            "state": if self.errors.is_empty() { state_of(counts) } else { "failed" },
            "counts": tally(counts),
            "time": time_text(self.files.iter().flat_map(|file| &file.results).map(|result| result.time).sum()),
            "errors": self.remarks(true),
            "warnings": self.remarks(false),
            "coverage": self.coverage.as_ref().map(|coverage| sources::coverage(coverage, &sources)),
        });
        (page["files"], page["failures"]) = (files.into(), failures.into());
        escape_all(&mut page);
        render("report/page.html", &page)
    }

    fn headline(&self) -> String {
        let counts = self.counts();
        let tests = plural(counts.tested(), "test");
        match counts {
            Counts { failed: 1.., .. } => format!("{} of {tests} failed", counts.failed),
            Counts { broken: 1.., .. } => format!("{} had errors", plural(counts.broken, "test file")),
            _ if counts.tested() == 0 => "No test ran".into(),
            _ if !self.errors.is_empty() => "No test failed, but the run did".into(),
            Counts { passed: 0, .. } => format!("Nothing was tested: {tests} ignored"),
            Counts { ignored: 1.., .. } => {
                format!("{} of {tests} passed, {} ignored", counts.passed, counts.ignored)
            }
            Counts { passed: 1, .. } => "The test passed".into(),
            _ => format!("All {tests} passed"),
        }
    }

    /// The errors, or the warnings. One that many files share comes once, with all of them.
    fn remarks(&self, are_errors: bool) -> Vec<Value> {
        let of_run = self.errors.iter().chain(&self.notices).map(|remark| (None, remark));
        let of_files = self
            .files
            .iter()
            .flat_map(|file| file.diagnostics.iter().map(|remark| (Some(&file.path), remark)));
        let is_wanted = |(_, remark): &(_, &Diagnostic)| remark.is_error() == are_errors;
        let mut places = indexmap::IndexMap::<_, Vec<_>>::new();
        for (path, remark) in of_run.chain(of_files).filter(is_wanted) {
            places.entry(remark.to_string()).or_default().extend(path.map(|path| path_text(path)));
        }
        places.into_iter().map(|(text, paths)| json!({ "text": text, "files": paths.join(", ") })).collect()
    }
}

fn file_entry(file: &FileReport, tests: Vec<Value>, is_open: bool) -> Value {
    let mut entry = json!({
        "path": path_text(&file.path),
        "state": state_of(file.counts()),
        "counts": tally(file.counts()),
        "time": time_text(file.results.iter().map(|result| result.time).sum()),
        "output": failure::shortened(&file.last_output),
        "is_open": is_open && !tests.is_empty(),
    });
    entry["tests"] = tests.into();
    entry
}

fn test_row(result: &TestResult) -> Value {
    let state = match result.verdict {
        Verdict::Passed => "passed",
        Verdict::Ignored => "ignored",
        Verdict::Failed | Verdict::Aborted => "failed",
    };
    json!({ "name": result.name, "state": state, "message": result.message, "time": time_text(result.time), "failure": null })
}

fn state_of(counts: Counts) -> &'static str {
    match counts {
        _ if counts.failed + counts.broken > 0 => "failed",
        Counts { passed: 0, .. } => "ignored",
        _ => "passed",
    }
}

fn tally(Counts { passed, failed, ignored, broken }: Counts) -> Value {
    json!({ "passed": passed, "failed": failed, "ignored": ignored, "broken": broken })
}

fn time_text(time: Duration) -> String {
    match time.as_millis() {
        0 => "<1 ms".into(),
        milliseconds @ ..1000 => format!("{milliseconds} ms"),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}

/// No value holds markup, so all are escaped here, and no template can forget one.
fn escape_all(value: &mut Value) {
    match value {
        Value::String(text) => *text = as_markup(text),
        Value::Array(items) => items.iter_mut().for_each(escape_all),
        Value::Object(entries) => entries.values_mut().for_each(escape_all),
        _ => {}
    }
}
