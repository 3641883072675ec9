//! Compiles sources. An object is kept with its trace, and serves every test for which that trace holds.
//!
//! Each object has a new folder of its own, whose record is written last. So an interrupted compiler leaves nothing
//! that counts, and coverage data stays beside its object.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::symbols::Symbols;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::memo::{Memo, lock};
use crate::c::flags::{self, Define, Flag};
use crate::suite::cache::relevance::are_equivalent;
use crate::suite::cache::trace::{Trace, View};
use crate::suite::cache::{Digest, digest_of, digest_of_file, read_record, write_record};
use crate::suite::disk;
use crate::suite::project::Step;
use crate::suite::workspace::Workspace;

const RECORD: &str = "record";

/// How many objects with other defines are tried. Where each test needs its own, trying all would be quadratic.
const MAX_OTHER_DEFINES: usize = 16;

/// One source, and how it is compiled.
pub struct Job<'a> {
    pub source: &'a Path,
    pub flags: Vec<Flag>,
    /// The test's own. They matter only to a source that finds something there.
    pub generated_folders: &'a [PathBuf],
    pub folders: &'a [PathBuf],
    pub forced_includes: Vec<PathBuf>,
    pub view: &'a View<'a>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Object {
    pub path: PathBuf,
    pub digest: Digest,
    pub trace: Trace,
    /// Those that it was made with.
    defines: Vec<Define>,
    #[serde(skip)]
    symbols: OnceLock<Symbols>,
}

impl Object {
    pub fn symbols(&self) -> &Symbols {
        self.symbols.get_or_init(|| Symbols::read(&self.path))
    }
}

/// An object, and the compiler's warnings if it had to run.
pub type Outcome = Result<(Arc<Object>, String)>;

/// The objects that exist for one source and set of flags.
type Variants = Arc<Mutex<Vec<Arc<Object>>>>;

pub struct Objects<'a> {
    pub workspace: &'a Workspace<'a>,
    /// How often the compiler has run.
    pub runs: AtomicUsize,
    /// By their folder.
    variants: Memo<PathBuf, Variants>,
    working_folder: Option<PathBuf>,
}

impl<'a> Objects<'a> {
    pub fn new(workspace: &'a Workspace<'a>) -> Self {
        let working_folder = std::env::current_dir().ok();
        Self { workspace, runs: AtomicUsize::new(0), variants: Memo::default(), working_folder }
    }

    pub fn compile(&self, job: &Job<'_>) -> Outcome {
        self.workspace.project.hooks.around(Step::Compile, job.source, || self.find_or_compile(job))
    }

    fn find_or_compile(&self, job: &Job<'_>) -> Outcome {
        let (folder, variants) = self.variants(job);
        // Held while compiling, so that a test that needs the same object waits for it.
        let mut variants = lock(&variants);
        if let Some(object) = self.choose(&variants, job) {
            return Ok((object, String::new()));
        }
        let (object, warnings) = self.run_compiler(job, &folder)?;
        let object = Arc::new(object);
        variants.push(object.clone());
        Ok((object, warnings))
    }

    /// Those in which this run has looked for objects.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.variants.keys()
    }

    /// The object, if it is up to date.
    pub fn find(&self, job: &Job<'_>) -> Option<Arc<Object>> {
        self.choose(&lock(&self.variants(job).1), job)
    }

    /// The objects that differ from the job's in no more than defines and the files that were found, and their folder.
    fn variants(&self, job: &Job<'_>) -> (PathBuf, Variants) {
        let given = [job.source].into_iter().chain(job.forced_includes.iter().map(PathBuf::as_path));
        let files: Vec<_> = given.map(|path| job.view.portable(path)).collect();
        let others: Vec<_> = job.flags.iter().filter(|flag| !matches!(flag, Flag::Define(_))).collect();
        let flags = (others, self.workspace.snapshot.digests_of_named(&job.flags), job.folders);
        // Debug information and coverage data hold the working folder.
        let key = digest_of(&(files, flags, &self.workspace.toolchain.identity, &self.working_folder));
        let folder = self.workspace.layout.objects.join(&key[..16]);
        let variants = self.variants.get(folder.clone(), || Arc::new(Mutex::new(load(&folder))));
        (folder, variants)
    }

    fn defines(&self, job: &Job<'_>) -> Vec<Define> {
        flags::defines(&self.workspace.toolchain.compiler.flags)
            .chain(flags::defines(&job.flags))
            .cloned()
            .collect()
    }

    /// An object with the very same defines is preferred, as that is quicker to tell.
    fn choose(&self, variants: &[Arc<Object>], job: &Job<'_>) -> Option<Arc<Object>> {
        let defines = self.defines(job);
        let (same, others): (Vec<_>, Vec<_>) = variants.iter().partition(|object| object.defines == defines);
        // What `-Xclang` and its like hand on may use a name where we do not look.
        let is_opaque = |flag: &Flag| matches!(flag, Flag::Other(words) if words[0].starts_with("-X"));
        let is_opaque = job.flags.iter().chain(&self.workspace.toolchain.compiler.flags).any(is_opaque);
        let tried = if is_opaque { 0 } else { MAX_OTHER_DEFINES };
        let serves = |object: &&Arc<Object>| {
            job.view.is_current(&object.trace)
                && are_equivalent(&object.defines, &defines, || job.view.words(&object.trace))
        };
        same.into_iter().chain(others.into_iter().take(tried)).find(serves).cloned()
    }

    fn run_compiler(&self, job: &Job<'_>, variants: &Path) -> Result<(Object, String)> {
        let scratch = fs::create_dir_all(variants)
            .and_then(|()| tempfile::Builder::new().prefix("").tempdir_in(variants))
            .map_err(|cause| Diagnostic::io("write to", variants, &cause))?;
        let folder = variants.join(scratch.path().file_name().unwrap_or_default());
        let path = folder.join(job.source.file_name().unwrap_or_default()).with_extension("o");

        let folders = [job.generated_folders, job.folders].concat();
        let compiler =
            self.workspace.toolchain.compiler_with(job.source, &job.flags, &folders, &job.forced_includes);

        self.runs.fetch_add(1, Ordering::Relaxed);
        let start = SystemTime::now();
        let (warnings, inputs) = compiler.compile(job.source, &path)?;
        let digest = digest_of_file(&path)
            .ok_or_else(|| Diagnostic::io("read", &path, &"the compiler made no object"))?;
        // Without a whole list of what was read, the object is good for this run alone.
        let is_whole = self.workspace.toolchain.lists_all_inputs && !inputs.is_empty();
        let trace = job.view.trace(&inputs, start);
        let trace = if is_whole { trace } else { trace.never_current() };
        let object = Object { path, digest, trace, defines: self.defines(job), symbols: OnceLock::new() };
        write_record(&folder.join(RECORD), &object)?;
        drop(scratch.keep());
        Ok((object, warnings))
    }
}

fn load(variants: &Path) -> Vec<Arc<Object>> {
    let folders = disk::children(variants).unwrap_or_default();
    let objects = folders.iter().filter_map(|folder| read_record::<Object>(&folder.join(RECORD)));
    objects
        .filter(|object| digest_of_file(&object.path).as_ref() == Some(&object.digest))
        .map(Arc::new)
        .collect()
}

/// Removes the objects that no test uses any more. What cannot be removed does no harm.
pub fn sweep(folders: &[PathBuf], used: &[PathBuf]) {
    // Only the last parts are compared, as the build root has many spellings.
    let place = |folder: &Path| PathBuf::from_iter(folder.iter().rev().take(2));
    let used: HashSet<_> = used.iter().filter_map(|object| object.parent().map(place)).collect();
    let is_ours = |folder: &&PathBuf| {
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        name.len() == 16 && name.iter().all(u8::is_ascii_hexdigit)
    };
    for variants in folders.iter().filter(is_ours) {
        for folder in disk::children(variants).unwrap_or_default() {
            if !used.contains(&place(&folder)) {
                let _ = fs::remove_dir_all(folder);
            }
        }
        let _ = fs::remove_dir(variants);
    }
}
