//! Writes the runner of one test file for another build system.

use std::path::{Path, PathBuf};

use super::{Drive, Runner, RunnerOptions, is_generated};
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::output::Files;
use crate::base::source::Source;
use crate::c::{CFile, depfile};
use crate::config::Config;
use crate::templates::Templates;
use crate::test_file::{Flaw, TestFile, Uncalled};

pub struct Job<'a> {
    pub config: &'a Config,
    pub options: RunnerOptions,
    pub test: &'a Path,
    pub output: &'a Path,
    /// The headers of mocks that may be linked, although the test file does not lead to them.
    pub possible_mocks: &'a [String],
    pub depfile: Option<&'a Path>,
}

impl Job<'_> {
    /// Warnings go to `notices`, also if it then fails.
    pub fn run(&self, notices: &mut Vec<Diagnostic>) -> Result<()> {
        let file = self.read_test(notices)?;
        // Of the others, only the linker can tell whether something calls them.
        let is_lost = |lost: &&Uncalled| matches!(lost.flaw, Flaw::Static | Flaw::InIncludedFile);
        let lost = file.uncalled.iter().filter(is_lost);
        notices.extend(lost.map(|lost| Diagnostic { severity: Severity::Warning, ..lost.error() }));
        self.write(&file, None, notices, |_, _| Ok(Vec::new()))
    }

    pub fn read_test(&self, notices: &mut Vec<Diagnostic>) -> Result<TestFile> {
        let (source, include_path) =
            (Source::read(self.test)?, self.config.options.compiler().include_path());
        let (written, conventions) = (CFile::new(&source), &self.options.conventions);
        let mut file = TestFile::scan_as_needed(&written, conventions, &self.config.options)?;
        file.report_included_tests(&written, conventions, &include_path)?;
        file.find_indirect_mocks(conventions, &include_path)?;
        file.possible_mocks.extend_from_slice(self.possible_mocks);
        notices.append(&mut file.notices);
        Ok(file)
    }

    /// `add_files` adds what is written with the runner, and returns the files that it has read for that.
    pub fn write(
        &self,
        file: &TestFile,
        drive: Option<Drive<'_>>,
        notices: &mut Vec<Diagnostic>,
        add_files: impl FnOnce(&Runner<'_>, &mut Files) -> Result<Vec<PathBuf>>,
    ) -> Result<()> {
        let (settings, options) = (&self.config.options, &self.options);
        let templates = &Templates::load(settings)?;
        notices.extend(templates.notices().iter().cloned());
        let runner = Runner { file, options, mocks: &file.mocks(&options.conventions), drive, templates };
        let mut files = runner.files(self.output)?;
        files.iter().try_for_each(|(path, _)| refuse_to_replace(path))?;
        let mut inputs = add_files(&runner, &mut files)?;
        if let Some(path) = self.depfile {
            inputs.extend([&[self.test.into()], &settings.files_read[..], &file.inputs].concat());
            inputs.extend(settings.compile_commands.clone());
            inputs.extend(templates.paths().map(PathBuf::from));
            depfile::add_to(&mut files, path, None, &inputs)?;
        }
        files.write()
    }
}

/// Fails if `path` holds anything but an earlier runner. A glob that matches two tests must not cost the second.
fn refuse_to_replace(path: &Path) -> Result<()> {
    let old = if path.is_file() { Source::read(path)?.bytes } else { Vec::new() };
    if old.trim_ascii().is_empty() || is_generated(&old) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{} is no generated runner, and would be overwritten", path.display()))
        .with_help("name another file for the runner, or delete this one"))
}
