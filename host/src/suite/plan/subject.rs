//! The test file that is being planned, and what every step of its plan reads.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::{Findings, Planner};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::c::flags::PathUse;
use crate::c::{CFile, Compiler, Include, IncludePath};
use crate::config::{Names, Options, Syntax};
use crate::partials::{self, Partials};
use crate::suite::disk::{self, tidy};
use crate::suite::project::Project;
use crate::suite::workspace::Workspace;
use crate::suite::workspace::layout::Places;
use crate::suite::workspace::toolchain::TestFlags;
use crate::test_file::TestFile;
use crate::test_file::expectations::uses_fluent_syntax;
use crate::test_file::set_ups::set_ups;

/// What a plan is asked for.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub planner: &'a Planner<'a>,
    /// A digest of all that the plan depends on, but for the findings and the files that it reads.
    pub settings: &'a str,
    pub places: &'a Places,
    pub flags: &'a TestFlags,
    pub findings: &'a Findings,
    pub notes: &'a Notes,
}

/// What the steps of a plan have read, and what they have to tell the user.
#[derive(Default)]
pub struct Notes {
    pub inputs: RefCell<Vec<PathBuf>>,
    pub diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Notes {
    pub fn read(&self, files: impl IntoIterator<Item = impl Into<PathBuf>>) {
        let files = Vec::from_iter(files.into_iter().map(Into::into));
        self.inputs.borrow_mut().extend(files);
    }

    pub fn tell(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        let diagnostics = Vec::from_iter(diagnostics);
        self.diagnostics.borrow_mut().extend(diagnostics);
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.borrow().iter().any(Diagnostic::is_error)
    }
}

pub struct Subject<'a> {
    pub planner: &'a Planner<'a>,
    pub workspace: &'a Workspace<'a>,
    pub project: &'a Project,
    pub places: &'a Places,
    pub flags: &'a TestFlags,
    pub findings: &'a Findings,
    pub notes: &'a Notes,
    pub source: &'a Source,
    /// The functions that its text sets up.
    pub set_ups: HashMap<String, Range<usize>>,
    /// With the test's compiler, flags, defines and include path.
    pub options: Options,
    /// Where the user's headers are.
    pub include_path: IncludePath,
    /// The include path, less generated folders and those that flags add.
    pub folders: Vec<PathBuf>,
    /// Empty until [`Self::make_partials`] has found some.
    pub partials: Partials,
}

impl<'a> Subject<'a> {
    pub fn new(order: Order<'a>, text: &CFile<'a>, file: &TestFile) -> Result<Self> {
        let Order { planner, places, flags, findings, notes, .. } = order;
        let (workspace, project) = (planner.workspace, planner.workspace.project);
        let mut folders = IndexSet::new();
        folders.extend(flags.first_folders.iter().cloned());
        for mention in &file.include_paths {
            if !Path::new(&mention.of).is_dir() {
                return Err(Diagnostic::error(format!("there is no folder {}", mention.of))
                    .at(mention.location.clone())
                    .with_help("the path starts from the working folder, not from the test file"));
            }
            folders.insert(tidy(Path::new(&mention.of)));
        }
        folders.extend(project.include_folders_for(&places.test));
        folders.extend(workspace.frameworks.folders());
        folders.extend(project.toolchain_folders.iter().cloned());
        let folders = Vec::from_iter(folders);

        let options = Options {
            cc: workspace.toolchain.command.clone(),
            include_paths: folders.clone(),
            // They are among the flags.
            defines: Vec::new(),
            compiler_flags: flags.preprocess.clone(),
            environment: project.environment.clone(),
            syntax: project.options.syntax.or(uses_fluent_syntax(text).then_some(Syntax::Both)),
            ..project.options.clone()
        };
        notes.read([&places.test]);
        notes.read(options.unity_helper_path.iter().chain(&options.compile_commands));
        notes.read(planner.templates()?.paths());
        notes.tell(planner.templates()?.notices().to_vec());
        Ok(Self {
            planner,
            workspace,
            project,
            places,
            flags,
            findings,
            notes,
            source: text.source,
            set_ups: set_ups(text),
            include_path: planner.headers.with_folders(options.compiler().include_path().folders),
            options,
            folders,
            partials: Partials::default(),
        })
    }

    /// Writes the test's Partials, and says whether it asks for any.
    pub fn make_partials(&mut self, text: &CFile<'_>) -> Result<bool> {
        let request = partials::Request {
            test: &self.places.test,
            options: &self.options,
            templates: self.planner.templates()?,
            sources: &self.project.module_places(&self.places.test),
            source_extension: &self.project.extensions.source[0],
            header_extension: &self.project.extensions.header[0],
            folder: &self.places.partials,
            is_enabled: self.project.uses_partials,
        };
        let made = partials::generate(text, &request)?;
        let has_any = made.is_some();
        self.partials = made.unwrap_or_default();
        disk::replace_contents(&self.places.partials, &self.partials.files)?;
        self.notes.tell(self.partials.notices.drain(..));
        self.notes.read(self.partials.inputs.drain(..));
        Ok(has_any)
    }

    /// The file that an include of the test file would find among the user's.
    pub fn resolve(&self, name: &str) -> Option<PathBuf> {
        self.include_path.find(&Include::quoted(name), &self.places.test).map(|path| tidy(&path))
    }

    /// The test's preprocessor, with some folders of generated files in front of its include path.
    pub fn preprocessor(&self, generated_folders: &[PathBuf]) -> Compiler {
        let mut compiler = self.workspace.toolchain.preprocessor.clone();
        compiler.add_paths(PathUse::Folder, &[generated_folders, &self.folders].concat());
        compiler.flags.extend_from_slice(&self.options.compiler_flags);
        compiler
    }

    /// The options of a mock whose header is not known yet. Other flags than its compiler's only choose functions.
    pub fn mock_options(&self) -> Options {
        let mut options = Options { compiler_flags: self.flags.layout.clone(), ..self.options.clone() };
        options.fitting.choosing_flags =
            Some(self.flags.preprocess.clone()).filter(|flags| *flags != self.flags.layout);
        options
    }

    /// For `dir/Rate.h`, `MockRate.h`.
    pub fn mock_name(&self, header: &Path) -> String {
        let [stem, extension] =
            [header.file_stem(), header.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        format!("{}.{extension}", self.options.mock_stem(&stem))
    }

    /// The functions that the executable must have a mock of, whatever the options say.
    pub fn wanted_functions(&self) -> Names {
        self.set_ups.keys().chain(&self.findings.missing).cloned().collect()
    }
}
