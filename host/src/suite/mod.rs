//! From test files to results: finds them, generates what they need, then compiles, links and runs.
//!
//! A `project` says where things are. Each test file goes through the `pipeline`: `plan` generates its files and lists
//! its sources, `build` compiles and links them, and `run` gives its `report`. `cache` tells which steps can be spared.
//!
//! ```no_run
//! use cmock_host::config::Config;
//! use cmock_host::suite::{Request, Suite};
//!
//! let request = Request { paths: vec!["test/test_pump.c".into()], ..Request::new(Config::default()) };
//! let report = Suite::find(request)?.run(&[])?;
//! assert!(report.is_success());
//! # Ok::<(), cmock_host::diagnostic::Diagnostic>(())
//! ```

mod build;
mod cache;
pub mod cmake;
mod coverage;
mod disk;
mod editors;
pub mod inspection;
mod listing;
mod pipeline;
mod plan;
mod project;
mod report;
mod rerun;
mod run;
pub mod scaffold;
mod selection;
mod uncalled;
mod watch;
mod workspace;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

pub use listing::{Debuggee, ListedTest, TestList};
pub use project::{PROJECT_FILE, read_config};
pub use report::{Argument, Call, Calls, Crash, Frame, Outcome, Stage, Suggestion};
pub use report::{Counts, Event, FileReport, JunitFile, Report, Reporter, TestResult, Verdict, Work};
pub use report::{Coverage, FileCoverage, LineCoverage, Measure, Percent, Share};
pub use report::{Finding, HtmlFile, Stack};
pub use rerun::Rerun;
pub use run::end_tests_on_signal;
pub use selection::{Filter, Shard};
pub use watch::{Cause, History, Watch};

use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::memo::lock;
use crate::config::Config;
use crate::mock::plugin::roles::plugin_for_traces;
use pipeline::Pipeline;
use project::{Project, Step};
use workspace::Workspace;

/// How long one test may take, unless [`Request::timeout`] says otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// What to test, and how. Relative paths, a project's too, start from the working folder.
#[derive(Clone, Debug)]
pub struct Request {
    /// If one of its files is a Ceedling project, read with [`read_config`], that says where everything is.
    pub config: Config,
    /// Test files, folders that hold some, or names of test files. None means all.
    pub paths: Vec<PathBuf>,
    pub filter: Filter,
    pub shard: Option<Shard>,
    /// For each test.
    pub timeout: Option<Duration>,
    /// In place of the project's numbers of threads.
    pub jobs: Option<NonZeroUsize>,
    /// In place of the project's, or of `build/cmock-host`.
    pub build_root: Option<PathBuf>,
    /// No test is run.
    pub only_builds: bool,
    /// Those of the last run stay, as this one is to write none.
    pub keeps_reports: bool,
    pub rerun: Rerun,
    /// Each result has all of its test's calls.
    pub traces: bool,
    /// Unexpected calls are let through, and each result has the expectations for them.
    pub suggests: bool,
    /// Failed tests leave the run a success.
    pub is_graceful: bool,
    pub coverage: bool,
    /// The least coverage of lines. It implies `coverage`.
    pub fail_under: Option<Percent>,
    /// As `-fsanitize=` names them.
    pub sanitizers: Vec<String>,
    /// From a [`Watch`], for a run that is one of a series.
    pub history: Option<Arc<History>>,
    /// Real Unity, in place of the stand-in.
    pub unity_dir: Option<PathBuf>,
    /// Real CException, in place of the stand-in.
    pub cexception_dir: Option<PathBuf>,
}

impl Request {
    /// All tests, with the libraries that `UNITY_DIR` and `CEXCEPTION_DIR` name.
    pub fn new(config: Config) -> Self {
        let folder = |variable| std::path::absolute(std::env::var_os(variable)?).ok();
        Self {
            config,
            paths: Vec::new(),
            filter: Filter::default(),
            shard: None,
            timeout: Some(DEFAULT_TIMEOUT),
            jobs: None,
            build_root: None,
            only_builds: false,
            keeps_reports: false,
            rerun: Rerun::default(),
            traces: false,
            suggests: false,
            is_graceful: false,
            coverage: false,
            fail_under: None,
            sanitizers: Vec::new(),
            history: None,
            unity_dir: folder("UNITY_DIR"),
            cexception_dir: folder("CEXCEPTION_DIR"),
        }
    }

    fn finds_leaks(&self) -> bool {
        self.sanitizers.iter().any(|name| name == "address" || name == "leak")
    }

    fn measures_coverage(&self) -> bool {
        self.coverage || self.fail_under.is_some()
    }
}

/// The test files that a request stands for.
pub struct Suite {
    request: Request,
    project: Project,
    files: Vec<PathBuf>,
    /// The first files, which a change has affected. They have the machine to themselves.
    urgent_count: usize,
}

impl Suite {
    /// Finding no test file is an error, so that a wrong folder never reads as a pass.
    ///
    /// This begins the run: a project's first hooks are called, as they may write tests and sources.
    pub fn find(request: Request) -> Result<Self> {
        let (mut project, mut hooks_ended) = (Project::open(&request)?, SystemTime::now());
        let mut files = project.begin_run(&request).and_then(|()| {
            hooks_ended = SystemTime::now();
            project.load(&request)
        });
        if let Some(history) = &request.history {
            history.inputs().add_project(&project, hooks_ended);
        }
        if !request.keeps_reports {
            files = files.and_then(|()| coverage::remove_old_reports(&project));
        }
        let files = files.and_then(|()| selection::files(&project, &request));
        let mut files = files.inspect_err(|_| drop(project.end_run(None)))?;
        let urgent_count =
            request.history.as_ref().map_or(0, |history| history.begin_run(&project, &mut files));
        Ok(Self { request, project, files, urgent_count })
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Warnings about the project.
    pub fn notices(&self) -> &[Diagnostic] {
        &self.project.notices
    }

    /// Whether every call is to be shown, as the request or the project's plugins say.
    pub fn shows_calls(&self) -> bool {
        self.project.tracing_plugins().any(|plugin| plugin.name == plugin_for_traces().name)
    }

    /// The project's plugins that only Ceedling can run.
    pub fn skipped_plugins(&self) -> &[String] {
        &self.project.skipped_plugins
    }

    /// Builds and runs in parallel. Each reporter hears every [`Event`].
    ///
    /// A file that fails, or cannot be built, stops no other. An error is something that concerns them all.
    pub fn run(&self, reporters: &[&dyn Reporter]) -> Result<Report> {
        let report = self.run_files(reporters).inspect_err(|_| drop(self.project.end_run(None)))?;
        self.project.end_run(Some(&report)).map(|()| report)
    }

    fn run_files(&self, reporters: &[&dyn Reporter]) -> Result<Report> {
        self.files.iter().try_for_each(|test| self.project.hooks.before(Step::Test, test))?;
        let workspace = Workspace::claim(&self.project, &self.request, &self.files)?;
        let pipeline = Pipeline::new(&workspace, &self.request)?;
        let failures = Mutex::new(Vec::new());
        let tell = |event: Event<'_>| {
            lock(&failures).extend(reporters.iter().filter_map(|reporter| reporter.hear(event).err()));
        };
        tell(Event::Started { files: &self.files });
        let reports = Mutex::new(InOrder::default());
        // Workers that share a turn run their executables one after another.
        let turns: Vec<_> = (0..self.project.test_threads).map(|_| Mutex::new(())).collect();
        // Each is held from when a worker takes its file until that file is done.
        let unfinished: Vec<_> = self.files.iter().map(|_| Mutex::new(())).collect();
        let queue = Mutex::new(unfinished.iter().enumerate());
        let take = || lock(&queue).next().map(|(index, mark)| (index, lock(mark)));
        let wait_for_first = |count: usize| unfinished[..count].iter().for_each(|mark| drop(lock(mark)));
        let work = |turn| {
            while let Some((index, _unfinished)) = take() {
                if index >= self.urgent_count {
                    wait_for_first(self.urgent_count);
                }
                let wait_for_turn = || {
                    // One test may read what an earlier one has written.
                    if turns.len() == 1 {
                        wait_for_first(index);
                    }
                    lock(turn)
                };
                let report = pipeline.test_file(&self.files[index], wait_for_turn);
                lock(&reports).add(index, report, &|file| tell(Event::FileEnded(file)));
            }
        };
        // Those that wait for their turn must not leave the compilers idle.
        let workers = (self.project.compile_threads + turns.len()).min(self.files.len());
        std::thread::scope(|scope| {
            for turn in turns.iter().cycle().take(workers) {
                scope.spawn(|| work(turn));
            }
        });

        let mut files = std::mem::take(&mut lock(&reports).given);
        if self.request.shard.is_none_or(Shard::is_first) {
            let strays = uncalled::stray_files(&self.project, &self.request)?;
            strays.iter().for_each(|file| tell(Event::FileEnded(file)));
            files.extend(strays);
        }
        let errors = selection::omissions(&self.project, &self.request, &files);
        let mut notices = pipeline.notices();
        let unwritten = pipeline.commands.write(&workspace).err();
        notices.extend(unwritten.map(|error| Diagnostic { severity: Severity::Warning, ..error }));
        let is_graceful = self.project.is_graceful;
        let mut report =
            Report { files, errors, notices, work: Work::default(), coverage: None, is_graceful };
        report.notices.extend(report.idleness());
        pipeline.add_coverage(&mut report);
        report.work = pipeline.finish();
        tell(Event::Ended(&report));
        if let Some(history) = &self.request.history {
            history.end_run(&workspace, &report);
        }
        lock(&failures).pop().map_or(Ok(report), Err)
    }
}

/// Holds back reports that finish early, so that a log reads the same in every run.
#[derive(Default)]
struct InOrder {
    given: Vec<FileReport>,
    waiting: BTreeMap<usize, FileReport>,
}

impl InOrder {
    fn add(&mut self, index: usize, report: FileReport, give: &dyn Fn(&FileReport)) {
        self.waiting.insert(index, report);
        while let Some(report) = self.waiting.remove(&self.given.len()) {
            give(&report);
            self.given.push(report);
        }
    }
}
