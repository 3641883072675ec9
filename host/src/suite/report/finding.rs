//! What a sanitizer has found.

use std::fmt::{self, Display};
use std::path::Path;

use super::Frame;

use crate::base::paths::shown_below;

/// One report of a sanitizer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// Such as `AddressSanitizer: heap-use-after-free`.
    pub headline: String,
    /// Where it happened, and then where the memory came from, and the like.
    pub stacks: Vec<Stack>,
    /// Only its last line could be had.
    pub is_summary: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    /// In the sanitizer's words.
    pub title: String,
    /// Those in the user's own code, innermost first.
    pub frames: Vec<Frame>,
}

impl Finding {
    pub fn is_leak(&self) -> bool {
        self.headline.starts_with("LeakSanitizer")
    }

    /// With `root` before the path of each frame.
    pub fn seen_from(&self, root: &Path) -> Self {
        let mut finding = self.clone();
        for frame in finding.stacks.iter_mut().flat_map(|stack| &mut stack.frames) {
            frame.file = shown_below(root, &frame.file);
        }
        finding
    }
}

/// Its stacks, in whole lines.
impl Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Stack { title, frames } in &self.stacks {
            title.lines().try_for_each(|line| writeln!(out, "{line}"))?;
            frames.iter().try_for_each(|frame| writeln!(out, "{frame}"))?;
        }
        Ok(())
    }
}
