//! Where a test was when it crashed or ran out of time.

use std::path::PathBuf;

/// A crash, or a hang that was stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    /// Such as `SIGSEGV`. A hang has none.
    pub signal: Option<String>,
    /// The address that could not be used.
    pub address: Option<u64>,
    /// Those in the user's own code, innermost first.
    pub frames: Vec<Frame>,
    /// What the likely cause is, and what to do about it.
    pub hint: Option<String>,
}

/// A function that was running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub function: String,
    /// From the working folder if it is below that.
    pub file: PathBuf,
    pub line: usize,
    /// More than 1 where a function called itself.
    pub times: usize,
}
