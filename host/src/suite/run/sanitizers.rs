//! Makes each report of a sanitizer fail the test in which it arose.
//!
//! Whatever the environment says, a sanitizer stops at its first report, and writes it to a folder of ours, where no
//! redirection in a test can lose it. The output is read too: beside AddressSanitizer, gcc's UBSan logs only a summary.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::crash::UsersCode;
use super::sanitizer_text::read_reports;
use super::transcript::Transcript;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::suite::Finding;
use crate::suite::disk::children;

/// Each runtime reads several of them, and the last wins, so all get the same.
const VARIABLES: [&str; 5] =
    ["ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "MSAN_OPTIONS"];

/// These go before the user's own. Without the first, clang's reports have lines only if llvm-symbolizer is there.
const DEFAULTS: &str = "allow_addr2line=1:detect_stack_use_after_return=1:print_suppressions=0";

/// These follow the user's own.
const FORCED: &str = "halt_on_error=1:exitcode=1:leak_check_at_exit=1:print_stacktrace=1:print_summary=1:\
                      report_error_type=1:color=never:stack_trace_format=DEFAULT:strip_path_prefix=''";

/// The sanitizers of one executable.
pub struct Sanitizers {
    /// `None` under a simulator, which may not see our files.
    log: Option<TempDir>,
    code: UsersCode,
    /// With the test that was running when its process ended.
    logged: Vec<(Finding, Option<usize>)>,
}

/// For an executable in whose flags no sanitizer shows, as a wrapper of the compiler may add one.
pub fn forbid_recovery(command: &mut Command) {
    set_options(command, "UBSAN_OPTIONS", "", "halt_on_error=1");
}

/// Has a report stop the program in the debugger, under which leaks cannot be looked for.
pub fn stop_in_debugger(command: &mut Command) {
    for variable in VARIABLES {
        set_options(command, variable, "", "halt_on_error=1:abort_on_error=1:detect_leaks=0");
    }
}

/// AddressSanitizer may move local variables to the heap, where their addresses could not be told from other numbers.
pub fn keep_variables_on_stack(command: &mut Command) {
    for variable in VARIABLES {
        set_options(command, variable, "", "detect_stack_use_after_return=0");
    }
}

/// A warning if the environment takes the check for leaks out of `--sanitize`.
pub fn leak_notice(command: &Command) -> Option<Diagnostic> {
    let is_off = |variable: &&&str| {
        let options = value_of(command, variable).to_string_lossy().into_owned();
        let last = options
            .split([':', ',', ' '])
            .filter_map(|option| option.strip_prefix("detect_leaks="))
            .next_back();
        matches!(last, Some("0" | "no" | "false"))
    };
    let variable = VARIABLES[..2].iter().find(is_off)?;
    Some(Diagnostic::warning(format!("leaks are not looked for, as {variable} has `detect_leaks=0`")))
}

/// The project's, or else ours.
fn value_of(command: &Command, variable: &str) -> OsString {
    let own =
        command.get_envs().find(|(name, _)| *name == variable).map(|(_, value)| value.map(OsString::from));
    own.unwrap_or_else(|| env::var_os(variable)).unwrap_or_default()
}

fn set_options(command: &mut Command, variable: &str, defaults: &str, forced: &str) {
    let options = [defaults.into(), value_of(command, variable), forced.into()];
    command.env(variable, options.join(":".as_ref()));
}

impl Sanitizers {
    pub fn new(runs_directly: bool, generated: &[PathBuf]) -> Result<Self> {
        let log = runs_directly.then(tempfile::tempdir).transpose();
        let log = log.map_err(|cause| Diagnostic::io("write to", &env::temp_dir(), &cause))?;
        Ok(Self { log, code: UsersCode::new(generated), logged: Vec::new() })
    }

    pub fn prepare(&self, command: &mut Command) {
        let log = self.log.as_ref().map_or("stderr".into(), |folder| folder.path().join("log"));
        let forced = format!("{FORCED}:log_path=\"{}\"", log.display());
        for variable in VARIABLES {
            set_options(command, variable, DEFAULTS, &forced);
        }
    }

    /// Takes what a process has logged. `unfinished` are its tests that have no result.
    ///
    /// True if the runner has only ended itself because a failed test has left a leak, for which no other is to blame.
    pub fn collect(&mut self, unfinished: &[usize], transcript: &mut Transcript<'_>) -> bool {
        let mut findings = Vec::new();
        for path in self.log.iter().flat_map(|folder| children(folder.path()).unwrap_or_default()) {
            let bytes = fs::read(&path).unwrap_or_default();
            let _ = fs::remove_file(&path);
            let (found, rest) = read_reports(&String::from_utf8_lossy(&bytes), &self.code);
            findings.extend(found);
            transcript.output += &rest;
            transcript.raw.extend(bytes);
        }
        let is_after_failure = transcript.has_just_failed
            && transcript.summary.is_none()
            && findings.iter().any(Finding::is_leak);
        findings.retain(|finding| !(is_after_failure && finding.is_leak()));
        let running = transcript.running.or(unfinished.first().copied());
        self.logged.extend(findings.into_iter().map(|finding| (finding, running)));
        is_after_failure
    }

    /// Fails the tests that have a finding, and returns an error for each that is no test's.
    pub fn blame(self, file: &Path, transcript: &mut Transcript<'_>) -> Vec<Diagnostic> {
        let outputs = transcript.results.iter_mut().map(|(index, result)| (&mut result.output, Some(*index)));
        let mut all = Vec::new();
        for (output, owner) in outputs.chain([(&mut transcript.output, None)]) {
            let (found, rest) = read_reports(output, &self.code);
            *output = rest;
            all.extend(found.into_iter().map(|finding| (finding, owner)));
        }
        let printed: Vec<_> = all.iter().map(|(finding, _)| place_of(finding)).collect();
        let is_new = |finding: &Finding| !(finding.is_summary && printed.contains(&place_of(finding)));
        for (finding, running) in self.logged.into_iter().filter(|(finding, _)| is_new(finding)) {
            // A child that an earlier test has forked has its own log.
            let outermost =
                finding.stacks.first().and_then(|stack| stack.frames.last()).filter(|_| !finding.is_leak());
            let mut results = transcript.results.iter();
            let named = outermost.and_then(|frame| results.find(|(_, result)| result.name == frame.function));
            all.push((finding, named.map(|(index, _)| *index).or(running)));
        }

        let mut errors = Vec::new();
        for (finding, owner) in all {
            match owner.filter(|index| transcript.results.contains_key(index)) {
                Some(index) => transcript.add_finding(index, finding),
                None => {
                    let message =
                        format!("{}: outside any test, {}\n{finding}", file.display(), finding.headline);
                    errors.push(Diagnostic::error(message.trim_end()));
                }
            }
        }
        errors
    }
}

/// The file and line of the fault, if that is in the user's code.
fn place_of(finding: &Finding) -> Option<(PathBuf, usize)> {
    let frame = finding.stacks.iter().find_map(|stack| stack.frames.first())?;
    Some((frame.file.clone(), frame.line))
}
