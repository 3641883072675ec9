//! Waits between runs for a change that may matter.
//!
//! A change only starts a run. That run checks every test file against the cache as any other does, and keeps a result
//! only if the executable is the same. So no result rests on our guess of which files a change affects.

mod events;
mod history;
mod inputs;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::cache::{Digest, digest_of_file};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{identity, resolved};
use events::{Batch, Events};
pub use history::History;
use inputs::Inputs;

/// How much later than a run we may hear of what it wrote, and how far a file's time may lag behind the clock.
const LAG: Duration = Duration::from_millis(100);

/// How many runs in a row may have no other cause than what the run before may have written.
const MOST_ECHOES: usize = 2;

/// Why there is another run.
pub enum Cause {
    /// From the project's folder, if they are in it.
    Changed(Vec<PathBuf>),
    Everything,
}

/// A change that may call for a run.
struct Change {
    path: PathBuf,
    /// The test files that must run again, even if their executables stay the same.
    users: Vec<PathBuf>,
    /// The last run may have made it itself, and would do so again and again.
    may_be_output: bool,
}

pub struct Watch {
    history: Arc<History>,
    events: Events,
    root: PathBuf,
    began: SystemTime,
    /// Of each input that has changed, when it last did.
    contents: HashMap<PathBuf, Option<Digest>>,
    /// Files that runs have been found to write.
    outputs: HashSet<PathBuf>,
    /// The causes of each of the latest runs that had no other than files which the run before may have written.
    echoes: Vec<HashSet<PathBuf>>,
    is_blind: bool,
}

impl Watch {
    /// The first run follows.
    pub fn start() -> Result<Self> {
        Ok(Self {
            history: Arc::default(),
            events: Events::start()?,
            root: resolved(Path::new(".")),
            began: SystemTime::now(),
            contents: HashMap::new(),
            outputs: HashSet::new(),
            echoes: Vec::new(),
            is_blind: false,
        })
    }

    /// Watches all below the working folder, which must be the project's. Returns what a request needs.
    pub fn enter_project(&mut self) -> Result<Arc<History>> {
        self.root = identity(Path::new("."));
        let watched = self.events.watch_tree(&self.root);
        self.is_blind = watched.is_err();
        watched.map(|()| self.history.clone())
    }

    /// Whether that has failed.
    pub fn is_blind(&self) -> bool {
        self.is_blind
    }

    /// How many test files the latest run had no need to run.
    pub fn kept_count(&self) -> usize {
        self.history.kept_count()
    }

    /// Notes the error that has stopped a run, perhaps before its project was known.
    pub fn note_failure(&self, error: &Diagnostic) {
        self.history.note(error);
        self.history.inputs().folders.insert(identity(Path::new(".")));
    }

    /// Returns when the next run is due. `is_ready` is called once all is watched, and `ignores` for each file that is
    /// taken for an output from now on.
    pub fn wait(&mut self, is_ready: impl FnOnce(), ignores: impl Fn(&Path)) -> Result<Cause> {
        let (end, run) = (Instant::now() + LAG, self.began..SystemTime::now());
        let mut missed = self.watch_inputs()?;
        is_ready();
        loop {
            let batch = self.next_batch(std::mem::take(&mut missed));
            let judged = batch.paths.into_iter().filter_map(|(path, heard)| {
                let is_during_run = heard < end || modified(&path).is_some_and(|time| run.contains(&time));
                self.judge(path, is_during_run)
            });
            let mut changes: Vec<_> = judged.collect();
            for change in Vec::from_iter(changes.extract_if(.., |change| self.is_output(change))) {
                ignores(self.shown(&change.path));
                self.outputs.insert(change.path);
            }
            if changes.is_empty() && !batch.is_everything {
                continue;
            }
            let users: HashSet<_> = changes.iter().flat_map(|change| &change.users).collect();
            self.history.affect(|test| batch.is_everything || users.contains(test));
            self.history.clear_outcome();
            if !batch.is_everything && changes.iter().all(|change| change.may_be_output) {
                self.echoes.push(changes.iter().map(|change| change.path.clone()).collect());
            } else {
                self.echoes.clear();
            }
            self.began = SystemTime::now();
            let paths = changes.iter().map(|change| self.shown(&change.path).into()).collect();
            return Ok(if batch.is_everything { Cause::Everything } else { Cause::Changed(paths) });
        }
    }

    /// Whether the run that a file has caused has changed it again. A test may also write a new file each time.
    fn is_output(&self, change: &Change) -> bool {
        let is_repeated = self.echoes.iter().any(|causes| causes.contains(&change.path));
        change.may_be_output && (is_repeated || self.echoes.len() >= MOST_ECHOES)
    }

    fn shown<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// Watches the folders of the inputs outside the project. Returns what has changed there since the run began.
    fn watch_inputs(&mut self) -> Result<Batch> {
        let inputs = self.history.inputs();
        let wanted = inputs
            .files
            .iter()
            .filter_map(|file| file.parent())
            .chain(inputs.folders.iter().map(|folder| &**folder));
        let mut batch = Batch::default();
        for folder in BTreeSet::from_iter(wanted) {
            if inputs.is_in_ours(folder) {
                continue;
            }
            let Some(folder) = folder.ancestors().find(|folder| folder.is_dir()) else { continue };
            if self.events.watch_folder(folder)? {
                let entries =
                    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
                let changed = entries.filter(|path| path.is_file() && modified(path) >= Some(self.began));
                let wanted = changed.filter(|path| is_wanted(&inputs, &self.root, path));
                batch.paths.extend(wanted.map(|path| (path, Instant::now() - LAG)));
            }
        }
        Ok(batch)
    }

    fn next_batch(&mut self, missed: Batch) -> Batch {
        let inputs = self.history.inputs();
        self.events.collect(missed, |path| is_wanted(&inputs, &self.root, path))
    }

    fn judge(&mut self, path: PathBuf, is_during_run: bool) -> Option<Change> {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let inputs = self.history.inputs();
        let (is_input, is_code, has_hooks) =
            (inputs.may_have(&path), inputs.is_code(&path), inputs.has_hooks);
        // The build reads a source after the first hooks, so it has seen what they wrote.
        let time_of_hooks = inputs.hooks_ended.filter(|_| is_code).map(|end| self.began - LAG..end);
        drop(inputs);

        let content = is_input.then(|| digest_of_file(&path));
        let is_same = content.is_some_and(|now| self.contents.insert(path.clone(), now.clone()) == Some(now));
        let is_from_hook = is_during_run
            && time_of_hooks.zip(modified(&path)).is_some_and(|(span, time)| span.contains(&time));
        // A file that changed and changed back during a run may have been read in between.
        let may_be_output = is_during_run && (is_same || !is_input);
        if is_from_hook
            || (is_same && !is_during_run && path.is_file())
            || (may_be_output && self.outputs.contains(&path))
        {
            return None;
        }

        let mut words = Vec::from_iter((!is_code && !path.is_dir()).then(|| name.clone()));
        let folder = path.parent().filter(|folder| *folder != self.root).and_then(Path::file_name);
        // A test may join the name of a data file to that of its folder. An editor's passing file is gone by now.
        if let Some(folder) = folder.filter(|_| !is_input && path.is_file()) {
            words.extend(["/", "\\", "\"", "\0"].map(|end| format!("{}{end}", folder.display())));
        }
        let users = self.history.users_of(&path, &words, &self.root);
        let matters = is_input
            || !users.is_empty()
            || self.history.complains_of(&name)
            || (has_hooks && path.is_file());
        matters.then_some(Change { path, users, may_be_output })
    }
}

/// Leaves out what a run writes, editors' and tools' own files, and whatever merely lies near an outer input.
fn is_wanted(inputs: &Inputs, root: &Path, path: &Path) -> bool {
    let is_hidden =
        |name: &std::ffi::OsStr| matches!(name.as_encoded_bytes(), [b'.' | b'#', ..] | [.., b'~']);
    let is_searched = path.parent().is_some_and(|folder| inputs.folders.contains(folder));
    let is_in_view = match path.strip_prefix(root) {
        _ if is_searched => !path.file_name().is_some_and(is_hidden),
        Ok(rest) => !rest.iter().any(is_hidden),
        Err(_) => false,
    };
    !inputs.is_product(path) && (is_in_view || inputs.leads_to_one(path))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
