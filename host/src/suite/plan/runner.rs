//! Writes a test's runner, and the part that it shares with all others.

use std::fs;
use std::path::PathBuf;

use super::prepare::Preparation;
use super::rewritten::Copies;
use crate::base::diagnostic::Result;
use crate::base::output::Files;
use crate::base::paths::resolved;
use crate::c::is_cpp;
use crate::runner::{CRASH_FUNCTIONS, Drive, PROGRESS_FUNCTIONS, Runner, TestPlace, needs_context};
use crate::suite::cache::own_version;
use crate::suite::project::Step;
use crate::test_file::{TestFile, header_if_mock};

pub struct WrittenRunner {
    /// It uses names that only the test file has.
    pub must_join: bool,
    pub can_select: bool,
    pub has_mocks: bool,
    /// The shared part, unless the runner has that in it.
    pub progress: Option<PathBuf>,
}

impl Preparation<'_> {
    pub fn write_runner(&mut self, file: &TestFile, copies: &Copies) -> Result<WrittenRunner> {
        let (project, places, mocks) = (self.workspace.project, self.places, self.mock_headers());
        let mocked = || self.mocks.values().flat_map(|mock| &mock.made.known.functions);
        let mocks_any = |names: &[&str]| mocked().any(|function| names.contains(&function.name.as_str()));
        let must_join = needs_context(file, &project.runner);
        let whole_path = resolved(&places.test);
        let sends_progress = project.tools.runs_directly() && !mocks_any(&PROGRESS_FUNCTIONS);
        let is_usual = project.options.templates.is_none() && !project.traces() && !is_cpp(&places.test);
        let drive = Drive {
            is_hosted: true,
            sends_progress,
            has_progress_apart: sends_progress && is_usual && project.can_join_sources(),
            reports_crashes: !mocks_any(&CRASH_FUNCTIONS),
            traces: project.traces(),
            test: match must_join {
                true if project.can_join_sources() => TestPlace::Before,
                true => TestPlace::Included(&whole_path),
                false => TestPlace::Apart,
            },
            has_default_fixtures: true,
        };
        let templates = self.planner.templates()?;
        let runner = Runner { file, options: &project.runner, mocks: &mocks, drive: Some(drive), templates };
        let write = || copies.redirect_all(&runner.files(&places.runner)?)?.write();
        project.hooks.around(Step::RunnerGenerate, &places.test, write)?;
        let progress = drive.has_progress_apart.then(|| self.write_progress(&runner, &drive)).transpose()?;
        self.inputs.extend(progress.clone());
        Ok(WrittenRunner {
            must_join,
            can_select: runner.can_select(),
            has_mocks: !mocks.is_empty(),
            progress,
        })
    }

    /// Those of the mocks that the runner sets up and verifies.
    fn mock_headers(&mut self) -> Vec<String> {
        let named = self.mocks.iter().map(|(name, mock)| mock.identifier.as_ref().unwrap_or(name));
        let mut mocks: Vec<_> = named.cloned().collect();
        // A mock that was made beforehand is linked like any source.
        for source in self.linked_sources().iter().chain(&self.included_sources) {
            if let Some(header) = header_if_mock(source, &self.workspace.project.runner.conventions) {
                mocks.push(header);
                self.inputs.push(source.clone());
            }
        }
        mocks
    }

    fn write_progress(&self, runner: &Runner<'_>, drive: &Drive<'_>) -> Result<PathBuf> {
        let calls = if runner.mocks.is_empty() { "" } else { "_calls" };
        let crashes = if drive.reports_crashes { "_crashes" } else { "" };
        let path = self.places.runner.with_file_name(format!("progress{calls}{crashes}.c"));
        self.planner.progress_sources.get(path.clone(), || {
            // Its templates take longer to parse than all else that an edited test needs.
            let version = own_version();
            if fs::read_to_string(&path).is_ok_and(|text| text.contains(&version)) {
                return Ok(());
            }
            let mut files = Files::default();
            files.add(&path, runner.progress_source(&version)?)?;
            files.write()
        })?;
        Ok(path)
    }
}
