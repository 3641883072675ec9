//! Tells another command what a test's executable would be made of. Nothing is compiled, and no hook is run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::Request;
use super::disk::tidy;
use super::plan::{Findings, Plan, Planner};
use super::project::Project;
use super::workspace::Workspace;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{canonical, identity};
use crate::base::source::Source;
use crate::c::flags::Flag;
use crate::c::{CFile, Include, IncludePath};
use crate::mock::generate::Generated;
use crate::test_file::Conventions;

pub struct Inspector<'a> {
    planner: Planner<'a>,
}

/// One test file's executable.
pub struct Inspected {
    /// Each has its model.
    pub mocks: Vec<Arc<Generated>>,
    pub tests: Vec<String>,
    /// The user's sources that are linked with the test file.
    pub sources: Vec<PathBuf>,
    /// It leads to the user's headers, and to neither mocks nor frameworks.
    pub include_path: IncludePath,
    pub compile_flags: Vec<Flag>,
}

/// Hands `work` an inspector of the request's project. What it generates goes to a folder that is then removed.
pub fn inspect<T>(request: &Request, work: impl FnOnce(&Inspector<'_>) -> Result<T>) -> Result<T> {
    let scratch =
        tempfile::tempdir().map_err(|cause| Diagnostic::io("write to", &std::env::temp_dir(), &cause))?;
    let mut project = Project::survey(request)?;
    project.hooks = Default::default();
    project.build_root = scratch.path().into();
    project.options.fitting.keeps_model = true;
    let workspace = Workspace::claim(&project, request, &[])?;
    work(&Inspector { planner: Planner::new(&workspace) })
}

impl Inspector<'_> {
    pub fn conventions(&self) -> &Conventions {
        &self.planner.workspace.project.runner.conventions
    }

    /// The project's tests, and its sources that include a mock, in some folders. A file that is named always counts.
    pub fn files_in(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let project = self.planner.workspace.project;
        let is_mock = |include: &Include| project.options.mock_names().header_of(&include.name).is_some();
        let has_mock = |source: &&PathBuf| {
            Source::read(source)
                .is_ok_and(|source| CFile::new(&source).includes().any(|(include, _)| is_mock(&include)))
        };
        let has_folder = paths.is_empty() || paths.iter().any(|path| path.is_dir());
        let sources = project.sources.all().iter().filter(|_| has_folder).filter(has_mock);
        let known: Vec<_> = project.tests.iter().chain(sources).map(|file| (identity(file), file)).collect();
        let mut files = IndexSet::new();
        for path in paths {
            let place = canonical(path).map_err(|cause| Diagnostic::io("read", path, &cause))?;
            // The project's spelling of a path is the one that its matchers were written for.
            let inside = known.iter().filter(|(file, _)| file.starts_with(&place));
            let mut found: Vec<_> = inside.map(|(_, file)| (*file).clone()).collect();
            if found.is_empty() && path.is_dir() {
                let message = format!("found no test files in {}", path.display());
                return Err(Diagnostic::error(message).with_help(&project.where_tests_are));
            } else if found.is_empty() {
                found.push(tidy(path));
            }
            files.extend(found);
        }
        if paths.is_empty() {
            files.extend(known.iter().map(|(_, file)| (*file).clone()));
        }
        let mut seen = IndexSet::new();
        Ok(files.into_iter().filter(|file| seen.insert(identity(file))).collect())
    }

    pub fn inspect(&self, test: &Path) -> Result<Inspected> {
        let workspace = self.planner.workspace;
        let (places, flags) = (workspace.layout.places(test), workspace.toolchain.flags_for(test)?);
        let plan_with = |findings: &Findings| -> Result<Plan> {
            let mut notices = Vec::new();
            let plan = self.planner.plan(&places, &flags, findings, &mut notices)?;
            notices.into_iter().find(Diagnostic::is_error).map_or(Ok(plan.unwrap_or_default()), Err)
        };
        let mut findings = Findings { needs_whole_mocks: true, ..Findings::default() };
        let mut plan = plan_with(&findings)?;
        // Only compiling shows which mocks need the includes before them. To the others, they make no difference.
        let doubtful = plan.mocks.iter().filter(|mock| mock.has_more_context);
        findings.dependent_mocks.extend(doubtful.map(|mock| mock.name.clone()));
        if !findings.dependent_mocks.is_empty() {
            plan = plan_with(&findings)?;
        }
        let is_users = |path: &PathBuf| !path.starts_with(&workspace.project.build_root);
        let folders = plan.folders.iter().filter(|folder| is_users(folder));
        let sources = plan.units.iter().map(|unit| plan.original_of(&unit.source).clone());
        Ok(Inspected {
            mocks: plan.mocks.iter().map(|mock| Arc::clone(&mock.made)).collect(),
            tests: plan.tests.iter().filter(|test| !test.is_excused).map(|test| test.name.clone()).collect(),
            sources: sources.filter(is_users).collect(),
            include_path: self.planner.headers.with_folders(folders.cloned().collect()),
            compile_flags: flags.of(test),
        })
    }
}
