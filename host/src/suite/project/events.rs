//! What a project wants done when a run begins and ends: its outermost hooks, and its report files.

use std::path::Path;

use super::{Project, Step};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::suite::{Counts, Report, Request};

impl Project {
    pub fn begin_run(&self, request: &Request) -> Result<()> {
        // Should this run stop early, CI must not find the results of the last one.
        for path in self
            .reports
            .iter()
            .map(|report| &report.path)
            .filter(|path| !request.keeps_reports && path.is_file())
        {
            std::fs::remove_file(path).map_err(|cause| Diagnostic::io("replace", path, &cause))?;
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
            for wanted in &self.reports {
                let mut files = Files::default();
                files.add(wanted.path.clone(), report.written_as(wanted.format)?)?;
                files.write()?;
            }
        }
        self.end_hooks(report.is_some_and(|report| report.counts().broken == 0))
    }

    pub fn end_hooks(&self, is_built: bool) -> Result<()> {
        self.hooks.after(Step::TestBuild, Path::new(""))?;
        self.hooks.after(if is_built { Step::Build } else { Step::Error }, Path::new(""))
    }
}
