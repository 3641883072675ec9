//! What becomes of functions and files that look like tests, but would not run.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::disk::{children, folder_of, tidy};
use super::project::Project;
use super::run::result_line;
use super::{FileReport, Request, TestResult, Verdict};
use crate::base::diagnostic::Result;
use crate::base::paths::identity;
use crate::base::source::Source;
use crate::c::outline::defined_functions;
use crate::c::{CFile, is_cpp};
use crate::suite::build::References;
use crate::test_file::{Conventions, Flaw, Test, TestFile, Uncalled, has_assertions, is_set_aside};

/// Adds each function to a report: as an error if `is_strict` and it is not set aside, or else as an ignored test.
pub fn list<'u>(functions: impl IntoIterator<Item = &'u Uncalled>, is_strict: bool, report: &mut FileReport) {
    for function in functions {
        if is_strict && function.flaw != Flaw::SetAside {
            report.diagnostics.push(function.error());
            continue;
        }
        let line = if function.flaw == Flaw::InIncludedFile { 1 } else { function.location.line };
        let message = format!("It {}.", function.reason());
        report.results.push(TestResult::new(&function.name, line, Verdict::Ignored, &message));
    }
}

/// The functions that none of the other objects and libraries refers to, or defines weakly.
pub fn unreferenced(functions: &[Uncalled], files: impl Fn() -> Vec<PathBuf>) -> Vec<&Uncalled> {
    let references = LazyCell::new(|| References::of(&files()));
    functions.iter().filter(|function| function.is_static || !references.want(&function.name)).collect()
}

/// A report for each file in a test folder that defines tests, but is not named as a test file.
pub(super) fn stray_files(project: &Project, request: &Request) -> Result<Vec<FileReport>> {
    let mut files = Vec::new();
    for folder in &project.test_folders {
        files.extend(children(folder)?.into_iter().filter(|file| file.is_file()));
    }
    let folders: Vec<_> =
        request.paths.iter().filter(|path| path.is_dir()).map(|path| identity(path)).collect();
    let named: HashSet<_> = request.paths.iter().map(|path| tidy(path)).collect();
    let is_asked_for = |file: &Path| {
        request.paths.is_empty()
            || folders.iter().any(|folder| identity(&folder_of(file)).starts_with(folder))
    };
    let is_other_source =
        |file: &PathBuf| project.sources.contains(file) || (is_cpp(file) && !project.tests.contains(file));
    let mut reports = Vec::new();
    for file in
        files.iter().filter(|file| is_other_source(file) && !named.contains(*file) && is_asked_for(file))
    {
        let mut lost = tests_in(file, project);
        if !lost.is_empty() {
            drop_used(&mut lost, file, files.iter().chain(project.sources.all()));
        }
        let mut report = FileReport { path: file.clone(), ..FileReport::default() };
        list(&lost, project.is_plain, &mut report);
        report.diagnostics.truncate(1);
        report.results.retain(|result| request.filter.selects(&result.name));
        let lines = report.results.iter().map(|result| result_line(&file.to_string_lossy(), result));
        report.raw = lines.collect::<String>().into();
        if !lost.is_empty() {
            reports.push(report);
        }
    }
    Ok(reports)
}

fn tests_in(file: &Path, project: &Project) -> Vec<Uncalled> {
    let Some(source) = Source::read(file).ok().filter(|source| has_assertions(&source.bytes)) else {
        return Vec::new();
    };
    let conventions =
        Conventions { use_param_tests: true, runs_static_tests: true, ..project.runner.conventions.clone() };
    let (text, defined) = (CFile::new(&source), defined_functions(&source));
    let mut tests = TestFile::scan(&text, &conventions).map(|scanned| scanned.tests).unwrap_or_default();
    tests.retain(|test| defined.contains(&test.function));
    tests.dedup_by(|later, earlier| later.function == earlier.function);
    let is_aside = is_set_aside(&file.file_stem().unwrap_or_default().to_string_lossy());
    let flaw = if is_aside { Flaw::SetAside } else { Flaw::InOtherFile };
    let lose = |test: Test| Uncalled {
        location: source.locate_line(test.line),
        name: test.function,
        flaw: flaw.clone(),
        is_static: false,
    };
    tests.into_iter().map(lose).collect()
}

/// Leaves out those that another file declares or calls, and all if one includes the file.
fn drop_used<'f>(lost: &mut Vec<Uncalled>, file: &Path, others: impl Iterator<Item = &'f PathBuf>) {
    for source in others.filter(|other| *other != file).filter_map(|other| Source::read(other).ok()) {
        let text = CFile::new(&source);
        let words: HashSet<_> = text.tokens.iter().map(|token| &*token.text).collect();
        if text.includes().any(|(include, _)| Path::new(&include.name).file_name() == file.file_name()) {
            return lost.clear();
        }
        if lost.iter().any(|test| words.contains(&*test.name)) {
            let defined = defined_functions(&source);
            lost.retain(|test| defined.contains(&test.name) || !words.contains(&*test.name));
        }
        if lost.is_empty() {
            return;
        }
    }
}
