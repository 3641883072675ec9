//! Where a test was when it crashed or ran out of time.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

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
        let frames = self.frames.iter().map(|frame| Frame { file: root.join(&frame.file), ..frame.clone() });
        Self { frames: frames.collect(), ..self.clone() }
    }
}

/// Whole lines. `FILE:LINE:` comes first in those of frames, which terminals and editors can follow.
impl Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = self.address.map(|address| format!("The address was {address:#X}."));
        let sentences: Vec<_> = address.iter().chain(&self.hint).map(String::as_str).collect();
        if !sentences.is_empty() {
            writeln!(out, "{}", sentences.join(" "))?;
        }
        for Frame { function, file, line, times } in &self.frames {
            let recursion = if *times > 1 { format!(" ({times} times)") } else { String::new() };
            writeln!(out, "{}:{line}: in {function}{recursion}", file.display())?;
        }
        Ok(())
    }
}
