//! `cmock-host test [PATH]...`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, ValueHint};
use cmock_host::base::paths::shown_below;
use cmock_host::config::Syntax;
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::suite::{
    DEFAULT_TIMEOUT, Filter, HtmlFile, JunitFile, ListedTest, Percent, Reporter, Request, Rerun, Shard,
    Suite, Watch, end_tests_on_signal,
};

use super::project::{ProjectArgs, enter};
use super::side_file::SideFile;
use super::test_report::Terminal;
use super::{Console, console, debugger, rerun};

#[derive(Args)]
pub struct Arguments {
    /// Test files, folders of tests, or a project's folder [default: all tests here]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Run only tests whose names hold this text, in which `*` stands for anything
    #[arg(short, long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Leave out tests whose names hold this text
    #[arg(short = 'x', long, value_name = "TEXT")]
    exclude: Vec<String>,
    /// Have `-f` and `-x` take whole names
    #[arg(long)]
    exact: bool,
    /// Print the selected tests as FILE:LINE:NAME, and run none
    #[arg(long, conflicts_with_all = ["junit", "raw", "build_only", "coverage", "fail_under"])]
    list: bool,
    /// Open the one selected test in gdb or lldb, or in this debugger
    #[arg(long, value_name = "COMMAND", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(conflicts_with_all = ["list", "junit", "raw", "build_only", "coverage", "fail_under"])]
    debug: Option<String>,
    /// Print each test's calls of mocks, with their arguments and results
    #[arg(long, conflicts_with_all = ["raw", "debug"])]
    trace: bool,
    /// Let unexpected calls through, and print the expectations that the tests lack
    #[arg(long, conflicts_with_all = ["raw", "debug", "coverage", "fail_under"])]
    suggest: bool,
    /// Run the Kth of N equal shares of the test files
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Fail a test that takes longer than this. 0 sets no limit [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How many compilers and tests run at once [default: the project's numbers, or one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Stay, and after each change run the test files that it affects
    #[arg(short, long, conflicts_with_all = ["list", "debug"])]
    watch: bool,
    /// Print Unity's own output in place of the report
    #[arg(long)]
    raw: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    junit: Option<PathBuf>,
    /// Also write the results as one web page
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["list", "debug"])]
    html: Option<PathBuf>,
    /// Measure which lines and branches of your sources the tests run
    #[arg(long)]
    coverage: bool,
    /// Measure coverage, and fail if a smaller share of the lines has run
    #[arg(long, value_name = "PERCENT", conflicts_with = "build_only")]
    fail_under: Option<Percent>,
    /// Build with sanitizers, and fail each test that one reports
    #[arg(long, value_name = "LIST", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(default_missing_value = "address,undefined", value_parser = sanitizer)]
    sanitize: Vec<String>,
    /// Where mocks, objects and executables go [default: the project's, or build/cmock-host]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    build_root: Option<PathBuf>,
    /// Build the executables, but run none
    #[arg(long)]
    build_only: bool,
    /// Exit with status 0 even if tests fail
    #[arg(long)]
    graceful_fail: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number.and_then(|number| Duration::try_from_secs_f64(number).ok()).ok_or("expected a number of seconds")
}

/// The compiler knows which there are.
fn sanitizer(name: &str) -> std::result::Result<String, &'static str> {
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    is_name.then(|| name.into()).ok_or("expected names such as `address,undefined`")
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        // What one file frees, the next needs again. Giving it back between would cost a third of our own time.
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, -1);
        self.refuse_sanitizers_as_paths()?;
        if !self.watch {
            return self.run_once(None);
        }
        end_tests_on_signal()?;
        super::watch::repeat(|watch| self.run_once(Some(watch)))
    }

    fn refuse_sanitizers_as_paths(&self) -> Result<()> {
        let is_list = |text: &&str| {
            let is_known = |name| matches!(name, "address" | "undefined" | "thread" | "leak" | "memory");
            !self.sanitize.is_empty() && text.split(',').all(is_known) && !Path::new(text).exists()
        };
        let Some(list) = self.paths.iter().filter_map(|path| path.to_str()).find(is_list) else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("`{list}` would be taken for a test file"))
            .with_help(format!("write `--sanitize={list}`")))
    }

    fn run_once(&self, watch: Option<&mut Watch>) -> Result<ExitCode> {
        let junit = SideFile::Junit.claim(self.junit.as_deref())?.map(JunitFile);
        let html = SideFile::Html.claim(self.html.as_deref())?.map(HtmlFile);
        let (config, root) = self.project.configure(&self.paths)?;
        let console = Console::new(config.options.verbosity);
        console.report_all(&config.notices);
        if self.suggest && config.options.syntax == Some(Syntax::Legacy) {
            let warning = Diagnostic::warning("the suggestions are in the fluent syntax, which is off");
            console.report(&warning.with_help("set `:syntax:` to `:both` before you paste them"));
        }
        let mut request = Request {
            paths: self.paths.clone(),
            filter: Filter { keep: self.filter.clone(), drop: self.exclude.clone(), is_exact: self.exact },
            shard: self.shard,
            timeout: Some(self.timeout.unwrap_or(DEFAULT_TIMEOUT)).filter(|limit| !limit.is_zero()),
            jobs: self.jobs,
            build_root: self.build_root.clone(),
            only_builds: self.build_only,
            is_graceful: self.graceful_fail,
            coverage: self.coverage,
            fail_under: self.fail_under,
            keeps_reports: self.list || self.debug.is_some(),
            traces: self.trace,
            suggests: self.suggest,
            rerun: Rerun { words: rerun::words(), root: root.clone() },
            sanitizers: self.sanitize.clone(),
            ..Request::new(config)
        };
        enter(&root, &mut request)?;
        request.history = watch.map(Watch::enter_project).transpose()?;

        let suite = Suite::find(request)?;
        console.report_all(suite.notices());
        if self.list {
            return list(&suite, console, &root);
        }
        if let Some(command) = &self.debug {
            return debugger::debug(&suite, console, command);
        }
        if !self.watch {
            end_tests_on_signal()?;
        }
        let terminal = Terminal::new(console, &root, self.raw).showing_calls(suite.shows_calls());
        let mut reporters: Vec<&dyn Reporter> = vec![&terminal];
        if let Some(junit) = &junit {
            reporters.push(junit);
        }
        if let Some(html) = &html {
            reporters.push(html);
        }
        let report = suite.run(&reporters)?;
        console.report_all(&report.notices);
        if let plugins @ [_, ..] = suite.skipped_plugins() {
            console.report(&Diagnostic::warning(format!(
                "these results are without the plugins: {}",
                plugins.join(", ")
            )));
        }
        Ok(console::status(report.is_success()))
    }
}

/// `root` goes before each path.
fn list(suite: &Suite, console: Console, root: &Path) -> Result<ExitCode> {
    let list = suite.list()?;
    let line = |test: &ListedTest| {
        format!("{}:{}:{}\n", shown_below(root, &test.file).display(), test.line, test.name)
    };
    console::emit(list.tests.iter().map(line).collect::<String>().as_bytes())?;
    console.report_all(&list.diagnostics);
    Ok(console::status(list.diagnostics.is_empty()))
}
