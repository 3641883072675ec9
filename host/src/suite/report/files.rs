//! The report in the formats of Ceedling's `report_tests_log_factory`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{FileReport, Report, Verdict, path_text};
use crate::base::diagnostic::Result;
use crate::base::output::write_file;
use crate::templates::render;

#[derive(Clone, Copy)]
pub enum Format {
    Junit,
    Json,
    CppUnit,
    Html,
}

pub struct ReportFile {
    pub format: Format,
    pub path: PathBuf,
}

impl ReportFile {
    pub fn write(&self, report: &Report) -> Result<()> {
        let text = match self.format {
            Format::Junit => report.junit()?,
            Format::Json => format!("{:#}\n", report.listing(str::to_owned)),
            Format::CppUnit => render("test/cppunit.xml", &report.listing(as_markup))?,
            Format::Html => report.html()?,
        };
        write_file(&self.path, text)
    }
}

/// Text that stays text in XML and HTML.
pub(super) fn as_markup(text: &str) -> String {
    handlebars::html_escape(&quick_junit::XmlString::new(text))
}

impl Report {
    /// An error of a file counts as a failed test, so that it shows.
    fn listing(&self, escape: fn(&str) -> String) -> Value {
        let (mut failed, mut passed, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
        let mut count = 0;
        let whole = FileReport { diagnostics: self.errors.clone(), ..FileReport::default() };
        for file in self.files.iter().chain([&whole]) {
            let path = escape(&path_text(&file.path));
            let results = file
                .results
                .iter()
                .map(|result| (result.verdict, &*result.name, result.line, &result.message));
            let errors = file.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
            for (verdict, name, line, message) in
                results.chain(errors.map(|error| (Verdict::Failed, "(error)", 1, &error.message)))
            {
                count += 1;
                let list = match verdict {
                    Verdict::Passed => &mut passed,
                    Verdict::Ignored => &mut ignored,
                    Verdict::Failed | Verdict::Aborted => &mut failed,
                };
                list.push(json!({ "id": count, "file": path, "test": escape(name), "line": line, "message": escape(message) }));
            }
        }
        json!({
            "Summary": { "total_tests": count, "passed": passed.len(), "ignored": ignored.len(), "failures": failed.len() },
            "FailedTests": failed,
            "PassedTests": passed,
            "IgnoredTests": ignored,
        })
    }
}
