//! Writes a test's runner, and the part that it shares with all others.

use std::fs;
use std::path::PathBuf;

use super::mocks::Mocks;
use super::rewritten::Copies;
use super::subject::Subject;
use crate::base::diagnostic::Result;
use crate::base::output::write_file;
use crate::base::paths::resolved;
use crate::c::is_cpp;
use crate::runner::{CRASH_FUNCTIONS, Drive, Driver, PROGRESS_FUNCTIONS, Runner, TestPlace, needs_context};
use crate::suite::cache::{digest_of, own_version};
use crate::suite::project::Step;
use crate::test_file::{TestFile, header_if_mock};

pub struct WrittenRunner {
    /// It uses names that only the test file has.
    pub must_join: bool,
    pub can_select: bool,
    pub has_mocks: bool,
    /// The shared part, unless the runner has that in it.
    pub driver: Option<PathBuf>,
}

/// `sources` are all of the user's that the executable links or includes.
pub fn write(
    subject: &Subject<'_>,
    file: &TestFile,
    made: &Mocks<'_>,
    sources: &[PathBuf],
    copies: &Copies,
) -> Result<WrittenRunner> {
    let (project, places, mocks) = (subject.project, subject.places, mock_headers(subject, made, sources));
    let mocked = || made.all().flat_map(|mock| &mock.made.known.functions);
    let mocks_any = |names: &[&str]| mocked().any(|function| names.contains(&function.name.as_str()));
    let must_join = needs_context(file, &project.runner);
    let whole_path = resolved(&places.test);
    let sends_progress = project.tools.runs_directly() && !mocks_any(&PROGRESS_FUNCTIONS);
    let drive = Drive {
        is_hosted: true,
        sends_progress,
        shares_driver: false,
        reports_crashes: !mocks_any(&CRASH_FUNCTIONS),
        traces: project.traces(),
        test: match must_join {
            true if project.can_join_sources() => TestPlace::Before,
            true => TestPlace::Included(&whole_path),
            false => TestPlace::Apart,
        },
        has_default_fixtures: true,
    };
    let templates = subject.planner.templates()?;
    let mut runner = Runner { file, options: &project.runner, mocks: &mocks, drive: Some(drive), templates };
    let is_usual = project.options.templates.is_none() && project.can_join_sources() && !is_cpp(&places.test);
    let shares_driver = is_usual && project.tools.runs_directly() && runner.can_share_driver();
    runner.drive = Some(Drive { shares_driver, ..drive });
    let write = || copies.redirect_all(&runner.files(&places.runner)?)?.write();
    project.hooks.around(Step::RunnerGenerate, &places.test, write)?;
    let driver = shares_driver.then(|| write_driver(subject, runner.driver()?)).transpose()?;
    subject.notes.read(&driver);
    Ok(WrittenRunner { must_join, can_select: runner.can_select(), has_mocks: !mocks.is_empty(), driver })
}

/// Those of the mocks that the runner sets up and verifies.
fn mock_headers(subject: &Subject<'_>, made: &Mocks<'_>, sources: &[PathBuf]) -> Vec<String> {
    let named = made.by_name.iter().map(|(name, mock)| mock.identifier.as_ref().unwrap_or(name));
    let mut mocks: Vec<_> = named.cloned().collect();
    // A mock that was made beforehand is linked like any source.
    for source in sources {
        if let Some(header) = header_if_mock(source, &subject.project.runner.conventions) {
            mocks.push(header);
            subject.notes.read([source]);
        }
    }
    mocks
}

fn write_driver(subject: &Subject<'_>, driver: Driver<'_>) -> Result<PathBuf> {
    let path = subject.places.runner.with_file_name(format!("driver_{}.c", &digest_of(&driver.key())[..16]));
    subject.planner.drivers.get(path.clone(), || {
        // Its templates take longer to parse than all else that an edited test needs.
        let version = own_version();
        if fs::read_to_string(&path).is_ok_and(|text| text.contains(&version)) {
            return Ok(());
        }
        write_file(&path, driver.source(&version)?)
    })?;
    Ok(path)
}
