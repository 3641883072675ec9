//! The command line that runs just one test again.

use std::path::PathBuf;

use super::plan::PlannedTest;
use super::selection::occurs_in;
use super::{FileReport, Verdict};
use crate::c::words::join_words;

/// In a longer file `--exact` is always added, as comparing all names with each other would be quadratic.
const MOST_COMPARED: usize = 200;

/// How this run was started.
#[derive(Clone, Debug)]
pub struct Rerun {
    /// The command, less what selects tests or asks for reports.
    pub words: Vec<String>,
    /// The project's folder, from where the command was given.
    pub root: PathBuf,
}

impl Default for Rerun {
    fn default() -> Self {
        Self { words: vec!["cmock-host".into(), "test".into()], root: PathBuf::new() }
    }
}

impl Rerun {
    /// Gives each failed test of a file its command. `tests` are all that the file has.
    pub(super) fn add_to(&self, report: &mut FileReport, tests: &[PlannedTest]) {
        let path = self.root.join(&report.path).to_string_lossy().into_owned();
        for result in report.results.iter_mut().filter(|result| result.verdict >= Verdict::Failed) {
            let mut selection = vec![path.as_str(), "-f", &result.name];
            let selects_too =
                |other: &PlannedTest| other.name != result.name && occurs_in(&result.name, &other.name);
            if tests.len() > MOST_COMPARED || tests.iter().any(selects_too) {
                selection.push("--exact");
            }
            result.rerun = Some(join_words(self.words.iter().map(String::as_str).chain(selection)));
        }
    }
}
