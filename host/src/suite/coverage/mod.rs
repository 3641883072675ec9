//! Measures how much of the user's sources the tests run.
//!
//! The user's objects count in gcov's format. When all tests have run, their `counters` are merged by file and line, to
//! which `#line` leads for Partials and copies. Code that is in no executable is `untested`, and counts as not run.

mod counters;
mod formats;
mod gcov;
mod limits;
mod ownership;
mod text;
mod untested;

use std::path::{Path, PathBuf};

use super::build::{Compiled, Objects};
use super::disk::remove_if_there;
use super::plan::Plan;
use super::project::{CoverageOptions, Project, Untested};
use super::workspace::Workspace;
use super::{Coverage, FileReport, Report, Request};
use crate::base::diagnostic::{Diagnostic, Result};
use counters::{Counters, Entry};
use gcov::Gcov;
use ownership::Ownership;

/// Should a run stop early, CI must not find the figures of the last one.
pub fn remove_old_reports(project: &Project) -> Result<()> {
    let Some(options) = &project.coverage else { return Ok(()) };
    remove_if_there(&formats::lcov_path(project))?;
    options.reports.iter().try_for_each(|(_, path)| remove_if_there(path))
}

pub struct Meter<'a> {
    workspace: &'a Workspace<'a>,
    options: &'a CoverageOptions,
    counters: Counters,
}

impl<'a> Meter<'a> {
    /// `None` if coverage is not measured.
    pub fn new(workspace: &'a Workspace<'a>) -> Option<Self> {
        Some(Self { workspace, options: workspace.project.coverage.as_ref()?, counters: Counters::default() })
    }

    /// Takes an executable that is about to run.
    pub fn enrol(&self, test: &Path, plan: &Plan, compiled: &Compiled) -> Result<()> {
        self.counters.enrol(test, plan, compiled)
    }

    /// Adds the figures to a report, with an error for each limit that they miss.
    pub fn conclude(&self, objects: &Objects<'_>, request: &Request, report: &mut Report) {
        let Request { filter, shard, .. } = request;
        let is_selection = shard.is_some()
            || !(filter.keep.is_empty() && filter.drop.is_empty())
            || report.files.len() < self.workspace.project.tests.len();
        // A few tests must not meet a limit by leaving out the sources of the others.
        let is_judged_in_part = is_selection && !self.options.limits.is_empty();
        let untested = if is_judged_in_part { Untested::Count } else { self.options.untested };

        let mut remarks = Vec::new();
        match self.measure(objects, &report.files, untested, &mut remarks) {
            Ok(mut coverage) => {
                coverage.is_partial = is_selection || report.counts().broken > 0;
                remarks.extend(self.write(&mut coverage).err());
                remarks.extend(limits::shortfalls(&coverage, &self.options.limits, is_selection));
                report.coverage = Some(coverage);
            }
            Err(error) => remarks.push(error),
        }
        let (errors, notices): (Vec<_>, Vec<_>) = remarks.into_iter().partition(Diagnostic::is_error);
        report.errors.extend(errors);
        report.notices.extend(notices);
    }

    fn measure(
        &self,
        objects: &Objects<'_>,
        reports: &[FileReport],
        untested: Untested,
        remarks: &mut Vec<Diagnostic>,
    ) -> Result<Coverage> {
        let Workspace { project, toolchain, .. } = self.workspace;
        reports.iter().try_for_each(|report| self.counters.check(report))?;
        let gcov = Gcov::find(&toolchain.compiler, self.options, &project.environment)?;
        let tests: Vec<_> = reports.iter().map(|report| report.path.clone()).collect();
        let ownership = Ownership::new(self.workspace, self.options, &tests);
        let mut entries = self.counters.read(&gcov, &ownership)?;

        let mut unlinked = Vec::new();
        for source in ownership.sources() {
            unlinked.extend(ownership.name_of(source)?.filter(|name| !entries.contains_key(name)));
        }
        match untested {
            Untested::Count => entries.extend(unlinked.into_iter().map(|name| (name, Entry::default()))),
            Untested::List if !unlinked.is_empty() => {
                let message = format!("no test links these, and they are not counted: {}", list(&unlinked));
                remarks.push(Diagnostic::warning(message));
            }
            Untested::List | Untested::Ignore => {}
        }
        let files = untested::complete_all(entries, objects, &gcov, remarks)?;
        Ok(Coverage { files, lists_files: self.options.lists_files, ..Coverage::default() })
    }

    fn write(&self, coverage: &mut Coverage) -> Result<()> {
        let Workspace { project, layout, .. } = self.workspace;
        let path = formats::lcov_path(project);
        formats::write_lcov(coverage, &path)?;
        coverage.written.push(path);
        if !self.options.reports.is_empty() && !coverage.files.is_empty() {
            formats::run_gcovr(coverage, project, self.options, &layout.objects.with_file_name("gcov"))?;
            coverage.written.extend(self.options.reports.iter().map(|(_, path)| path.clone()));
        }
        Ok(())
    }
}

fn list(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ")
}
