//! What the user sees: diagnostics on stderr, progress on stdout.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use cmock_host::diagnostic::{Diagnostic, Result, Severity};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints what a `:verbosity` allows.
#[derive(Clone, Copy)]
pub struct Console {
    verbosity: u8,
}

impl Console {
    pub fn new(verbosity: u8) -> Self {
        Self { verbosity }
    }

    /// Shows an error always, a warning from verbosity 1, and a note from 2.
    pub fn report(self, diagnostic: &Diagnostic) {
        self.show(diagnostic.severity, &diagnostic.styled());
    }

    /// The same on one line, as compilers write it and editors read it.
    pub fn report_briefly(self, diagnostic: &Diagnostic) {
        self.show(diagnostic.severity, &diagnostic.one_line());
    }

    fn show(self, severity: Severity, text: &str) {
        let needed = match severity {
            Severity::Error => 0,
            Severity::Warning => 1,
            Severity::Note => 2,
        };
        if self.verbosity >= needed {
            // With stderr closed, there is nobody left to tell.
            let _ = writeln!(anstream::stderr(), "{text}");
        }
    }

    pub fn report_all<'a>(self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }

    /// Passes on another program's warnings, from verbosity 1.
    pub fn pass_on(self, warnings: &str) {
        if self.verbosity >= 1 {
            let _ = anstream::stderr().write_all(warnings.as_bytes());
        }
    }

    /// Prints a line of progress, from verbosity 2.
    pub fn say(self, line: &str) {
        if self.verbosity >= 2 {
            print(&format!("{line}\n"));
        }
    }

    /// A bar for several steps, which shows only on a terminal and leaves no trace.
    pub fn progress_bar(self, steps: usize) -> ProgressBar {
        if self.verbosity < 2 || steps < 2 || !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} {wide_msg}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear)
    }
}

/// Prints a report, coloured only on a terminal. A reader that has gone, as `head` does, must not stop the work.
pub fn print(text: &str) {
    let _ = anstream::stdout().write_all(text.as_bytes());
}

/// Prints what a command was asked to produce, byte for byte. Here a failed write is an error.
pub fn emit(product: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(product).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// The exit status.
pub fn status(is_success: bool) -> ExitCode {
    if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
