//! Runs a test executable, and runs it again for the tests after one that crashed or hung.

mod calls;
mod crash;
mod ending;
mod image;
mod notes;
mod process;
mod progress;
mod sanitizer_text;
mod sanitizers;
mod transcript;
mod unity_text;
#[cfg(windows)]
mod windows;

use std::cell::LazyCell;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::plan::PlannedTest;
use super::{Crash, FileReport};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::runner::{selection_arguments, tests_per_save};
use crash::Locator;
use ending::Ending;
use image::Image;
use notes::Notes;
use process::Process;
pub use process::end_tests_on_signal;
use sanitizers::Sanitizers;
pub use sanitizers::{keep_variables_on_stack, leak_notice, stop_in_debugger};
use transcript::Transcript;
pub use unity_text::result_line;

/// A built test file.
pub struct Program<'a> {
    pub start: &'a dyn Fn() -> Command,
    pub executable: &'a Path,
    /// The files and folders of its sources that are not the user's.
    pub generated: &'a [PathBuf],
    /// The include path of the test file.
    pub folders: &'a [PathBuf],
    pub tests: &'a [PlannedTest],
    /// It can be told to run only some tests.
    pub can_select: bool,
    pub is_shuffled: bool,
    /// No simulator stands between, through which only its output would come back.
    pub runs_directly: bool,
    /// Its flags ask for a sanitizer.
    pub is_sanitized: bool,
    pub saves_coverage: bool,
    pub timeout: Option<Duration>,
}

impl Program<'_> {
    /// Gives each of the `selected` tests a result. Those that the report already has come after them.
    pub fn run(&self, selected: &[usize], report: &mut FileReport) {
        let all = Vec::from_iter(0..self.tests.len());
        let expected = if self.can_select { selected } else { &all };
        let sanitizers = self.is_sanitized.then(|| Sanitizers::new(self.runs_directly, self.generated));
        let sanitizers = match sanitizers.transpose() {
            Ok(sanitizers) => sanitizers,
            Err(error) => return report.diagnostics.push(error),
        };
        let bytes = LazyCell::new(|| std::fs::read(self.executable).unwrap_or_default());
        let image = LazyCell::new(|| Image::parse(&bytes));
        let locator = LazyCell::new(|| Locator::new(image.as_ref()?, self.generated));
        let mut series = Series {
            program: self,
            transcript: Transcript::new(&report.path, self.tests, expected),
            sanitizers,
            crash_in: &|notes| crash::describe(notes, || locator.as_ref()),
            batches: vec![expected.to_vec()],
            problem: None,
            is_pieced: false,
        };
        let failure = series.run_all().err();
        let Series { mut transcript, sanitizers, problem, .. } = series;

        let mut errors = sanitizers.map(|own| own.blame(&report.path, &mut transcript)).unwrap_or_default();
        // A report outside any test explains why the program has ended badly.
        if let Some(problem) = failure.map(|error| error.message).or(problem).filter(|_| errors.is_empty()) {
            errors.push(Diagnostic::error(format!("{}: {problem}", report.path.display())));
        }
        report.diagnostics.extend(errors);
        let logs = std::mem::take(&mut transcript.logs);
        if !logs.is_empty() {
            logs.hand_to(&mut transcript.results, image.as_ref(), &report.path, self.folders);
        }
        let listed = transcript.append(std::mem::take(&mut report.results));
        let indices = selected.iter().copied().chain(listed);
        report.results = indices.filter_map(|index| transcript.results.remove(&index)).collect();
        report.last_output = transcript.output;
        report.raw = transcript.raw;
    }

    fn run_once(
        &self,
        batch: &[usize],
        transcript: &mut Transcript<'_>,
        sanitizers: Option<&Sanitizers>,
    ) -> Result<(Ending, Notes)> {
        let mut command = (self.start)();
        match sanitizers {
            Some(sanitizers) => sanitizers.prepare(&mut command),
            None => sanitizers::forbid_recovery(&mut command),
        }
        if batch.len() < self.tests.len() {
            command.args(selection_arguments(batch));
        }
        let program = command.get_program().to_owned();
        let failed = |cause: io::Error| Diagnostic::io("run", program.as_ref(), &cause);
        let (process, messages) = Process::start(command, self.runs_directly).map_err(failed)?;
        let ending = ending::follow(&process, &messages, transcript, self.timeout).map_err(failed)?;
        if matches!(ending, Ending::TimedOut(_)) {
            process.ask_where_it_is(&messages);
        }
        let mut notes = process.take_notes();
        transcript.logs.append(&mut notes.logs);
        Ok((ending, notes))
    }
}

/// The processes that it takes to give each test of a program a result.
struct Series<'a> {
    program: &'a Program<'a>,
    transcript: Transcript<'a>,
    sanitizers: Option<Sanitizers>,
    crash_in: &'a dyn Fn(&Notes) -> Option<Crash>,
    /// The tests of each process that has yet to start. The last goes first.
    batches: Vec<Vec<usize>>,
    /// What went wrong outside any test.
    problem: Option<String>,
    /// No summary of Unity's covers all the results.
    is_pieced: bool,
}

impl Series<'_> {
    fn run_all(&mut self) -> Result<()> {
        while let Some(batch) = self.batches.pop() {
            self.run_batch(&batch)?;
        }
        if self.is_pieced {
            self.transcript.add_summary();
        }
        Ok(())
    }

    fn run_batch(&mut self, batch: &[usize]) -> Result<()> {
        let transcript = &mut self.transcript;
        transcript.drop_summary();
        let (ending, notes) = self.program.run_once(batch, transcript, self.sanitizers.as_ref())?;
        let ended = std::mem::take(&mut transcript.ended);
        let mut missing = batch.to_vec();
        missing.retain(|index| !transcript.results.contains_key(index));
        if self.sanitizers.as_mut().is_some_and(|own| own.collect(&missing, transcript)) {
            self.run_later(&missing);
        } else if missing.is_empty() {
            let stack = || (self.crash_in)(&notes).map(|crash| format!("\n{crash}")).unwrap_or_default();
            let problem = ending.disagreement(batch, transcript).map(|problem| problem + stack().trim_end());
            self.problem = self.problem.take().or(problem);
            return Ok(());
        } else {
            self.blame(batch, missing, &ending, &notes);
        }
        self.is_pieced = true;
        self.recount(ended, &notes)
    }

    /// Fails the test in which a process has ended. The others of `missing` run in the next.
    fn blame(&mut self, batch: &[usize], mut missing: Vec<usize>, ending: &Ending, notes: &Notes) {
        let (transcript, how) = (&mut self.transcript, ending.describe());
        if self.program.is_shuffled && self.program.can_select && batch.len() > 1 && !transcript.is_told {
            // Any of them may have been running, and each may well pass alone.
            self.problem = Some(format!("the shuffled tests {how}, so the rest were run one by one"));
            return self.batches.extend(missing.iter().rev().map(|&index| vec![index]));
        }
        missing.sort_by_key(|&index| Some(index) != transcript.running);
        let last_seen = batch.iter().copied().rfind(|index| transcript.results.contains_key(index));
        let passed_over =
            |index: &usize| !transcript.is_told && (transcript.summary.is_some() || Some(*index) < last_seen);
        let (silent, unfinished) = missing.split_at(missing.partition_point(passed_over));
        for &index in silent {
            transcript.abort(index, "Test printed no result. Does it redirect Unity's output?");
        }
        let [guilty, rest @ ..] = unfinished else { return };
        transcript.abort(*guilty, &format!("Test {how}."));
        let crash = (self.crash_in)(notes).or_else(crash::on_other_systems);
        transcript.results.entry(*guilty).and_modify(|result| result.crash = crash);
        self.run_later(rest);
    }

    fn run_later(&mut self, tests: &[usize]) {
        if !self.program.can_select {
            for &index in tests {
                self.transcript.abort(index, "Test did not run, as an earlier one ended the program.");
            }
        } else if !tests.is_empty() {
            self.batches.push(tests.to_vec());
        }
    }

    /// Runs the tests whose coverage was lost with their process once more. They keep their first results.
    fn recount(&self, mut ended: Vec<usize>, notes: &Notes) -> Result<()> {
        let Program { tests, saves_coverage, can_select, .. } = *self.program;
        let mut unsaved = ended.split_off(ended.len() - ended.len() % tests_per_save(tests.len()));
        // `exit` saves the counts itself.
        if saves_coverage && can_select && !unsaved.is_empty() && !notes.has_called_exit() {
            unsaved.sort_unstable();
            self.program.run_once(&unsaved, &mut Transcript::new(Path::new(""), tests, &unsaved), None)?;
        }
        Ok(())
    }
}
