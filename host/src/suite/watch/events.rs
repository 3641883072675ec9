//! Hears of changed files from the system, and of Enter from the user.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{ModifyKind, RenameMode};
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::diagnostic::{Diagnostic, Result};

/// An editor saves in several steps. They are over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(15);

/// A file that never stops changing must not hold up the others.
const MOST_PATIENCE: Duration = Duration::from_millis(500);

enum Message {
    Changed(PathBuf, Instant),
    /// The user asks for it, or the system has lost track.
    Everything,
}

/// Changes that came together.
#[derive(Default)]
pub struct Batch {
    /// Each with the time of its latest change.
    pub paths: BTreeMap<PathBuf, Instant>,
    pub is_everything: bool,
}

pub struct Events {
    watcher: RecommendedWatcher,
    messages: Receiver<Message>,
    /// Those that are watched with all below them.
    trees: Vec<PathBuf>,
    folders: HashSet<PathBuf>,
}

impl Events {
    pub fn start() -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let keyboard = sender.clone();
        std::thread::spawn(move || {
            std::io::stdin()
                .lines()
                .map_while(std::io::Result::ok)
                .try_for_each(|_| keyboard.send(Message::Everything))
        });
        let hear = move |event: notify::Result<notify::Event>| {
            for message in messages_of(event) {
                let _ = sender.send(message);
            }
        };
        let config =
            notify::Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let watcher =
            RecommendedWatcher::new(hear, config).map_err(|cause| refusal(Path::new("files"), &cause))?;
        Ok(Self { watcher, messages, trees: Vec::new(), folders: HashSet::new() })
    }

    fn is_in_tree(&self, path: &Path) -> bool {
        self.trees.iter().any(|tree| path.starts_with(tree))
    }

    pub fn watch_tree(&mut self, folder: &Path) -> Result<()> {
        if !self.is_in_tree(folder) {
            self.watcher.watch(folder, RecursiveMode::Recursive).map_err(|cause| refusal(folder, &cause))?;
            self.trees.push(folder.into());
        }
        Ok(())
    }

    /// Returns whether it was not watched until now.
    pub fn watch_folder(&mut self, folder: &Path) -> Result<bool> {
        if self.is_in_tree(folder) || self.folders.contains(folder) {
            return Ok(false);
        }
        match self.watcher.watch(folder, RecursiveMode::NonRecursive) {
            Err(cause) if folder.is_dir() => return Err(refusal(folder, &cause)),
            Err(_) => {}
            Ok(()) => drop(self.folders.insert(folder.into())),
        }
        Ok(true)
    }

    /// Adds to `batch`. If that is empty, this waits for a change that `is_wanted`.
    pub fn collect(&mut self, mut batch: Batch, is_wanted: impl Fn(&Path) -> bool) -> Batch {
        let mut first = (!batch.paths.is_empty()).then(Instant::now);
        let mut latest = Instant::now();
        loop {
            let message = match first {
                None => self.messages.recv().ok(),
                Some(first) if first.elapsed() > MOST_PATIENCE => None,
                Some(_) => self.messages.recv_timeout(QUIET.saturating_sub(latest.elapsed())).ok(),
            };
            match message {
                None => return batch,
                Some(Message::Everything) => batch.is_everything = true,
                Some(Message::Changed(path, _)) if !is_wanted(&path) => continue,
                Some(Message::Changed(path, time)) => {
                    // A watch ends with its folder, and a new folder of that name needs its own.
                    if self.folders.remove(&path) {
                        let _ = self.watcher.unwatch(&path);
                    }
                    batch.paths.insert(path, time);
                }
            }
            latest = Instant::now();
            first.get_or_insert(latest);
        }
    }
}

fn messages_of(event: notify::Result<notify::Event>) -> Vec<Message> {
    let event = match event {
        // Each of its two names has had an event of its own.
        Ok(event) if event.kind == EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => {
            return Vec::new();
        }
        Ok(event) if !event.need_rescan() => event,
        // A folder that was made and removed at once, as those of objects are.
        Err(notify::Error { kind: notify::ErrorKind::PathNotFound, .. }) => return Vec::new(),
        _ => return vec![Message::Everything],
    };
    // Some systems call a folder modified whenever a file in it is.
    let is_in_place = matches!(event.kind, EventKind::Modify(how) if !matches!(how, ModifyKind::Name(_)));
    let paths = event.paths.into_iter().filter(|path| !(is_in_place && path.is_dir()));
    paths.map(|path| Message::Changed(path, Instant::now())).collect()
}

fn refusal(folder: &Path, cause: &notify::Error) -> Diagnostic {
    let error = Diagnostic::io("watch", folder, cause);
    match cause.kind {
        notify::ErrorKind::MaxFilesWatch => {
            error.with_help("start in a folder with less below it, or raise `fs.inotify.max_user_watches`")
        }
        _ => error,
    }
}
