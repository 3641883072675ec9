//! Tells whether a step would give the same result again.
//!
//! A step leaves a [`Trace`]: the files that it read and the names that it looked for. Its fingerprint covers the
//! files' contents and where each name is found, so a new header that hides an old one counts as a change too.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::hash::Hash;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::references::{KeptReferences, References};
use super::relevance::{Words, words_in_file};
use super::{Digest, Digester, digest_of, digest_of_file};
use crate::base::memo::Memo;
use crate::c::Include;
use crate::c::flags::Flag;
use crate::suite::disk::{files_below, folder_of, tidy};

/// Stands for a test's own mock folder in a trace, so that it holds for another test with the same mocks.
const MOCKS: &str = "<mocks>";

/// What a step depended on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trace {
    /// Those that were read come first. The others may be absent.
    files: Vec<PathBuf>,
    read_count: usize,
    names: Vec<String>,
    /// Empty if a file changed during the step, or not all inputs are known. The step then never counts as done.
    fingerprint: Digest,
}

impl Trace {
    pub fn never_current(self) -> Self {
        Self { fingerprint: Digest::new(), ..self }
    }

    pub fn read(&self) -> &[PathBuf] {
        self.files.get(..self.read_count).unwrap_or_default()
    }

    /// Whether a file of this name was read or asked for.
    pub fn mentions(&self, file_name: &str) -> bool {
        self.names.iter().any(|name| name == file_name)
    }
}

#[derive(Clone)]
struct Content {
    digest: Option<Digest>,
    modified: Option<SystemTime>,
}

struct Listing {
    /// In lower case, as some file systems ignore it.
    names: HashSet<String>,
    has_precompiled: bool,
}

/// The extensions of precompiled headers.
const PRECOMPILED: [&str; 2] = [".gch", ".pch"];

/// The user's and the system's files, each read once in a run.
#[derive(Default)]
pub struct Snapshot {
    contents: Memo<PathBuf, Content>,
    references: Memo<PathBuf, Arc<References>>,
    kept_references: KeptReferences,
    words: Memo<PathBuf, Words>,
    listings: Memo<PathBuf, Arc<Listing>>,
    /// For each include path, where on it each name is found.
    searches: Memo<Vec<PathBuf>, Arc<Memo<String, Digest>>>,
}

impl Snapshot {
    /// `record` is where it keeps what the next run need not find out again.
    pub fn new(record: PathBuf) -> Self {
        Self { kept_references: KeptReferences::new(record), ..Self::default() }
    }

    pub fn write_record(&self) {
        self.kept_references.write();
    }

    fn content(&self, path: &Path) -> Content {
        self.contents.get(path.into(), || Content { modified: modified(path), digest: digest_of_file(path) })
    }

    pub fn digest(&self, path: &Path) -> Option<Digest> {
        self.content(path).digest
    }

    /// The files that were asked for, whether or not they exist, and the folders that were searched.
    pub fn consulted(&self) -> (Vec<PathBuf>, Vec<PathBuf>) {
        (self.contents.keys(), self.listings.keys())
    }

    pub fn words(&self, file: &Path) -> Words {
        self.words.get(file.into(), || words_in_file(file))
    }

    /// Of the files that flags name.
    pub fn digests_of_named(&self, flags: &[Flag]) -> Vec<Option<Digest>> {
        let named = flags.iter().flat_map(Flag::named_files);
        named
            .flat_map(|path| [self.digest(path)].into_iter().chain(self.digests_of_precompiled(path)))
            .collect()
    }

    /// Of what a compiler reads in place of a header. Its depfile names neither of them.
    fn digests_of_precompiled(&self, header: &Path) -> Vec<Option<Digest>> {
        let (folder, name) = (folder_of(header), header.file_name().unwrap_or_default().to_string_lossy());
        let listing = self.listing(&folder);
        if !listing.has_precompiled {
            return Vec::new();
        }
        let names = PRECOMPILED.map(|extension| format!("{name}{extension}"));
        let listed = names.iter().filter(|name| listing.names.contains(&name.to_lowercase()));
        // It may be a folder of several.
        listed.flat_map(|name| files_below(&folder.join(name))).map(|file| self.digest(&file)).collect()
    }

    fn listing(&self, folder: &Path) -> Arc<Listing> {
        self.listings.get(folder.into(), || {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let names: HashSet<_> =
                entries.map(|entry| entry.file_name().to_string_lossy().to_lowercase()).collect();
            let has_precompiled = names.iter().any(|name| PRECOMPILED.iter().any(|end| name.ends_with(end)));
            Arc::new(Listing { names, has_precompiled })
        })
    }

    /// Of the folders of an include path that have a name, and of what a compiler would read in its place.
    fn search(&self, folders: &[(&PathBuf, Arc<Listing>)], name: &str) -> Digest {
        let first = match Path::new(name).components().next() {
            Some(Component::Normal(first)) => Some(first.to_string_lossy().to_lowercase()),
            _ => None,
        };
        let (mut holders, mut precompiled) = (Vec::<&PathBuf>::new(), Vec::new());
        for (folder, listing) in folders {
            if listing.has_precompiled || first.as_ref().is_none_or(|first| listing.names.contains(first)) {
                let path = folder.join(name);
                holders.extend(path.is_file().then_some(*folder));
                precompiled.extend(self.digests_of_precompiled(&path));
            }
        }
        digest_of(&(holders, precompiled))
    }
}

/// What a path in a trace stands for, given a test's folder of mocks.
pub fn actual(path: &Path, mocks: &Path) -> PathBuf {
    path.strip_prefix(MOCKS).map_or_else(|_| path.into(), |rest| mocks.join(rest))
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

/// The files as one test's steps see them.
pub struct View<'a> {
    snapshot: &'a Snapshot,
    /// Files below it change during a run, so they are read afresh.
    per_test: PathBuf,
    mocks: &'a Path,
    /// The generated files that each name would find.
    generated: HashMap<PathBuf, Vec<PathBuf>>,
    folders: &'a [PathBuf],
    found: Arc<Memo<String, Digest>>,
}

impl<'a> View<'a> {
    /// `folders` is the include path, less any folder of generated files.
    pub fn new(
        snapshot: &'a Snapshot,
        build_root: &'a Path,
        mocks: &'a Path,
        folders: &'a [PathBuf],
    ) -> Self {
        let found = snapshot.searches.get(folders.to_vec(), Arc::default);
        Self {
            snapshot,
            per_test: tidy(&build_root.join("test")),
            mocks,
            generated: HashMap::new(),
            folders,
            found,
        }
    }

    /// Puts folders of generated files, which must be complete, in front of the include path.
    pub fn with_generated(mut self, folders: &[PathBuf]) -> Self {
        for folder in folders {
            for file in files_below(folder) {
                let (name, portable) = (file.strip_prefix(folder).unwrap_or(&file), self.portable(&file));
                self.generated.entry(name.into()).or_default().push(portable);
            }
        }
        self
    }

    /// A path in the form that is the same for every test.
    pub fn portable(&self, path: &Path) -> PathBuf {
        path.strip_prefix(self.mocks).map_or_else(|_| path.into(), |rest| Path::new(MOCKS).join(rest))
    }

    pub fn is_current(&self, trace: &Trace) -> bool {
        self.fingerprint(trace) == trace.fingerprint
    }

    /// The words of each file of a trace.
    pub fn words(&self, trace: &Trace) -> Vec<Words> {
        let words = |file: PathBuf| {
            if file.starts_with(&self.per_test) { words_in_file(&file) } else { self.snapshot.words(&file) }
        };
        trace.files.iter().map(|file| words(actual(file, self.mocks))).collect()
    }

    /// The trace of a step that began at `start` and read `inputs`.
    pub fn trace(&self, inputs: &[PathBuf], start: SystemTime) -> Trace {
        let (mut read, mut files, mut names) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let sources =
            inputs.iter().filter(|input| input.extension().is_some_and(|extension| extension == "c"));
        let source_folders: Vec<_> = sources.map(|source| folder_of(source)).collect();
        let mut is_whole = true;
        for input in inputs.iter().map(|input| tidy(input)).collect::<BTreeSet<_>>() {
            // A macro or a system header may have named it, by one of its path's endings.
            let parts: Vec<_> =
                self.portable(&input).iter().map(|part| part.to_string_lossy().into_owned()).collect();
            names.extend((1..=parts.len().min(2)).map(|count| parts[parts.len() - count..].join("/")));
            let references = self.references_of(&input, &source_folders);
            is_whole &= !references.has_unknown;
            for Include { name, is_quoted } in &references.includes {
                if *is_quoted {
                    files.insert(self.portable(&tidy(&folder_of(&input).join(name))));
                }
                names.insert(name.clone());
            }
            read.insert(self.portable(&input));
        }
        let files = read.iter().chain(files.difference(&read)).cloned().collect();
        let mut trace =
            Trace { files, read_count: read.len(), names: Vec::from_iter(names), ..Trace::default() };
        let fingerprint = self.fingerprint(&trace);
        if is_whole && inputs.iter().all(|input| self.is_steady(&tidy(input), start)) {
            trace.fingerprint = fingerprint;
        }
        trace
    }

    /// Whether the content that was hashed is the one that the step saw.
    fn is_steady(&self, input: &Path, start: SystemTime) -> bool {
        let Some(now) = modified(input) else { return false };
        input.starts_with(&self.per_test)
            || (self.snapshot.content(input).modified == Some(now)
                && !(start..SystemTime::now()).contains(&now))
    }

    /// The compiler's own headers are taken to have none.
    fn references_of(&self, file: &Path, source_folders: &[PathBuf]) -> Arc<References> {
        if file.starts_with(&self.per_test) {
            Arc::new(References::in_text(file, fs::read(file).unwrap_or_default()))
        } else if file.is_relative()
            || self.folders.iter().chain(source_folders).any(|folder| file.starts_with(folder))
        {
            let snapshot = self.snapshot;
            snapshot.references.get(file.into(), || snapshot.kept_references.of(file, snapshot.digest(file)))
        } else {
            Arc::default()
        }
    }

    fn fingerprint(&self, trace: &Trace) -> Digest {
        let mut hasher = Digester::default();
        for file in trace.files.iter().map(|file| actual(file, self.mocks)) {
            let digest = if file.starts_with(&self.per_test) {
                digest_of_file(&file)
            } else {
                self.snapshot.digest(&file)
            };
            digest.hash(&mut hasher);
            if file.is_relative() && !file.starts_with(&self.per_test) {
                self.snapshot.digests_of_precompiled(&file).hash(&mut hasher);
            }
        }
        let folders: Vec<_> =
            self.folders.iter().map(|folder| (folder, self.snapshot.listing(folder))).collect();
        for name in &trace.names {
            let found = self.found.get(name.clone(), || self.snapshot.search(&folders, name));
            (found, self.generated.get(Path::new(name))).hash(&mut hasher);
        }
        hasher.digest()
    }
}
