//! Runs a program, and judges what it did.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cmock_host::c::code_page::decoded;
use wait_timeout::ChildExt;

/// Only there to end a hang, so long enough for a crowded machine.
pub const PATIENCE: Duration = Duration::from_secs(180);

/// The exit status of a Rust panic.
const PANIC: i32 = 101;

/// How a program ended, and what it printed.
pub struct Outcome {
    pub command: String,
    /// `None` if a signal ended it, or it hung.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a command to its end, with no input.
pub fn run(command: &mut Command) -> Outcome {
    // Files, unlike pipes, cannot fill up while we wait.
    let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    command.stdin(Stdio::null()).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|cause| panic!("cannot start {command:?}: {cause}"));
    let status = child.wait_timeout(PATIENCE).unwrap();
    if status.is_none() {
        child.kill().unwrap();
        child.wait().unwrap();
    }
    Outcome {
        command: format!("{command:?}"),
        // Windows reports a crash as a status with the high bit set.
        status: status.and_then(|status| status.code()).filter(|code| *code >= 0),
        stdout: text_of(stdout),
        stderr: text_of(stderr),
    }
}

/// Waits for something that another process brings about.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    file.rewind().unwrap();
    file.read_to_end(&mut bytes).unwrap();
    let text = decoded(&bytes);
    // There C writes each line's end so.
    if cfg!(windows) { text.replace("\r\n", "\n") } else { text.into() }
}

impl Outcome {
    /// Both streams, `stdout` first.
    pub fn text(&self) -> String {
        [self.stdout.as_str(), &self.stderr].concat()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits_with(0)
    }

    #[track_caller]
    pub fn exits_with(self, status: i32) -> Self {
        assert!(self.status == Some(status), "the exit status should be {status}\n{self}");
        self
    }

    /// Requires an orderly failure: no signal, hang or panic.
    #[track_caller]
    pub fn fails(self) -> Self {
        assert!(!matches!(self.status, None | Some(0 | PANIC)), "it should fail cleanly\n{self}");
        self
    }

    /// Requires some text in either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.text().contains(text), "the output should hold `{text}`\n{self}");
        self
    }

    #[track_caller]
    pub fn says_all(self, texts: &[&str]) -> Self {
        texts.iter().fold(self, |outcome, text| outcome.says(text))
    }

    #[track_caller]
    pub fn does_not_say(self, text: &str) -> Self {
        assert!(!self.text().contains(text), "the output should not hold `{text}`\n{self}");
        self
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Some(status) => writeln!(out, "{} exited with {status}:", self.command)?,
            None => writeln!(out, "{} crashed or hung:", self.command)?,
        }
        out.write_str(&self.text())
    }
}
