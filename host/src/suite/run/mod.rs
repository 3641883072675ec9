//! Runs a test executable, and runs it again for the tests after one that crashed or hung.

mod calls;
mod crash;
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

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::plan::PlannedTest;
use super::{Crash, FileReport, Verdict};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::runner::selection_arguments;
use image::Image;
use notes::Notes;
pub use process::end_tests_on_signal;
use process::{Message, Process};
use sanitizers::Sanitizers;
pub use sanitizers::{keep_variables_on_stack, leak_notice, stop_in_debugger};
use transcript::Transcript;
pub use unity_text::result_line;

/// How often a silent program is checked for having ended, as a child of its own may keep the pipe open.
const POLL: Duration = Duration::from_millis(100);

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
    pub timeout: Option<Duration>,
}

enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
}

impl Ending {
    fn describe(&self) -> String {
        match self {
            Self::TimedOut(limit) => format!("timed out after {} s", limit.as_secs_f64()),
            #[cfg(windows)]
            Self::Exited(status) if let Some(words) = status.code().and_then(windows::describe) => words,
            Self::Exited(status) => match status.code() {
                // Windows reports a crash as a status with the high bit set.
                Some(code @ 0..) => format!("exited with status {code}"),
                _ => format!("crashed ({status})"),
            },
        }
    }
}

impl Program<'_> {
    /// Gives each of the `selected` tests a result. Those that the report already has come after them.
    pub fn run(&self, selected: &[usize], report: &mut FileReport) {
        let all = Vec::from_iter(0..self.tests.len());
        let expected = if self.can_select { selected } else { &all };
        let mut transcript = Transcript::new(&report.path, self.tests, expected);
        let mut sanitizers = None;
        let problem = self.run_to_the_end(expected, &mut transcript, &mut sanitizers);
        let problem = problem.unwrap_or_else(|error| Some(error.message));
        let mut errors = sanitizers.map(|own| own.blame(&report.path, &mut transcript)).unwrap_or_default();
        // A report outside any test explains why the program has ended badly.
        if let Some(problem) = problem.filter(|_| errors.is_empty()) {
            errors.push(Diagnostic::error(format!("{}: {problem}", report.path.display())));
        }
        report.diagnostics.extend(errors);
        self.add_calls(&report.path, &mut transcript);
        let listed = transcript.append(std::mem::take(&mut report.results));
        let indices = selected.iter().copied().chain(listed);
        report.results = indices.filter_map(|index| transcript.results.remove(&index)).collect();
        report.last_output = transcript.output;
        report.raw = transcript.raw;
    }

    /// Returns what went wrong outside any test.
    fn run_to_the_end(
        &self,
        expected: &[usize],
        transcript: &mut Transcript<'_>,
        sanitizers: &mut Option<Sanitizers>,
    ) -> Result<Option<String>> {
        *sanitizers =
            self.is_sanitized.then(|| Sanitizers::new(self.runs_directly, self.generated)).transpose()?;
        let (mut problem, mut is_pieced) = (None, false);
        let mut batches = vec![expected.to_vec()];
        while let Some(batch) = batches.pop() {
            transcript.drop_summary();
            let (ending, notes) = self.run_once(&batch, transcript, sanitizers.as_ref())?;
            let has_result = |index: &usize| transcript.results.contains_key(index);
            let mut missing: Vec<_> = batch.iter().copied().filter(|index| !has_result(index)).collect();
            if sanitizers.as_mut().is_some_and(|own| own.collect(&missing, transcript)) {
                is_pieced = true;
                batches.extend(Some(missing).filter(|rest| !rest.is_empty()));
                continue;
            }
            if missing.is_empty() {
                let stack = || self.crash(&notes).map(|crash| format!("\n{crash}")).unwrap_or_default();
                let with_stack = |problem: String| problem + stack().trim_end();
                problem = problem.or_else(|| disagreement(&ending, &batch, transcript).map(with_stack));
                continue;
            }
            is_pieced = true;
            let how = ending.describe();
            if self.is_shuffled && self.can_select && batch.len() > 1 && !transcript.is_told {
                // Any of them may have been running, and each may well pass alone.
                problem = Some(format!("the shuffled tests {how}, so the rest were run one by one"));
                batches.extend(missing.iter().rev().map(|&index| vec![index]));
                continue;
            }
            missing.sort_by_key(|&index| Some(index) != transcript.running);
            let last_seen = batch.iter().copied().rfind(|index| transcript.results.contains_key(index));
            let passed_over = |index: &usize| {
                !transcript.is_told && (transcript.summary.is_some() || Some(*index) < last_seen)
            };
            let (silent, unfinished) = missing.split_at(missing.partition_point(passed_over));
            for &index in silent {
                transcript.abort(index, "Test printed no result. Does it redirect Unity's output?");
            }
            let [guilty, rest @ ..] = unfinished else { continue };
            transcript.abort(*guilty, &format!("Test {how}."));
            let crash = self.crash(&notes).or_else(crash::on_other_systems);
            transcript.results.entry(*guilty).and_modify(|result| result.crash = crash);
            if !self.can_select {
                rest.iter().for_each(|&index| {
                    transcript.abort(index, "Test did not run, as an earlier one ended the program.")
                });
            } else if !rest.is_empty() {
                batches.push(rest.to_vec());
            }
        }
        if is_pieced {
            transcript.add_summary();
        }
        Ok(problem)
    }

    fn add_calls(&self, test: &Path, transcript: &mut Transcript<'_>) {
        let logs = std::mem::take(&mut transcript.logs);
        if !logs.is_empty() {
            let bytes = std::fs::read(self.executable).unwrap_or_default();
            logs.hand_to(&mut transcript.results, Image::parse(&bytes).as_ref(), test, self.folders);
        }
    }

    fn crash(&self, notes: &Notes) -> Option<Crash> {
        let bytes = notes.fault.as_ref().map(|_| std::fs::read(self.executable).unwrap_or_default())?;
        crash::describe(notes, Image::parse(&bytes).as_ref(), self.generated)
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
        let ending = self.follow(&process, &messages, transcript).map_err(failed)?;
        if matches!(ending, Ending::TimedOut(_)) {
            process.ask_where_it_is(&messages);
        }
        let mut notes = process.take_notes();
        transcript.logs.append(&mut notes.logs);
        Ok((ending, notes))
    }

    fn follow(
        &self,
        process: &Process,
        messages: &Receiver<Message>,
        transcript: &mut Transcript<'_>,
    ) -> io::Result<Ending> {
        transcript.since = Instant::now();
        let mut pause = Duration::from_micros(50);
        let mut has_exited = false;
        loop {
            let left =
                self.timeout.map_or(Duration::MAX, |limit| limit.saturating_sub(transcript.since.elapsed()));
            if let Some(limit) = self.timeout.filter(|_| left.is_zero()) {
                return Ok(Ending::TimedOut(limit));
            }
            let is_closed = match messages.recv_timeout(left.min(POLL)) {
                Ok(Message::Line(line)) => {
                    transcript.read(&line);
                    continue;
                }
                Ok(Message::Progress(progress)) => {
                    transcript.follow(progress);
                    continue;
                }
                Err(reason) => reason == RecvTimeoutError::Disconnected,
            };
            match process.status()? {
                Some(status) if is_closed || has_exited => return Ok(Ending::Exited(status)),
                // Its last lines may still be on their way.
                Some(_) => has_exited = true,
                None if is_closed => {
                    thread::sleep(pause);
                    pause = POLL.min(pause * 2);
                }
                None => {}
            }
        }
    }
}

/// Every test has a result, but the way in which the program ended tells of more: a leak, say, or a failed suite.
fn disagreement(ending: &Ending, batch: &[usize], transcript: &Transcript<'_>) -> Option<String> {
    let failures = batch.iter().filter(|index| transcript.results[index].verdict == Verdict::Failed).count();
    let is_explained = matches!(ending, Ending::Exited(status) if status.success() || (failures > 0 && status.code() >= Some(0)));
    match transcript.summary {
        _ if !is_explained => Some(format!("the program {} after its last test", ending.describe())),
        Some(counted) if counted > failures => {
            Some(format!("Unity counted {counted} failures, but printed {failures}"))
        }
        None if !transcript.is_told => Some("the output ends without Unity's summary".into()),
        _ => None,
    }
}
