//! What the test files of one run share, and the stages that each goes through.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

use super::disk::files_below;
use super::execute::Program;
use super::frameworks::Frameworks;
use super::layout::{Layout, Places};
use super::mocks::Mocks;
use super::objects::Objects;
use super::plan::Plan;
use super::project::Project;
use super::sync::lock;
use super::toolchain::{Toolchain, stamp};
use super::trace::{Digest, Snapshot, View, digest_of};
use super::{FileReport, Request, Work};
use crate::diagnostic::{Diagnostic, Result};
use crate::generate::Generator;

/// What the main thread has, for which the parser's limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

pub struct Build<'a> {
    pub project: &'a Project,
    request: &'a Request,
    pub toolchain: Toolchain<'a>,
    pub layout: Layout,
    pub frameworks: Frameworks,
    pub working_folder: Option<PathBuf>,
    /// A plan may use a mock that was made at any time since.
    pub started: SystemTime,
    /// Of all that every plan depends on.
    pub settings: Digest,
    pub snapshot: Snapshot,
    pub objects: Objects,
    pub mocks: Mocks,
    pub work: Counters,
    /// A run with no new mock loads no plugin.
    generator: OnceLock<Result<Generator>>,
    pool: rayon::ThreadPool,
}

#[derive(Default)]
pub struct Counters {
    pub generated: AtomicUsize,
    pub compiled: AtomicUsize,
    pub linked: AtomicUsize,
}

impl<'a> Build<'a> {
    pub fn start(project: &'a Project, request: &'a Request, files: &[PathBuf]) -> Result<Self> {
        let toolchain = Toolchain::find(project)?;
        let layout = Layout::claim(project, files)?;
        let frameworks = Frameworks::provide(project, request, &layout.frameworks)?;
        let options = &project.options;
        // A new file in one of these folders overrides a builtin.
        let overrides: Vec<_> =
            options.plugin_paths.iter().chain(&options.templates).map(|folder| files_below(folder)).collect();
        let ourselves =
            (env!("CARGO_PKG_VERSION"), std::env::current_exe().ok().and_then(|path| stamp(&path)));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(project.compile_threads)
            .stack_size(STACK_BYTES)
            .build();
        Ok(Self {
            settings: digest_of(&(
                ourselves,
                &toolchain.identity,
                project.digest(),
                overrides,
                frameworks.folders(),
            )),
            working_folder: std::env::current_dir().ok(),
            started: SystemTime::now(),
            pool: pool.map_err(|cause| Diagnostic::error(format!("cannot start threads: {cause}")))?,
            snapshot: Snapshot::default(),
            objects: Objects::default(),
            mocks: Mocks::default(),
            work: Counters::default(),
            generator: OnceLock::new(),
            project,
            request,
            toolchain,
            layout,
            frameworks,
        })
    }

    pub fn generator(&self) -> Result<&Generator> {
        self.generator
            .get_or_init(|| Generator::new(self.project.options.clone()))
            .as_ref()
            .map_err(Clone::clone)
    }

    pub fn view<'v>(&'v self, places: &'v Places, folders: &'v [PathBuf]) -> View<'v> {
        View::new(&self.snapshot, &self.project.build_root, &places.mocks, folders)
    }

    /// Builds one test file, then runs it while holding `turn`.
    pub fn test_file(&self, test: &Path, turn: &Mutex<()>) -> FileReport {
        let places = self.layout.places(test);
        let mut report = FileReport { path: test.into(), ..FileReport::default() };
        match self.pool.install(|| self.build(&places, &mut report)) {
            Ok(Some((plan, selected))) => {
                let words = self.project.tools.fixture_command(&places.executable);
                let start = || self.toolchain.command(&words);
                let _turn = lock(turn);
                Program { start: &start, plan: &plan, timeout: self.request.timeout }
                    .run(&selected, &mut report);
            }
            Ok(None) => {}
            Err(error) => report.diagnostics.push(error),
        }
        report
    }

    /// The plan and the indices of the tests to run, or `None` if there is nothing to run.
    fn build(&self, places: &Places, report: &mut FileReport) -> Result<Option<(Plan, Vec<usize>)>> {
        let flags = self.toolchain.flags_for(&places.test)?;
        let Some(plan) = self.plan(places, &flags, &mut report.diagnostics)? else { return Ok(None) };
        let selected: Vec<_> = (0..plan.tests.len())
            .filter(|&index| self.request.filter.selects(&plan.tests[index].name))
            .collect();
        if selected.is_empty() {
            report.diagnostics.clear();
            return Ok(None);
        }
        self.make_executable(places, &plan, &flags, report)?;
        Ok((report.counts().broken == 0).then_some((plan, selected)))
    }

    pub fn finish(self) -> Work {
        let Counters { generated, compiled, linked } = &self.work;
        let [generated, compiled, linked] =
            [generated, compiled, linked].map(|count| count.load(Ordering::Relaxed));
        if compiled + linked > 0 {
            self.sweep_objects();
        }
        Work { generated, compiled, linked }
    }
}
