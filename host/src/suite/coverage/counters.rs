//! The counters of the executables that run, which start from zero and are merged onto the user's files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::gcov::Gcov;
use super::ownership::Ownership;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::lock;
use crate::suite::build::Compiled;
use crate::suite::disk::remove_if_there;
use crate::suite::plan::{PRODUCT_MAIN, Plan};
use crate::suite::{FileCoverage, FileReport, Verdict};

/// That of one test file.
pub struct Executable {
    pub test: PathBuf,
    /// Its include path.
    pub folders: Vec<PathBuf>,
    /// The user's, each after its source.
    objects: Vec<(PathBuf, PathBuf)>,
    /// The sources and headers that the compiler has read as they are, and not as Partials.
    read: HashSet<PathBuf>,
}

/// A measured file, and what the executables hold of it.
#[derive(Default)]
pub struct Entry {
    pub coverage: FileCoverage,
    /// One of them holds all its code.
    pub is_whole: bool,
    /// The first that uses it.
    pub user: Option<Arc<Executable>>,
}

#[derive(Default)]
pub struct Counters {
    /// By their test files.
    executables: Mutex<BTreeMap<PathBuf, Arc<Executable>>>,
    /// The objects whose counters are this run's.
    cleared: Mutex<HashSet<PathBuf>>,
}

fn counters_of(object: &Path) -> PathBuf {
    object.with_extension("gcda")
}

impl Counters {
    /// Takes an executable that is about to run, and removes what earlier runs have counted in its objects.
    pub fn enrol(&self, test: &Path, plan: &Plan, compiled: &Compiled) -> Result<()> {
        let mut executable = Executable {
            test: test.into(),
            folders: plan.folders.clone(),
            objects: Vec::new(),
            read: plan.copies.iter().map(|(original, _)| original.clone()).collect(),
        };
        let mut cleared = lock(&self.cleared);
        for (source, object, read) in compiled.users_objects() {
            if cleared.insert(object.into()) {
                remove_if_there(&counters_of(object))?;
            }
            executable.objects.push((source.into(), object.into()));
            executable.read.extend(read.iter().filter(|file| plan.is_in_project(file)).cloned());
            executable.read.insert(source.into());
        }
        lock(&self.executables).insert(test.into(), Arc::new(executable));
        Ok(())
    }

    /// Fails if a file's tests have all ended but left no counters, which would read as 0%.
    pub fn check(&self, report: &FileReport) -> Result<()> {
        let Some(executable) = lock(&self.executables).get(&report.path).cloned() else { return Ok(()) };
        let was_cut_short = report.counts().broken > 0
            || report.results.iter().any(|result| result.verdict == Verdict::Aborted);
        let own = executable.objects.iter().find(|(source, _)| *source == report.path);
        if was_cut_short || own.is_none_or(|(_, object)| counters_of(object).is_file()) {
            return Ok(());
        }
        let message = format!("the program of {} has written no coverage counters", report.path.display());
        Err(Diagnostic::error(message).with_help(
            "coverage needs gcc or clang, and tests that run where they can write to the build root",
        ))
    }

    /// The measured files that have code in an executable, or whose text went into one.
    pub fn read(&self, gcov: &Gcov<'_>, ownership: &Ownership<'_>) -> Result<BTreeMap<PathBuf, Entry>> {
        let executables = Vec::from_iter(lock(&self.executables).values().cloned());
        let mut objects = BTreeMap::new();
        for executable in &executables {
            for (_, object) in &executable.objects {
                objects.entry(object).or_insert(executable);
            }
        }
        // A source in assembly has no notes.
        objects.retain(|object, _| object.with_extension("gcno").is_file());
        let counted = objects.into_par_iter().map(|(object, user)| Ok((gcov.read(object)?, user)));

        let mut names = HashMap::new();
        let mut name_of =
            |file: &Path| names.entry(file.to_owned()).or_insert_with(|| ownership.name_of(file)).clone();
        let mut entries = BTreeMap::<_, Entry>::new();
        for (files, user) in counted.collect::<Result<Vec<_>>>()? {
            for mut file in files {
                let Some(name) = name_of(&file.path)? else { continue };
                file.functions =
                    file.functions.into_iter().map(|(key, calls)| (as_written(key), calls)).collect();
                let entry = entries.entry(name).or_default();
                entry.user.get_or_insert_with(|| user.clone());
                entry.coverage.merge(file);
            }
        }
        for executable in &executables {
            let is_products = |file: &&PathBuf| ownership.is_source(file) || ownership.has_sources_by(file);
            for file in executable.read.iter().filter(is_products) {
                let Some(name) = name_of(file)? else { continue };
                let entry = entries.entry(name).or_default();
                entry.user.get_or_insert_with(|| executable.clone());
                entry.is_whole = ownership.is_source(file);
            }
        }
        Ok(entries)
    }
}

/// A source's `main` has another name in a test.
fn as_written((line, name): (usize, String)) -> (usize, String) {
    (line, if name == PRODUCT_MAIN { "main".into() } else { name })
}
