//! Which files are measured: the user's product, without tests, frameworks, generated files and system headers.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Result;
use crate::base::paths::{identity, resolved, with_slashes};
use crate::c::is_cpp;
use crate::suite::disk::{folder_of, tidy};
use crate::suite::project::CoverageOptions;
use crate::suite::workspace::Workspace;

pub struct Ownership<'a> {
    workspace: &'a Workspace<'a>,
    options: &'a CoverageOptions,
    /// All paths here are identities.
    working_folder: PathBuf,
    generated: [PathBuf; 2],
    /// Outside the working folder, only what is in these is the user's.
    folders: Vec<PathBuf>,
    tests: HashSet<PathBuf>,
    /// Those that hold nothing but tests, helpers and stand-ins.
    test_folders: HashSet<PathBuf>,
    /// As the project spells them.
    source_folders: HashSet<PathBuf>,
    source_stems: HashSet<&'a OsStr>,
}

impl<'a> Ownership<'a> {
    /// `tests` are those of this run, which the project may not know.
    pub fn new(workspace: &'a Workspace<'a>, options: &'a CoverageOptions, tests: &[PathBuf]) -> Self {
        let project = workspace.project;
        let tests = tests.iter().chain(&project.tests).chain(&project.support_sources);
        Self {
            workspace,
            options,
            working_folder: identity(Path::new(".")),
            generated: ["test", "vendor"].map(|folder| resolved(&project.build_root.join(folder))),
            folders: project.include_folders.iter().map(|folder| identity(folder)).collect(),
            source_folders: project.sources.all().iter().map(|source| folder_of(source)).collect(),
            source_stems: project.sources.all().iter().filter_map(|source| source.file_stem()).collect(),
            tests: tests.map(|test| identity(test)).collect(),
            test_folders: project.folders_without_product.iter().map(|folder| identity(folder)).collect(),
        }
    }

    /// The one path under which a file is reported, if it is measured.
    pub fn name_of(&self, file: &Path) -> Result<Option<PathBuf>> {
        let real = identity(file);
        let is_users = self.is_source(file)
            || file.is_relative()
            || self.folders.iter().chain([&self.working_folder]).any(|folder| real.starts_with(folder));
        let is_foreign = self.workspace.frameworks.owns(file)
            || self.generated.iter().any(|folder| real.starts_with(folder))
            || self.tests.contains(&real)
            || real.parent().is_some_and(|folder| self.test_folders.contains(folder));
        if !is_users || is_foreign || !real.is_file() {
            return Ok(None);
        }
        let name = pathdiff::diff_paths(&real, &self.working_folder).unwrap_or(real.clone());
        let spellings = [&name, &real, &tidy(file)].map(|path| with_slashes(path).to_string_lossy().into());
        Ok(self.options.keeps(&spellings)?.then_some(name))
    }

    pub fn is_source(&self, file: &Path) -> bool {
        self.workspace.project.extensions.is_source(&file.to_string_lossy()) || is_cpp(file)
    }

    /// Whether a header stands beside a source or is named like one. Any other may well be a vendor's.
    pub fn has_sources_by(&self, header: &Path) -> bool {
        self.source_folders.contains(&folder_of(header))
            || header.file_stem().is_some_and(|stem| self.source_stems.contains(stem))
    }

    /// The sources that count whether a test links them or not.
    pub fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        let project = self.workspace.project;
        // Without a project, a folder that `-I` names elsewhere is a library's, of which few sources may be used.
        let is_borrowed = |source: &Path| {
            project.is_plain
                && project
                    .options
                    .include_paths
                    .iter()
                    .any(|folder| Some(identity(folder).as_path()) == identity(source).parent())
                && !identity(source).starts_with(&self.working_folder)
        };
        let is_assembly = |source: &Path| project.extensions.is_assembly(source);
        project.sources.all().iter().filter(move |source| !is_borrowed(source) && !is_assembly(source))
    }
}
