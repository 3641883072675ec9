//! Single tests of an executable that CMake has built, as entries of CTest.
//!
//! A [`Listing`] is written with the runner. After the link it is checked against the objects and becomes the entries,
//! each of which has us run its one test. So CTest's verdicts are those of `cmock-host test`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::fit::{Fit, Hazard};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::runner::Runner;
use crate::suite::build::References;
use crate::suite::plan::PlannedTest;
use crate::suite::run::{Program, result_line};
use crate::suite::{FileReport, uncalled};
use crate::templates::render;
use crate::test_file::Uncalled;

/// The tests of one executable.
#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    path: PathBuf,
    tests: Vec<PlannedTest>,
    /// Their entries follow those of the tests.
    uncalled: Vec<Uncalled>,
    /// Such a function is an error.
    is_strict: bool,
    hazards: Vec<Hazard>,
    can_select: bool,
    is_shuffled: bool,
}

impl Listing {
    pub fn of(runner: &Runner<'_>, fit: &Fit, is_strict: bool) -> Self {
        Self {
            path: runner.file.path.clone(),
            tests: PlannedTest::all_of(runner.file),
            uncalled: runner.file.uncalled.clone(),
            is_strict,
            hazards: fit.hazards.clone(),
            can_select: runner.can_select(),
            is_shuffled: runner.options.shuffle_tests,
        }
    }

    /// For a test that another framework runs, of which only the calls that may miss a mock are known.
    pub fn of_hazards(test: &Path, fit: &Fit) -> Self {
        Self { path: test.into(), hazards: fit.hazards.clone(), ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        super::read_json(path)
    }

    pub fn json(&self) -> Result<String> {
        super::json(self)
    }

    /// Keeps only the doubts that the executable's symbols bear out, and returns the errors among them.
    pub fn review(&mut self, objects: &[PathBuf], libraries: &[PathBuf]) -> Vec<Diagnostic> {
        let linked = || [objects, libraries].concat();
        self.uncalled = uncalled::unreferenced(&self.uncalled, linked).into_iter().cloned().collect();
        if !self.hazards.is_empty() {
            let (all, libraries) = (References::of(&linked()), References::of(libraries));
            self.hazards.retain(|hazard| hazard.is_real(&all, &libraries));
        }
        let mut report = self.report();
        uncalled::list(&self.uncalled, self.is_strict, &mut report);
        report.diagnostics
    }

    fn report(&self) -> FileReport {
        let diagnostics = self.hazards.iter().map(|hazard| hazard.error.clone()).collect();
        FileReport { path: self.path.clone(), diagnostics, ..FileReport::default() }
    }

    /// A CMake script with a call for each entry.
    pub fn entries(&self) -> Result<String> {
        let names =
            self.tests.iter().map(|test| &test.name).chain(self.uncalled.iter().map(|lost| &lost.name));
        let quoted = names.map(|name| name.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$"));
        render("test/entries.cmake", &json!({ "names": Vec::from_iter(quoted) }))
    }

    /// Runs one entry. `command` is the executable, after any emulator. `generated` holds the runner and the mocks.
    pub fn run(&self, index: usize, command: &[OsString], generated: &Path) -> FileReport {
        let mut report = self.report();
        if index >= self.tests.len() {
            uncalled::list(self.uncalled.get(index - self.tests.len()), self.is_strict, &mut report);
            let lines = report.results.iter().map(|result| result_line(&self.path.to_string_lossy(), result));
            report.raw = lines.collect::<String>().into();
            return report;
        }
        let Self { tests, can_select, is_shuffled, .. } = self;
        let start = &|| {
            let mut program = Command::new(&command[0]);
            program.args(&command[1..]).stdin(Stdio::null());
            program
        };
        // CTest has the clock.
        Program {
            start,
            executable: Path::new(&command[0]),
            generated: &[generated.into()],
            folders: &[],
            tests,
            can_select: *can_select,
            is_shuffled: *is_shuffled,
            runs_directly: command.len() == 1,
            is_sanitized: false,
            saves_coverage: false,
            timeout: None,
        }
        .run(&[index], &mut report);
        if tests.iter().all(|test| test.is_excused) {
            report.diagnostics.push(Diagnostic::error(format!("no test of {} ran", self.path.display())));
        }
        report
    }
}
