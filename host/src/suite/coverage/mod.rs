//! Measures how much of the user's sources the tests run.
//!
//! The user's objects count in gcov's format. When all tests have run, their counters are merged by file and line, to
//! which `#line` leads for Partials and copies. Code that is in no executable is compiled apart, and counts as not run.

mod formats;
mod gcov;
mod ownership;
mod text;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::build::{Compiled, Objects, compile_apart, keep_objects};
use super::plan::{PRODUCT_MAIN, Plan};
use super::project::{CoverageOptions, Project, Untested};
use super::workspace::Workspace;
use super::{Coverage, FileCoverage, FileReport, Report, Request, Verdict};
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::base::memo::lock;
use crate::base::paths::is_same_file;
use crate::base::source::Source;
use crate::c::flags::Flag;
use crate::c::is_cpp;
use gcov::Gcov;
use ownership::Ownership;

/// Should a run stop early, CI must not find the figures of the last one.
pub fn remove_old_reports(project: &Project) -> Result<()> {
    let Some(options) = &project.coverage else { return Ok(()) };
    remove(&formats::lcov_path(project))?;
    options.reports.iter().try_for_each(|(_, path)| remove(path))
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Diagnostic::io("remove", path, &cause)),
        _ => Ok(()),
    }
}

fn counters_of(object: &Path) -> PathBuf {
    object.with_extension("gcda")
}

/// An executable that is run.
struct Executable {
    /// With the source of each, as the user knows it.
    objects: Vec<(PathBuf, PathBuf)>,
    /// The sources and headers that the compiler has read as they are, and not as Partials.
    read: HashSet<PathBuf>,
    /// Its include path.
    folders: Vec<PathBuf>,
}

pub struct Meter<'a> {
    workspace: &'a Workspace<'a>,
    options: &'a CoverageOptions,
    /// By their test files.
    executables: Mutex<BTreeMap<PathBuf, Executable>>,
    /// The objects whose counters are this run's.
    cleared: Mutex<HashSet<PathBuf>>,
}

/// A file, and what is known of it so far.
#[derive(Default)]
struct Entry<'e> {
    coverage: FileCoverage,
    /// An executable holds all its code.
    is_whole: bool,
    /// The first test that uses it, with its include path.
    user: Option<(&'e Path, &'e [PathBuf])>,
}

impl<'a> Meter<'a> {
    /// `None` if coverage is not measured.
    pub fn new(workspace: &'a Workspace<'a>) -> Option<Self> {
        let options = workspace.project.coverage.as_ref()?;
        Some(Self { workspace, options, executables: Mutex::default(), cleared: Mutex::default() })
    }

    /// Takes an executable that is about to run, and removes what earlier runs have counted in its objects.
    pub fn enrol(&self, test: &Path, plan: &Plan, compiled: &Compiled) -> Result<()> {
        let mut executable = Executable {
            objects: Vec::new(),
            read: plan.copies.iter().map(|(original, _)| original.clone()).collect(),
            folders: plan.folders.clone(),
        };
        let mut cleared = lock(&self.cleared);
        for (source, object, read) in compiled.users_objects() {
            if cleared.insert(object.into()) {
                remove(&counters_of(object))?;
            }
            executable.objects.push((source.into(), object.into()));
            executable.read.extend(read.iter().filter(|file| plan.is_in_project(file)).cloned());
            executable.read.insert(source.into());
        }
        lock(&self.executables).insert(test.into(), executable);
        Ok(())
    }

    /// Adds the figures to a report, with an error for each limit that they miss.
    pub fn conclude(&self, objects: &Objects<'_>, request: &Request, report: &mut Report) {
        let Request { filter, shard, .. } = request;
        let is_partial = shard.is_some()
            || !(filter.keep.is_empty() && filter.drop.is_empty())
            || report.files.len() < self.workspace.project.tests.len();
        let mut remarks = Vec::new();
        match self.measure(objects, &report.files, &mut remarks) {
            Ok(mut coverage) => {
                coverage.is_partial = is_partial || report.counts().broken > 0;
                remarks.extend(self.write(&mut coverage).err());
                remarks.extend(self.shortfalls(&coverage, is_partial));
                report.coverage = Some(coverage);
            }
            Err(error) => remarks.push(error),
        }
        for remark in remarks {
            if remark.is_error() { &mut report.errors } else { &mut report.notices }.push(remark);
        }
    }

    fn measure(
        &self,
        objects: &Objects<'_>,
        reports: &[FileReport],
        remarks: &mut Vec<Diagnostic>,
    ) -> Result<Coverage> {
        let Workspace { project, toolchain, .. } = self.workspace;
        let executables = std::mem::take(&mut *lock(&self.executables));
        for report in reports {
            executables.get(&report.path).map_or(Ok(()), |executable| check_counters(executable, report))?;
        }
        let gcov = Gcov::find(&toolchain.compiler, self.options, &project.environment)?;
        let tests: Vec<_> = reports.iter().map(|report| report.path.clone()).collect();
        let ownership = Ownership::new(self.workspace, self.options, &tests);
        let mut entries = self.read_executables(&executables, &gcov, &ownership)?;

        let mut untested = Vec::new();
        for source in ownership.sources() {
            untested.extend(ownership.name_of(source, true)?.filter(|name| !entries.contains_key(name)));
        }
        if self.options.untested == Untested::Count {
            entries.extend(untested.into_iter().map(|name| (name, Entry::default())));
        } else if self.options.untested == Untested::List && !untested.is_empty() {
            remarks.push(Diagnostic::warning(format!(
                "no test links these, and they are not counted: {}",
                list(&untested)
            )));
        }

        let complete = |(path, entry)| self.complete(path, entry, objects, &gcov);
        let completed = entries.into_par_iter().map(complete).collect::<Result<Vec<_>>>()?;
        let mut coverage = Coverage { lists_files: self.options.lists_files, ..Coverage::default() };
        let (mut kept, mut failures) = (Vec::new(), Vec::new());
        for Completed { file, object, warnings } in completed {
            remarks.extend(warnings);
            match object {
                Some(Ok(object)) => kept.push(object),
                Some(Err(error)) if !file.lines.is_empty() => failures.push((file.path.clone(), error)),
                _ => {}
            }
            if !file.lines.is_empty() {
                coverage.files.push(file);
            }
        }
        keep_objects(&self.workspace.layout, "(untested)", kept)?;
        remarks.extend(estimates_warning(&failures));
        Ok(coverage)
    }

    /// The measured files that have code in an executable, or whose text went into one.
    fn read_executables<'e>(
        &self,
        executables: &'e BTreeMap<PathBuf, Executable>,
        gcov: &Gcov<'_>,
        ownership: &Ownership<'_>,
    ) -> Result<BTreeMap<PathBuf, Entry<'e>>> {
        let mut objects = BTreeMap::new();
        for (test, executable) in executables {
            for (_, object) in &executable.objects {
                objects.entry(object).or_insert((test.as_path(), &executable.folders[..]));
            }
        }
        // A source in assembly has no notes.
        objects.retain(|object, _| object.with_extension("gcno").is_file());
        let read = objects.into_par_iter().map(|(object, user)| Ok((gcov.read(object)?, user)));
        let read = read.collect::<Result<Vec<_>>>()?;

        let project = self.workspace.project;
        let is_source = |file: &Path| project.extensions.is_source(&file.to_string_lossy()) || is_cpp(file);
        let mut names = HashMap::new();
        let mut name_of = |file: &Path| {
            names.entry(file.to_owned()).or_insert_with(|| ownership.name_of(file, is_source(file))).clone()
        };
        let mut entries = BTreeMap::<_, Entry<'_>>::new();
        for (files, user) in read {
            for mut file in files {
                let Some(name) = name_of(&file.path)? else { continue };
                file.functions =
                    file.functions.into_iter().map(|(key, calls)| (as_written(key), calls)).collect();
                let entry = entries.entry(name).or_default();
                entry.user.get_or_insert(user);
                entry.coverage.merge(file);
            }
        }
        for (test, executable) in executables {
            for file in
                executable.read.iter().filter(|file| is_source(file) || ownership.has_sources_by(file))
            {
                let Some(name) = name_of(file)? else { continue };
                let entry = entries.entry(name).or_default();
                entry.user.get_or_insert((test, &executable.folders));
                entry.is_whole = is_source(file);
            }
        }
        entries.values_mut().for_each(|entry| entry.coverage.is_linked = true);
        Ok(entries)
    }

    /// Adds the functions of a file that are in no executable, and takes out what its comments exclude.
    fn complete(
        &self,
        path: PathBuf,
        entry: Entry<'_>,
        objects: &Objects<'_>,
        gcov: &Gcov<'_>,
    ) -> Result<Completed> {
        let source = Source::read(&path)?;
        let mut file = FileCoverage { path, ..entry.coverage };
        let missing = text::missing_functions(&source, &file);
        let mut object = None;
        // Where all of a source is linked, what is missing stands under an `#if` that no test meets.
        if !entry.is_whole && (!missing.is_empty() || !file.is_linked) {
            let flags = self.flags_apart(&file.path, gcov);
            let compiled = compile_apart(objects, &file.path, entry.user, &flags);
            let mut rest = FileCoverage::default();
            if let Ok(object) = &compiled {
                let is_own = |other: &FileCoverage| is_same_file(&other.path, &file.path);
                gcov.read(object)?.into_iter().filter(is_own).for_each(|own| rest.merge(own));
                if file.is_linked {
                    text::keep_only(&missing, &mut rest);
                }
            } else {
                (rest, file.is_estimated) = (text::estimate(&missing), true);
            }
            file.merge(rest);
            object = Some(compiled);
        }
        let warnings = text::apply_exclusions(&source, &mut file);
        Ok(Completed { file, object, warnings })
    }

    /// A header is compiled as a source, and made to emit its inline functions.
    fn flags_apart(&self, file: &Path, gcov: &Gcov<'_>) -> Vec<Flag> {
        let mut flags = vec![Flag::other("--coverage"), Flag::other("-w")];
        if !self.workspace.project.extensions.is_source(&file.to_string_lossy()) && !is_cpp(file) {
            let keep = if gcov.is_for_clang { "-femit-all-decls" } else { "-fkeep-inline-functions" };
            flags.extend(["-xc", "-O0", "-fgnu89-inline", keep].map(Flag::other));
        }
        flags
    }

    fn write(&self, coverage: &mut Coverage) -> Result<()> {
        let Workspace { project, layout, .. } = self.workspace;
        let path = formats::lcov_path(project);
        formats::write_lcov(coverage, &path)?;
        coverage.written.push(path);
        if !self.options.reports.is_empty() && !coverage.files.is_empty() {
            formats::run_gcovr(coverage, project, self.options, &layout.objects.with_file_name("gcov"))?;
            coverage.written.extend(self.options.reports.iter().map(|(_, path)| path.clone()));
        }
        Ok(())
    }

    fn shortfalls(&self, coverage: &Coverage, is_partial: bool) -> Vec<Diagnostic> {
        if coverage.files.is_empty() {
            let is_demanded = self.options.limits.iter().any(|limit| limit.is_binding);
            let severity = if is_demanded { Severity::Error } else { Severity::Warning };
            return vec![Diagnostic::new(severity, "there is no source whose coverage could be measured").with_help(
                "tests and their folders do not count; check `:report_include` and `:report_exclude` if you have them",
            )];
        }
        let mut shortfalls = Vec::new();
        for limit in &self.options.limits {
            let (measure, share) = (limit.measure, coverage.share(limit.measure));
            if !share.is_below(limit.least) {
                continue;
            }
            let message = format!(
                "the tests cover {share} of the {measure} ({} of {}), and `{}` asks for {}",
                share.covered, share.total, limit.origin, limit.least
            );
            let shortfall =
                Diagnostic::new(if limit.is_binding { Severity::Error } else { Severity::Warning }, message);
            shortfalls.push(match is_partial {
                true => shortfall.with_help(
                    "only some tests were chosen, but every source counts; set limits on a whole run",
                ),
                false => shortfall,
            });
        }
        shortfalls
    }
}

struct Completed {
    file: FileCoverage,
    /// If it had to be compiled apart.
    object: Option<Result<PathBuf>>,
    warnings: Vec<Diagnostic>,
}

/// A source's `main` has another name in a test.
fn as_written((line, name): (usize, String)) -> (usize, String) {
    (line, if name == PRODUCT_MAIN { "main".into() } else { name })
}

/// Tests that have ended and left no counters would read as 0%, or hide a header altogether.
fn check_counters(executable: &Executable, report: &FileReport) -> Result<()> {
    let has_ended = report.results.iter().all(|result| result.verdict != Verdict::Aborted);
    let own = executable.objects.iter().find(|(source, _)| *source == report.path);
    if !has_ended || report.counts().broken > 0 || own.is_none_or(|(_, object)| counters_of(object).is_file())
    {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "the program of {} has written no coverage counters",
        report.path.display()
    ))
    .with_help("coverage needs gcc or clang, and tests that run where they can write to the build root"))
}

fn estimates_warning(failures: &[(PathBuf, Diagnostic)]) -> Option<Diagnostic> {
    let (_, first) = failures.first()?;
    let paths: Vec<_> = failures.iter().map(|(path, _)| path.clone()).collect();
    let reason = first.message.lines().find(|line| line.contains("error")).unwrap_or(&first.message);
    let message = format!(
        "the untested code of these does not compile alone, so its lines are estimated: {}\nthe first error is: {reason}",
        list(&paths)
    );
    Some(
        Diagnostic::warning(message)
            .with_help("to leave a file out, name it under `:gcov: :gcovr: :report_exclude:`"),
    )
}

fn list(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ")
}
