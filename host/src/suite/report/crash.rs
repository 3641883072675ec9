//! Where a test was when it crashed or ran out of time.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::base::paths::shown_below;

/// A crash, a hang that was stopped, or a call of `exit`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    /// Such as `SIGSEGV`. Only a crash has one.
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
    /// Empty if it is not known.
    pub function: String,
    /// From the working folder if it is below that.
    pub file: PathBuf,
    pub line: usize,
    /// More than 1 in a recursion.
    pub times: usize,
}

impl Crash {
    /// With `root` before the path of each frame.
    pub fn seen_from(&self, root: &Path) -> Self {
        let frames =
            self.frames.iter().map(|frame| Frame { file: shown_below(root, &frame.file), ..frame.clone() });
        Self { frames: frames.collect(), ..self.clone() }
    }

    /// The address and the hint. It may be empty.
    pub fn explanation(&self) -> String {
        let address = self.address.map(|address| format!("The address was {address:#X}."));
        Vec::from_iter(address.iter().chain(&self.hint).map(String::as_str)).join(" ")
    }
}

/// Whole lines.
impl Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explanation().lines().try_for_each(|line| writeln!(out, "{line}"))?;
        self.frames.iter().try_for_each(|frame| writeln!(out, "{frame}"))
    }
}

/// `FILE:LINE:` comes first, which terminals and editors can follow.
impl Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { function, file, line, times } = self;
        let recursion = if *times > 1 { format!(" ({times} times)") } else { String::new() };
        let within = if function.is_empty() { "here" } else { "in " };
        write!(out, "{}:{line}: {within}{function}{recursion}", file.display())
    }
}
