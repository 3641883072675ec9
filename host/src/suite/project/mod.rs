//! Where the tests and sources are, and how they are built: from a Ceedling project, or by convention.

mod ceedling;
mod events;
mod files;
mod flags;
mod gcov;
mod hooks;
mod load;
mod lookalikes;
mod old_style;
mod paths;
mod plain;
mod plugins;
mod ruby;
mod settings;
mod shell;
mod sources;
mod tools;
mod version;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use gcov::{CoverageOptions, Limit, Untested};
pub use hooks::Step;
pub use load::read_config;
pub use paths::folders_below;
pub use plain::base_of;
pub use tools::Tool;

use super::cache::{Digest, digest_of};
use super::disk::{folder_of, tidy};
use super::report::ReportFile;
use super::{Request, editors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::resolved;
use crate::c::flags::{Define, Flag};
use crate::config::{Options, Pattern, PluginChoice, is_project};
use crate::mock::plugin::roles::{is_tracing, plugin_for_suggestions, plugin_for_traces};
use crate::runner::RunnerOptions;
use flags::{FlagList, StepFlags};
use hooks::Hooks;
use sources::Sources;
use tools::Tools;

/// The name of a Ceedling project's file.
pub const PROJECT_FILE: &str = "project.yml";

#[derive(Hash)]
pub struct Extensions {
    /// With their dots, as are the others. Never empty, and neither is `header`.
    pub source: Vec<String>,
    pub header: Vec<String>,
    /// Of the files that go to the project's assembler.
    pub assembly: Vec<String>,
    pub executable: String,
}

impl Extensions {
    pub fn is_header(&self, file: &Path) -> bool {
        self.header.iter().any(|extension| file.to_string_lossy().ends_with(extension))
    }

    pub fn is_assembly(&self, file: &Path) -> bool {
        self.assembly.iter().any(|extension| file.to_string_lossy().ends_with(extension))
    }

    pub fn is_source(&self, name: &str) -> bool {
        self.source.iter().any(|extension| name.ends_with(extension))
    }
}

pub struct Project {
    /// There is no project file.
    pub is_plain: bool,
    pub options: Options,
    pub runner: RunnerOptions,
    pub build_root: PathBuf,
    pub extensions: Extensions,

    /// Every test file, whichever are run.
    pub tests: Vec<PathBuf>,
    /// Where a file that defines tests is meant to run.
    pub test_folders: Vec<PathBuf>,
    /// Those that hold nothing but tests, helpers and stand-ins.
    pub folders_without_product: Vec<PathBuf>,
    pub test_prefix: String,
    /// Help for when none is found.
    pub where_tests_are: String,
    pub sources: Sources,
    /// Linked into every test.
    pub support_sources: Vec<PathBuf>,
    support_folders: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// They come last on the include path.
    pub toolchain_folders: Vec<PathBuf>,
    /// A macro that does as `TEST_SOURCE_FILE`.
    pub source_mark: Option<String>,
    /// What a linked source includes brings in sources too.
    pub links_deeply: bool,
    /// The folder of an include does not choose among sources of one name.
    links_first_namesake: bool,
    /// `#include "dir/x.h"` and `#include <x.h>` bring in no source.
    pub links_only_bare_names: bool,

    pub uses_mocks: bool,
    pub uses_partials: bool,
    pub uses_exceptions: bool,
    pub preprocesses_tests: bool,

    pub tools: Tools,
    pub hooks: Hooks,
    pub compile: StepFlags,
    pub preprocess: StepFlags,
    /// The first that is found in a source's name replaces the `flags` of `compile`.
    pub flags_by_file: Vec<(Pattern, Vec<String>)>,
    pub assemble_flags: FlagList,
    pub link_flags: FlagList,
    pub libraries: Vec<String>,
    pub environment: Vec<(String, String)>,

    pub compile_threads: usize,
    pub test_threads: usize,
    pub is_graceful: bool,
    /// `None` unless coverage is measured.
    pub coverage: Option<CoverageOptions>,
    reports: Vec<ReportFile>,
    /// Where `compile_commands.json` goes, unless another tool has written one there.
    pub editor_databases: Vec<PathBuf>,
    /// Where Ceedling's plugin would put it, if that is enabled.
    pub ceedling_database: Option<PathBuf>,
    pub skipped_plugins: Vec<String>,
    pub notices: Vec<Diagnostic>,
}

impl Project {
    /// Reads what is needed to begin a run. No file is looked for yet, as a hook may write some.
    pub fn open(request: &Request) -> Result<Self> {
        let mut project = Self::with_defaults(request)?;
        if !project.is_plain {
            project.read_ceedling_basics(request)?;
        }
        if request.measures_coverage() {
            project.read_coverage(request)?;
        }
        Ok(project)
    }

    /// All of the project, for a command that builds nothing. No hook is run.
    pub fn survey(request: &Request) -> Result<Self> {
        let mut project = Self::open(request)?;
        project.load(request).map(|()| project)
    }

    /// Reads the rest.
    pub fn load(&mut self, request: &Request) -> Result<()> {
        if self.is_plain {
            self.find_by_convention(&request.paths)?;
            self.read_framework_defines(request)?;
        } else {
            self.read_ceedling(request)?;
        }
        self.check_build_root()?;
        // clangd looks in `build`, but not in the folder that we keep to in there.
        let is_nested = request.build_root.is_none() && self.build_root == Path::new("build/cmock-host");
        let folders = self.build_root.ancestors().take(if is_nested { 2 } else { 1 });
        self.editor_databases = folders.map(|folder| folder.join(editors::FILE_NAME)).collect();
        if let Some(jobs) = request.jobs {
            (self.compile_threads, self.test_threads) = (jobs.get(), jobs.get());
        }
        let helper_folders = self.options.unity_helper_path.iter().map(|header| folder_of(header));
        self.include_folders.extend(helper_folders);
        self.include_folders.retain(|folder| folder.is_dir());
        Ok(())
    }

    /// Those of a `cmock.yml`, for which no shell runs.
    fn read_framework_defines(&mut self, request: &Request) -> Result<()> {
        let defines = &mut self.compile.defines;
        defines.add(self.runner.required_defines().iter().map(|name| format!("-D{name}")));
        for document in &request.config.documents {
            for list in ["unity", "cexception"].iter().filter_map(|name| document.at(&[name, "defines"])) {
                defines.add(list.list(shell::unquoted_define)?);
            }
        }
        self.preprocess = self.compile.clone();
        Ok(())
    }

    /// Refuses a build root under which a run would remove the user's files.
    fn check_build_root(&self) -> Result<()> {
        let products = tidy(&self.build_root.join("test"));
        let (real_products, mut seen) = (resolved(&products), HashSet::new());
        let files = self.tests.iter().chain(self.sources.all());
        let mut one_per_folder = files.filter(|file| seen.insert(folder_of(file)));
        let is_inside = |file: &&PathBuf| resolved(&folder_of(file)).starts_with(&real_products);
        let Some(file) = one_per_folder.find(is_inside) else { return Ok(()) };
        let message = format!(
            "{} is in {}, where generated files are written and removed",
            file.display(),
            products.display()
        );
        Err(Diagnostic::error(message).with_help("choose another build root"))
    }

    fn with_defaults(request: &Request) -> Result<Self> {
        let mut options = request.config.options.clone();
        if let Some(adapter) = options.adapter() {
            return Err(adapter.refusal());
        }
        if request.traces {
            options.plugins.push(plugin_for_traces());
        }
        if request.suggests {
            options.plugins.push(plugin_for_suggestions());
        }
        // The compiler gets the defines, so the runner need not repeat them.
        let mut config = request.config.clone();
        config.options.defines.clear();
        // Each test has its own runner, so there is no one header for them.
        let mut runner = RunnerOptions { header_file: None, ..RunnerOptions::from_config(&config)? };
        let is_plain = !config.documents.iter().any(is_project);
        runner.conventions.runs_static_tests = is_plain;
        // Whichever section has the plugin, a `Throw` that nothing catches must fail its test.
        runner.cexception |= is_plain && options.plugins.iter().any(|plugin| plugin.name == "cexception");
        runner.saves_coverage = request.measures_coverage();
        runner.finds_leaks = request.finds_leaks();
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Self {
            is_plain,
            build_root: request
                .build_root
                .as_deref()
                .map_or_else(|| Path::new("build").join("cmock-host"), tidy),
            extensions: Extensions {
                source: vec![".c".into()],
                header: vec![".h".into()],
                assembly: Vec::new(),
                executable: if cfg!(windows) { ".exe" } else { ".out" }.into(),
            },
            tests: Vec::new(),
            test_folders: Vec::new(),
            folders_without_product: Vec::new(),
            test_prefix: "test_".into(),
            where_tests_are: String::new(),
            sources: Sources::default(),
            support_sources: Vec::new(),
            support_folders: Vec::new(),
            include_folders: options.include_paths.iter().map(|folder| tidy(folder)).collect(),
            toolchain_folders: Vec::new(),
            source_mark: None,
            links_deeply: false,
            links_first_namesake: false,
            links_only_bare_names: false,
            uses_mocks: true,
            uses_partials: true,
            uses_exceptions: false,
            preprocesses_tests: true,
            tools: Tools::default(),
            hooks: Hooks::default(),
            compile: StepFlags::default(),
            preprocess: StepFlags::default(),
            flags_by_file: Vec::new(),
            assemble_flags: FlagList::default(),
            link_flags: FlagList::default(),
            libraries: Vec::new(),
            environment: Vec::new(),
            compile_threads: threads,
            test_threads: threads,
            is_graceful: request.is_graceful,
            coverage: None,
            reports: Vec::new(),
            editor_databases: Vec::new(),
            ceedling_database: None,
            skipped_plugins: Vec::new(),
            notices: Vec::new(),
            options,
            runner,
        })
    }

    /// The include path of a test, without generated folders and frameworks.
    pub fn include_folders_for(&self, test: &Path) -> Vec<PathBuf> {
        let own =
            Some(folder_of(test)).filter(|folder| self.is_plain && !plain::hides_standard_header(folder));
        own.into_iter().chain(self.include_folders.iter().cloned()).collect()
    }

    /// Where the frameworks look for `unity_config.h` and the like.
    pub fn framework_folders(&self, test: &Path) -> Vec<PathBuf> {
        if self.is_plain {
            return self.include_folders_for(test);
        }
        [&self.support_folders[..], &self.toolchain_folders].concat()
    }

    /// Those of its plugins that have mocks report every call.
    pub fn tracing_plugins(&self) -> impl Iterator<Item = &PluginChoice> {
        self.options.plugins.iter().filter(|plugin| is_tracing(plugin))
    }

    pub fn traces(&self) -> bool {
        self.tracing_plugins().next().is_some()
    }

    /// Has the engine keep a test's last calls, or pass on all that are traced.
    pub fn flag_for_calls(&self) -> Flag {
        Flag::Define(Define::Set(format!("CMOCK_REPORTS_CALLS={}", if self.traces() { 2 } else { 1 })))
    }

    /// Whether one run of the compiler may take two sources. It may not if the project minds each run.
    pub fn can_join_sources(&self) -> bool {
        !self.tools.compiler.is_complete()
            && self.flags_by_file.is_empty()
            && !self.hooks.has_any(&[Step::Compile])
    }

    /// The command that runs a test's executable, in the project's environment.
    pub fn test_command(&self, executable: &Path) -> Command {
        let mut command = self.tools.fixture_command(executable);
        command.envs(self.environment.iter().cloned()).stdin(Stdio::null());
        if self.coverage.is_some() {
            // It would send the counters away from their objects.
            command.env_remove("GCOV_PREFIX").env_remove("GCOV_PREFIX_STRIP");
        }
        command
    }

    /// Of the settings that decide what is generated and linked, flags aside.
    pub fn digest(&self) -> Digest {
        let switches = (
            self.is_plain,
            self.uses_mocks,
            self.uses_partials,
            self.uses_exceptions,
            self.preprocesses_tests,
            self.links_deeply,
            self.links_first_namesake,
            self.links_only_bare_names,
            &self.source_mark,
        );
        let files = (
            self.sources.all().as_slice(),
            &self.support_sources,
            &self.include_folders,
            &self.toolchain_folders,
        );
        digest_of(&(
            &self.options,
            &self.runner,
            &self.extensions,
            self.tools.runs_directly(),
            switches,
            files,
        ))
    }
}
