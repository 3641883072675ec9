//! What became of the tests, as plain data.

mod calls;
mod coverage;
mod crash;
mod events;
mod files;
mod finding;
mod html;
mod junit;
mod repeats;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) use files::{Format, ReportFile};
pub(super) use repeats::rounds;

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::with_slashes;
pub use calls::{Argument, Call, Calls, Outcome, Stage, Suggestion};
pub use coverage::{Coverage, FileCoverage, LineCoverage, Measure, Percent, Share};
pub use crash::{Crash, Frame};
pub use events::{Event, Reporter};
pub use finding::{Finding, Stack};
pub use html::HtmlFile;
pub use junit::JunitFile;

/// How a test ended. A later one is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed,
    Ignored,
    Failed,
    /// It crashed, hung or ended the program, or its result never came.
    Aborted,
}

/// One test, or one call of a parameterised one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestResult {
    pub name: String,
    /// Of the failed assertion, or else of the function.
    pub line: usize,
    pub verdict: Verdict,
    pub message: String,
    /// Whatever else it printed, on either stream.
    pub output: String,
    pub time: Duration,
    /// All of them if the run is traced, and otherwise the last few of a test that failed.
    pub calls: Calls,
    pub suggestions: Vec<Suggestion>,
    pub crash: Option<Crash>,
    /// What sanitizers have reported while it ran.
    pub findings: Vec<Finding>,
    /// Of a test that failed, the command line that runs just this one.
    pub rerun: Option<String>,
}

impl TestResult {
    pub fn new(name: &str, line: usize, verdict: Verdict, message: &str) -> Self {
        Self {
            name: name.into(),
            line,
            verdict,
            message: message.into(),
            output: String::new(),
            time: Duration::ZERO,
            calls: Calls::default(),
            suggestions: Vec::new(),
            crash: None,
            findings: Vec::new(),
            rerun: None,
        }
    }
}

/// One test file.
#[derive(Clone, Debug, Default)]
pub struct FileReport {
    pub path: PathBuf,
    /// An error among these means that the file was not built, or that its program failed outside any test.
    pub diagnostics: Vec<Diagnostic>,
    /// The warnings of the compiler and the linker, if they ran.
    pub tool_output: String,
    pub results: Vec<TestResult>,
    /// Not all of the results are mere notes that nothing could be called.
    pub has_tests: bool,
    /// What was printed after the last test, Unity's summary aside.
    pub last_output: String,
    /// All that the program printed, with a line in Unity's format for each aborted test.
    pub raw: Vec<u8>,
    /// For each function among the calls of its results, the name of the header that is mocked.
    pub mocked_headers: HashMap<String, String>,
    /// Under `--watch`, it has not run again, as nothing that bears on it has changed.
    pub is_kept: bool,
}

/// The steps that were not up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Test files whose mocks, Partials and runner were made.
    pub generated: usize,
    pub compiled: usize,
    pub linked: usize,
}

/// A whole run.
#[derive(Clone, Debug)]
pub struct Report {
    pub files: Vec<FileReport>,
    /// Faults of the run as a whole, such as that no test ran.
    pub errors: Vec<Diagnostic>,
    /// Warnings about the run as a whole.
    pub notices: Vec<Diagnostic>,
    pub work: Work,
    pub coverage: Option<Coverage>,
    /// `:graceful_fail` is set.
    pub is_graceful: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub passed: usize,
    /// Aborted tests too.
    pub failed: usize,
    pub ignored: usize,
    /// Files with an error.
    pub broken: usize,
}

impl Counts {
    pub fn tested(self) -> usize {
        self.passed + self.failed + self.ignored
    }

    fn of(files: &[FileReport]) -> Self {
        let mut counts = Self::default();
        for file in files {
            if file.diagnostics.iter().any(Diagnostic::is_error) {
                counts.broken += 1;
            }
            for result in &file.results {
                match result.verdict {
                    Verdict::Passed => counts.passed += 1,
                    Verdict::Ignored => counts.ignored += 1,
                    Verdict::Failed | Verdict::Aborted => counts.failed += 1,
                }
            }
        }
        counts
    }
}

impl FileReport {
    pub fn counts(&self) -> Counts {
        Counts::of(std::slice::from_ref(self))
    }
}

impl Report {
    pub fn counts(&self) -> Counts {
        Counts::of(&self.files)
    }

    /// A warning if every test is ignored, which is a success as it is for Unity.
    pub(super) fn idleness(&self) -> Option<Diagnostic> {
        matches!(self.counts(), Counts { passed: 0, failed: 0, broken: 0, ignored: 1.. })
            .then(|| Diagnostic::warning("nothing was tested, as every test is ignored"))
    }

    /// Whether the exit status should be 0.
    pub fn is_success(&self) -> bool {
        let counts = self.counts();
        self.errors.is_empty() && counts.broken == 0 && (counts.failed == 0 || self.is_graceful)
    }
}

fn path_text(path: &Path) -> String {
    with_slashes(path).to_string_lossy().into()
}
