//! What earlier runs of a watch have read and found, so that the next runs only the files that it must.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use memchr::memmem;

use super::inputs::Inputs;
use crate::base::diagnostic::Diagnostic;
use crate::base::memo::{Memo, lock};
use crate::base::paths::{identity, is_same_file, resolved};
use crate::c::messages::files_named;
use crate::suite::cache::{Digest, digest_of, digest_of_file};
use crate::suite::project::Project;
use crate::suite::workspace::Workspace;
use crate::suite::workspace::layout::Places;
use crate::suite::{FileReport, Report};

/// A [`Request`](crate::suite::Request) that has one keeps the results of unchanged executables.
#[derive(Debug, Default)]
pub struct History {
    state: Mutex<State>,
    inputs: Mutex<Inputs>,
}

#[derive(Debug, Default)]
struct State {
    tests: HashMap<PathBuf, Past>,
    /// Of the configuration files, which may say how executables are run.
    settings: Digest,
    /// The errors of the latest run, which may name files that no step has recorded.
    complaints: String,
    kept_count: usize,
}

/// One test file. Its paths are absolute.
#[derive(Debug, Default)]
struct Past {
    /// What the compiler has read for it.
    read: Vec<PathBuf>,
    executable: PathBuf,
    /// The words that start it, which may name a simulator's script.
    command: String,
    /// Of the executable that was run.
    digest: Option<Digest>,
    report: Option<FileReport>,
    is_affected: bool,
}

/// What a run tells its history.
impl History {
    /// Puts the files that a change has affected first, so that their results come at once. Returns how many.
    pub(in crate::suite) fn begin_run(&self, project: &Project, files: &mut [PathBuf]) -> usize {
        let mut state = lock(&self.state);
        let settings =
            digest_of(&Vec::from_iter(project.options.files_read.iter().map(|file| digest_of_file(file))));
        if state.settings != settings {
            *state = State { settings, ..State::default() };
        }
        let can_wait = |file: &PathBuf| state.tests.get(file).is_some_and(|past| !past.is_affected);
        files.sort_by_key(can_wait);
        files.partition_point(|file| !can_wait(file))
    }

    /// The last report of an executable that is up to date, if running it again could show nothing new.
    pub(in crate::suite) fn recall<'p>(
        &self,
        project: &Project,
        places: &Places,
        read: impl Iterator<Item = &'p PathBuf>,
    ) -> Option<FileReport> {
        let here = identity(Path::new("."));
        let now = Past {
            read: HashSet::<&PathBuf>::from_iter(read).into_iter().map(|file| here.join(file)).collect(),
            executable: here.join(&places.executable),
            command: format!("{:?}", project.test_command(Path::new(""))),
            digest: digest_of_file(&places.executable),
            ..Past::default()
        };
        let mut state = lock(&self.state);
        let past = std::mem::replace(state.tests.entry(places.test.clone()).or_default(), now);
        let now = &state.tests[&places.test];
        let is_same = (&past.digest, &past.command) == (&now.digest, &now.command) && !past.is_affected;
        Some(FileReport { is_kept: true, tool_output: String::new(), ..past.report.filter(|_| is_same)? })
    }

    pub(in crate::suite) fn end_run(&self, workspace: &Workspace<'_>, report: &Report) {
        self.inputs().add_consulted(&workspace.snapshot);
        let mut state = lock(&self.state);
        let mut earlier = std::mem::take(&mut state.tests);
        for file in &report.files {
            let past = earlier.remove(&file.path).unwrap_or_default();
            // Errors are shown only when their file ends, so it must end again in each run.
            let report = (file.counts().broken == 0).then(|| file.clone());
            state.tests.insert(file.path.clone(), Past { report, is_affected: false, ..past });
        }
        state.kept_count = report.files.iter().filter(|file| file.is_kept).count();
        drop(state);
        report.files.iter().flat_map(|file| &file.diagnostics).for_each(|diagnostic| self.note(diagnostic));
    }

    /// A step that has failed leaves no list of what it read, but its error names the file to mend.
    pub(super) fn note(&self, diagnostic: &Diagnostic) {
        if diagnostic.is_error() {
            let named = files_named(&diagnostic.message);
            let located = diagnostic.location.iter().map(|location| location.path.clone());
            self.inputs().files.extend(named.into_iter().chain(located).map(|file| resolved(&file)));
            lock(&self.state).complaints += &diagnostic.message;
        }
    }

    pub(in crate::suite) fn inputs(&self) -> MutexGuard<'_, Inputs> {
        lock(&self.inputs)
    }
}

/// What a watch asks of it.
impl History {
    pub(super) fn clear_outcome(&self) {
        let mut state = lock(&self.state);
        state.complaints.clear();
        state.kept_count = 0;
    }

    pub(super) fn kept_count(&self) -> usize {
        lock(&self.state).kept_count
    }

    pub(super) fn complains_of(&self, name: &str) -> bool {
        lock(&self.state).complaints.contains(name)
    }

    /// The test files that were built from `file`, or that have one of `words` in their programs.
    ///
    /// Their sources below `root` are searched too, as a compiler may turn a short string into instructions.
    pub(super) fn users_of(&self, file: &Path, words: &[String], root: &Path) -> Vec<PathBuf> {
        let has_word = |text: &[u8]| words.iter().any(|word| memmem::find(text, word.as_bytes()).is_some());
        let searched = Memo::default();
        let is_in = |path: &PathBuf| {
            searched.get(path.clone(), || std::fs::read(path).is_ok_and(|text| has_word(&text)))
        };
        let names_one = |past: &Past| {
            let sources = past.read.iter().filter(|read| read.starts_with(root));
            has_word(past.command.as_bytes()) || sources.chain([&past.executable]).any(is_in)
        };
        let uses = |past: &Past| {
            past.read.iter().any(|read| is_same_file(read, file)) || (!words.is_empty() && names_one(past))
        };
        lock(&self.state).tests.iter().filter(|(_, past)| uses(past)).map(|(test, _)| test.clone()).collect()
    }

    pub(super) fn affect(&self, is_affected: impl Fn(&PathBuf) -> bool) {
        lock(&self.state).tests.iter_mut().for_each(|(test, past)| past.is_affected |= is_affected(test));
    }
}
