//! Finds the lines of code that is in no executable, by compiling its file apart, or else from its text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::counters::Entry;
use super::gcov::Gcov;
use super::{list, text};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::is_same_file;
use crate::base::source::Source;
use crate::c::flags::Flag;
use crate::c::is_cpp;
use crate::suite::FileCoverage;
use crate::suite::build::{Objects, compile_apart, keep_objects};

struct Completed {
    file: FileCoverage,
    /// If it had to be compiled apart.
    object: Option<Result<PathBuf>>,
    warnings: Vec<Diagnostic>,
}

/// The files that have any code, with all of it.
pub fn complete_all(
    entries: BTreeMap<PathBuf, Entry>,
    objects: &Objects<'_>,
    gcov: &Gcov<'_>,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Vec<FileCoverage>> {
    let completed = entries.into_par_iter().map(|(path, entry)| complete(path, entry, objects, gcov));
    let (mut files, mut kept, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for Completed { file, object, warnings } in completed.collect::<Result<Vec<_>>>()? {
        remarks.extend(warnings);
        match object {
            Some(Ok(object)) => kept.push(object),
            Some(Err(error)) if !file.lines.is_empty() => failures.push((file.path.clone(), error)),
            _ => {}
        }
        if !file.lines.is_empty() {
            files.push(file);
        }
    }
    keep_objects(&objects.workspace.layout, "(untested)", kept)?;
    remarks.extend(estimates_warning(&failures));
    Ok(files)
}

/// Adds the functions of a file that are in no executable, and takes out what its comments exclude.
fn complete(path: PathBuf, entry: Entry, objects: &Objects<'_>, gcov: &Gcov<'_>) -> Result<Completed> {
    let source = Source::read(&path)?;
    let mut file = FileCoverage { path, is_linked: entry.user.is_some(), ..entry.coverage };
    // Where all of a source is linked, what is missing stands under an `#if` that no test meets.
    let missing = if entry.is_whole { Vec::new() } else { text::missing_functions(&source, &file) };
    let mut object = None;
    if !missing.is_empty() || !file.is_linked {
        let user = entry.user.as_ref().map(|user| (user.test.as_path(), &user.folders[..]));
        let compiled = compile_apart(objects, &file.path, user, &flags_for(&file.path, objects, gcov));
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
fn flags_for(file: &Path, objects: &Objects<'_>, gcov: &Gcov<'_>) -> Vec<Flag> {
    let mut flags = vec![Flag::other("--coverage"), Flag::other("-w")];
    if !objects.workspace.project.extensions.is_source(&file.to_string_lossy()) && !is_cpp(file) {
        let keep = if gcov.is_for_clang { "-femit-all-decls" } else { "-fkeep-inline-functions" };
        flags.extend(["-xc", "-O0", "-fgnu89-inline", keep].map(Flag::other));
    }
    flags
}

fn estimates_warning(failures: &[(PathBuf, Diagnostic)]) -> Option<Diagnostic> {
    let (_, first) = failures.first()?;
    let paths: Vec<_> = failures.iter().map(|(path, _)| path.clone()).collect();
    let reason = first.message.lines().find(|line| line.to_lowercase().contains("error: "));
    let warning = Diagnostic::warning(format!(
        "the untested code of these does not compile alone, so its lines are estimated: {}\nthe first error is: {}",
        list(&paths),
        reason.unwrap_or(&first.message)
    ));
    Some(warning.with_help("to leave a file out, name it under `:gcov: :gcovr: :report_exclude:`"))
}
