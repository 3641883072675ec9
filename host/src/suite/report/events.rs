//! What reporters are told while a run goes on.

use std::path::{Path, PathBuf};

use super::{FileReport, Report};
use crate::base::diagnostic::Result;
use crate::base::output::write_file;

/// They come one at a time, and in the same order in every run.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Started {
        files: &'a [PathBuf],
    },
    /// As early as the order of the files allows.
    FileEnded(&'a FileReport),
    Ended(&'a Report),
}

impl Event<'_> {
    /// Writes a file from the report, if this is the end of the run.
    pub(super) fn write_at_end(self, path: &Path, text_of: fn(&Report) -> Result<String>) -> Result<()> {
        let Self::Ended(report) = self else { return Ok(()) };
        write_file(path, text_of(report)?)
    }
}

/// Shows or stores results. An error fails the run, but stops no test and no other reporter.
pub trait Reporter: Sync {
    fn hear(&self, event: Event<'_>) -> Result<()>;
}

impl<F: Fn(Event<'_>) + Sync> Reporter for F {
    fn hear(&self, event: Event<'_>) -> Result<()> {
        self(event);
        Ok(())
    }
}
