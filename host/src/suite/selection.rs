//! Which files and tests a run takes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use indexmap::IndexSet;

use super::disk::{folder_of, tidy};
use super::project::Project;
use super::{FileReport, Request};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{canonical, identity};
use crate::base::source::Source;
use crate::c::CFile;
use crate::test_file::TestFile;

/// Selects tests by parts of their names, in which `*` stands for any text.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A test needs one of these, if there are any.
    pub keep: Vec<String>,
    pub drop: Vec<String>,
    /// They are whole names instead.
    pub is_exact: bool,
}

impl Filter {
    pub fn selects(&self, name: &str) -> bool {
        let has_any = |parts: &[String]| parts.iter().any(|part| self.finds(part, name));
        (self.keep.is_empty() || has_any(&self.keep)) && !has_any(&self.drop)
    }

    fn finds(&self, part: &str, name: &str) -> bool {
        if self.is_exact { part == name } else { occurs_in(part, name) }
    }
}

/// Whether `text` holds `part`, in which `*` stands for any text.
pub(super) fn occurs_in(part: &str, text: &str) -> bool {
    part.split('*').try_fold(text, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

/// One of several machines' share of the test files, parsed from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub(super) fn is_first(self) -> bool {
        self.index == 0
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { index: number - 1, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 2/4"),
        }
    }
}

/// The test files to run.
pub(super) fn files(project: &Project, request: &Request) -> Result<Vec<PathBuf>> {
    let Shard { index, count } = request.shard.unwrap_or(Shard { index: 0, count: 1 });
    Ok(files_of_all_shards(project, request)?.into_iter().skip(index).step_by(count).collect())
}

/// Why a run is red although nothing in it has failed: no test ran, or one of its filters selects none.
pub(super) fn omissions(project: &Project, request: &Request, reports: &[FileReport]) -> Vec<Diagnostic> {
    // The tests of a file that has not run are not known.
    if request.only_builds || reports.iter().any(|report| report.counts().broken > 0) {
        return Vec::new();
    }
    let mut idle: Vec<_> = request.filter.keep.iter().collect();
    let names = || reports.iter().flat_map(|report| &report.results).map(|result| &result.name);
    idle.retain(|part| !names().any(|name| request.filter.finds(part, name)));
    if request.shard.is_some() && !idle.is_empty() {
        let mut others = files_of_all_shards(project, request).unwrap_or_default();
        others.retain(|file| !reports.iter().any(|report| report.path == *file));
        let mut names: Vec<_> =
            others.iter().filter_map(|file| written_tests(file, project)).flatten().collect();
        names.retain(|name| request.filter.selects(name));
        idle.retain(|part| !names.iter().any(|name| request.filter.finds(part, name)));
    }
    let mut errors: Vec<_> =
        idle.iter().map(|part| Diagnostic::error(format!("the filter `{part}` selects no test"))).collect();
    if errors.is_empty() && !reports.iter().any(|report| report.has_tests) {
        errors.push(Diagnostic::error("no test ran").with_help(match request.shard {
            Some(_) => "this shard has no selected test; use fewer shards",
            None if !request.filter.drop.is_empty() => "the filters may leave none",
            None => "if the tests stand under a condition such as `#ifdef TEST`, define that macro",
        }));
    }
    errors
}

fn written_tests(file: &Path, project: &Project) -> Option<Vec<String>> {
    let source = Source::read(file).ok()?;
    let scanned = TestFile::scan(&CFile::new(&source), &project.runner.conventions).ok()?;
    Some(scanned.tests.into_iter().map(|test| test.name).collect())
}

/// Sorted, so that every machine deals them to the shards alike.
fn files_of_all_shards(project: &Project, request: &Request) -> Result<Vec<PathBuf>> {
    let mut files = IndexSet::new();
    for path in &request.paths {
        files.extend(named_by(&tidy(path), project)?);
    }
    if request.paths.is_empty() {
        files.extend(project.tests.iter().cloned());
    }
    if files.is_empty() {
        return Err(Diagnostic::error("found no test files").with_help(&project.where_tests_are));
    }
    files.sort();
    // A link to a folder gives its files a second path. One to a file is a test of its own, with other neighbours.
    let mut seen = HashSet::new();
    let place = |file: &PathBuf| identity(&folder_of(file)).join(file.file_name().unwrap_or_default());
    Ok(files.into_iter().filter(|file| seen.insert(place(file))).collect())
}

fn named_by(path: &Path, project: &Project) -> Result<Vec<PathBuf>> {
    let place = canonical(path).ok();
    let is_named = |test: &&PathBuf| match &place {
        Some(place) if path.is_file() && test.file_name() != place.file_name() => false,
        Some(place) => canonical(test).is_ok_and(|test| test.starts_with(place)),
        None => test.ends_with(path) || test.with_extension("").ends_with(path),
    };
    // The project's spelling of a path is the one that its matchers were written for.
    let found: Vec<_> = project.tests.iter().filter(is_named).cloned().collect();
    let own_name =
        format!("{}{}", project.test_prefix, path.file_stem().unwrap_or_default().to_string_lossy());
    let is_its_test =
        |test: &&PathBuf| !path.is_dir() && test.file_stem().is_some_and(|stem| *stem == *own_name);
    let of_source: Vec<_> = project.tests.iter().filter(is_its_test).cloned().collect();
    if !found.is_empty() {
        Ok(found)
    } else if !of_source.is_empty() {
        Ok(of_source)
    } else if path.is_file() {
        Ok(vec![path.into()])
    } else if path.is_dir() {
        let message = format!("found no test files in {}", path.display());
        Err(Diagnostic::error(message).with_help(&project.where_tests_are))
    } else {
        let names = project.tests.iter().filter_map(|test| test.file_name()?.to_str());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Err(Diagnostic::error(format!("there is no test file {}", path.display())).suggesting(&name, names))
    }
}
