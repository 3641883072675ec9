//! What a project wants done when a run begins and ends: its outermost hooks, and its report files.

use std::path::Path;

use super::{Project, Step};
use crate::base::diagnostic::Result;
use crate::suite::disk::remove_if_there;
use crate::suite::{Counts, Report, Request};

impl Project {
    pub fn begin_run(&self, request: &Request) -> Result<()> {
        // Should this run stop early, CI must not find the results of the last one.
        if !request.keeps_reports {
            self.reports.iter().try_for_each(|report| remove_if_there(&report.path))?;
        }
        self.hooks.before(Step::Build, Path::new(""))?;
        self.hooks.before(Step::TestBuild, Path::new(""))
    }

    /// `None` is a run that an error has stopped.
    pub fn end_run(&self, report: Option<&Report>) -> Result<()> {
        // A run that only builds has no results.
        if let Some(report) =
            report.filter(|report| report.counts() != Counts::default() || !report.errors.is_empty())
        {
            self.reports.iter().try_for_each(|file| file.write(report))?;
        }
        self.end_hooks(report.is_some_and(|report| report.counts().broken == 0))
    }

    pub fn end_hooks(&self, is_built: bool) -> Result<()> {
        self.hooks.after(Step::TestBuild, Path::new(""))?;
        self.hooks.after(if is_built { Step::Build } else { Step::Error }, Path::new(""))
    }
}
