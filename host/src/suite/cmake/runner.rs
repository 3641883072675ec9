//! Writes a test's runner, with the listing and the flags that its target needs.

use std::path::Path;

use super::{Fit, Listing, Parts, refuse_system_mocks};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::paths::folder_of;
use crate::c::depfile;
use crate::config::{Options, is_project};
use crate::runner::{CRASH_FUNCTIONS, Drive, Job, PROGRESS_FUNCTIONS, Runner, TestPlace};

/// The executable that CMake builds of a test file.
pub struct Target<'a> {
    /// The file that is to list its tests. Its flags go beside that.
    pub listing: &'a Path,
    pub is_hosted: bool,
    pub parts: Parts<'a>,
}

impl Target<'_> {
    /// The runner includes the test. Warnings go to `notices`, also if it then fails.
    pub fn write_runner(&self, mut job: Job<'_>, notices: &mut Vec<Diagnostic>) -> Result<()> {
        let is_strict = !job.config.documents.iter().any(is_project);
        job.options.conventions.runs_static_tests = is_strict;
        let (file, conventions) = (job.read_test(notices)?, &job.options.conventions);
        let drive = Drive {
            is_hosted: self.is_hosted,
            sends_progress: !file.mocks_any(&PROGRESS_FUNCTIONS, conventions),
            reports_crashes: !file.mocks_any(&CRASH_FUNCTIONS, conventions),
            shares_driver: false,
            traces: false,
            test: TestPlace::Included(job.test),
            has_default_fixtures: false,
        };
        job.write(&file, Some(drive), notices, |runner, files| {
            refuse_system_mocks(&file, &job.config.options)?;
            let fit = self.add_fit(&job.config.options, Some(runner), files)?;
            files.add(self.listing, Listing::of(runner, &fit, is_strict).json()?)?;
            Ok(fit.inputs)
        })
    }

    /// Another framework runs the test, but its calls have to reach the mocks all the same.
    pub fn write_without_runner(&self, options: &Options, depfile: Option<&Path>) -> Result<()> {
        let mut files = Files::default();
        let fit = self.add_fit(options, None, &mut files)?;
        files.add(self.listing, Listing::of_hazards(self.parts.test, &fit).json()?)?;
        if let Some(path) = depfile {
            let inputs = [&fit.inputs[..], &options.files_read].concat();
            depfile::add_to(&mut files, path, Some(self.listing), &inputs)?;
        }
        files.write()
    }

    fn add_fit(&self, options: &Options, runner: Option<&Runner<'_>>, files: &mut Files) -> Result<Fit> {
        let fit = Fit::find(&self.parts, &options.compiler().whole_include_path(), runner)?;
        fit.add_files(folder_of(self.listing), files)?;
        Ok(fit)
    }
}
