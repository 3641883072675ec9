//! Where the tests and sources are, and how they are built: from a Ceedling project, or by convention.

mod ceedling;
mod flags;
mod lookalikes;
mod mixins;
mod paths;
mod plain;
mod sources;
mod tools;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use mixins::read_config;

use super::Request;
use super::cache::{Digest, digest_of};
use super::disk::{folder_of, tidy};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::resolved;
use crate::config::{Options, is_project};
use crate::runner::RunnerOptions;
use flags::FlagList;
use sources::Sources;
use tools::Tools;

/// The name of a Ceedling project's file.
pub const PROJECT_FILE: &str = "project.yml";

#[derive(Hash)]
pub struct Extensions {
    /// With its dot, as are the others.
    pub source: String,
    pub header: String,
    pub executable: String,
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
    /// Help for when none is found.
    pub where_tests_are: String,
    pub sources: Sources,
    /// Linked into every test.
    pub support_sources: Vec<PathBuf>,
    support_folders: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,

    pub uses_mocks: bool,
    pub uses_partials: bool,
    pub uses_exceptions: bool,
    pub preprocesses_tests: bool,

    pub tools: Tools,
    pub compile_flags: FlagList,
    pub preprocess_flags: FlagList,
    pub link_flags: FlagList,
    pub libraries: Vec<String>,
    pub environment: Vec<(String, String)>,

    pub compile_threads: usize,
    pub test_threads: usize,
    pub is_graceful: bool,
    pub notices: Vec<Diagnostic>,
}

impl Project {
    pub fn load(request: &Request) -> Result<Self> {
        let mut project = Self::with_defaults(request)?;
        if project.is_plain {
            project.find_by_convention(&request.paths)?;
        } else {
            project.read_ceedling(request)?;
        }
        project.check_build_root()?;
        if let Some(jobs) = request.jobs {
            (project.compile_threads, project.test_threads) = (jobs.get(), jobs.get());
        }
        let helper_folders = project.options.unity_helper_path.iter().map(|header| folder_of(header));
        project.include_folders.extend(helper_folders);
        project.include_folders.retain(|folder| folder.is_dir());
        Ok(project)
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
        let options = request.config.options.clone();
        // The compiler gets the defines, so the runner need not repeat them.
        let mut config = request.config.clone();
        config.options.defines.clear();
        // Each test has its own runner, so there is no one header for them.
        let mut runner = RunnerOptions { header_file: None, ..RunnerOptions::from_config(&config)? };
        // Whichever section has the plugin, a `Throw` that nothing catches must fail its test.
        runner.cexception |= !config.documents.iter().any(is_project)
            && options.plugins.iter().any(|plugin| plugin.name == "cexception");
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut flags = FlagList::default();
        flags.add(["-g".to_owned()]);
        flags.add(runner.required_defines().iter().map(|name| format!("-D{name}")));
        for define in request
            .config
            .documents
            .iter()
            .flat_map(|document| ["unity", "cexception"].map(|name| document.get(name)?.get("defines")))
            .flatten()
        {
            flags.add(define.list(flags::define)?.concat());
        }
        Ok(Self {
            is_plain: !request.config.documents.iter().any(is_project),
            build_root: request
                .build_root
                .as_deref()
                .map_or_else(|| Path::new("build").join("cmock-host"), tidy),
            extensions: Extensions {
                source: ".c".into(),
                header: ".h".into(),
                executable: if cfg!(windows) { ".exe" } else { ".out" }.into(),
            },
            tests: Vec::new(),
            where_tests_are: String::new(),
            sources: Sources::default(),
            support_sources: Vec::new(),
            support_folders: Vec::new(),
            include_folders: options.include_paths.iter().map(|folder| tidy(folder)).collect(),
            uses_mocks: true,
            uses_partials: true,
            uses_exceptions: false,
            preprocesses_tests: true,
            tools: Tools::default(),
            preprocess_flags: flags.clone(),
            compile_flags: flags,
            link_flags: FlagList::default(),
            libraries: Vec::new(),
            environment: Vec::new(),
            compile_threads: threads,
            test_threads: threads,
            is_graceful: false,
            notices: Vec::new(),
            options,
            runner,
        })
    }

    /// The include path of a test, without generated folders and frameworks.
    pub fn include_folders_for(&self, test: &Path) -> Vec<PathBuf> {
        let own = self.is_plain.then(|| folder_of(test));
        own.into_iter().chain(self.include_folders.iter().cloned()).collect()
    }

    /// Where the frameworks look for `unity_config.h` and the like.
    pub fn framework_folders(&self, test: &Path) -> Vec<PathBuf> {
        if self.is_plain { self.include_folders_for(test) } else { self.support_folders.clone() }
    }

    /// The command that runs a test's executable, in the project's environment.
    pub fn test_command(&self, executable: &Path) -> Command {
        let mut command = self.tools.fixture_command(executable);
        command.envs(self.environment.iter().cloned()).stdin(Stdio::null());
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
        );
        let files = (self.sources.all().as_slice(), &self.support_sources, &self.include_folders);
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
