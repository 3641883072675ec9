//! Compiles sources. An object is kept with its trace, and serves every test for which that trace holds.
//!
//! Each object has a new folder of its own, whose record is written last. So an interrupted compiler leaves nothing
//! that counts, and coverage data stays beside its object.

use std::collections::HashSet;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::build::Build;
use super::depfile;
use super::disk::{self, Memo};
use super::toolchain::{named_files, run_tool, split_defines};
use super::trace::{Digest, Trace, View, digest_of, digest_of_file};
use crate::diagnostic::{Diagnostic, Result};

const RECORD: &str = "record.json";

/// One source, and how it is compiled.
pub struct Job<'a> {
    pub source: &'a Path,
    pub flags: Vec<String>,
    /// The test's own. They matter only to a source that finds something there.
    pub generated_folders: &'a [PathBuf],
    pub folders: &'a [PathBuf],
    pub forced_includes: Vec<PathBuf>,
    pub view: &'a View<'a>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    pub path: PathBuf,
    pub digest: Digest,
    pub trace: Trace,
    /// The preprocessor's output by which it was found, which is kept with it.
    #[serde(skip)]
    pub preprocessed: Option<PathBuf>,
}

/// The objects that exist for one source and set of flags.
type Variants = Arc<Mutex<Vec<Arc<Object>>>>;

pub type Objects = Memo<PathBuf, Variants>;

/// Where the compiler stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Preprocess,
    Compile,
}

impl Build<'_> {
    /// The object, and the compiler's warnings if it had to run.
    pub fn compile(&self, job: &Job<'_>) -> Result<(Arc<Object>, String)> {
        self.find_or_make(&self.folder_for(job, Stage::Compile), job, Stage::Compile, &|object| {
            job.view.is_current(&object.trace)
        })
    }

    /// The object, if it is up to date.
    pub fn find_object(&self, job: &Job<'_>) -> Option<Arc<Object>> {
        let variants = self.variants(&self.folder_for(job, Stage::Compile));
        disk::lock(&variants).iter().find(|object| job.view.is_current(&object.trace)).cloned()
    }

    /// As [`Self::compile`], for a source that is worth preprocessing first: tests whose defines differ in nothing that
    /// it uses then share its object.
    pub fn compile_large(&self, job: &Job<'_>) -> Result<(Arc<Object>, String)> {
        let is_current = |text: &Object| job.view.is_current(&text.trace);
        let (text, _) =
            self.find_or_make(&self.folder_for(job, Stage::Preprocess), job, Stage::Preprocess, &is_current)?;
        let folder = self.folder_of_key(&(&text.digest, split_defines(&job.flags).1), job);
        // If a file was edited meanwhile, the object may not be of that text.
        let (object, warnings) =
            self.find_or_make(&folder, job, Stage::Compile, &|object| object.trace.is_reliable())?;
        Ok((Arc::new(Object { preprocessed: Some(text.path.clone()), ..Object::clone(&object) }), warnings))
    }

    fn folder_for(&self, job: &Job<'_>, stage: Stage) -> PathBuf {
        let forced: Vec<_> = job.forced_includes.iter().map(|path| job.view.portable(path)).collect();
        self.folder_of_key(&(stage, &job.flags, job.folders, forced), job)
    }

    fn folder_of_key(&self, key: &impl Debug, job: &Job<'_>) -> PathBuf {
        let files = (job.view.portable(job.source), named_files(&job.flags, &self.snapshot));
        // Debug information and coverage data hold the working folder.
        let key = digest_of(&(key, files, &self.toolchain.identity, &self.working_folder));
        self.layout.objects.join(&key[..16])
    }

    fn variants(&self, folder: &Path) -> Variants {
        self.objects.get(folder.into(), || Arc::new(Mutex::new(load(folder))))
    }

    fn find_or_make(
        &self,
        folder: &Path,
        job: &Job<'_>,
        stage: Stage,
        serves: &dyn Fn(&Object) -> bool,
    ) -> Result<(Arc<Object>, String)> {
        let variants = self.variants(folder);
        // Held while compiling, so that a test that needs the same object waits for it.
        let mut variants = disk::lock(&variants);
        if let Some(object) = variants.iter().find(|object| serves(object)) {
            return Ok((object.clone(), String::new()));
        }
        let (object, warnings) = self.run_compiler(job, stage, folder)?;
        let object = Arc::new(object);
        variants.push(object.clone());
        Ok((object, warnings))
    }

    fn run_compiler(&self, job: &Job<'_>, stage: Stage, variants: &Path) -> Result<(Object, String)> {
        let (stage_flag, extension) = if stage == Stage::Compile { ("-c", "o") } else { ("-E", "i") };
        let scratch = fs::create_dir_all(variants)
            .and_then(|()| tempfile::Builder::new().prefix("").tempdir_in(variants))
            .map_err(|cause| Diagnostic::io("write to", variants, &cause))?;
        let folder = variants.join(scratch.path().file_name().unwrap_or_default());
        let name = folder.join(job.source.file_name().unwrap_or_default());
        let (path, rule) = (name.with_extension(extension), name.with_extension("d"));

        let mut command = self.toolchain.command(&self.toolchain.compiler);
        for include_folder in job.generated_folders.iter().chain(job.folders) {
            command.arg("-I").arg(include_folder);
        }
        command.args(&job.flags);
        for header in &job.forced_includes {
            command.arg("-include").arg(header);
        }
        command.args(["-MD", "-MF"]).arg(&rule).arg(stage_flag).arg(job.source).arg("-o").arg(&path);

        self.work.compiled.fetch_add(usize::from(stage == Stage::Compile), Ordering::Relaxed);
        let start = SystemTime::now();
        let warnings = run_tool(&mut command, &format!("compile {}", job.source.display()))?;
        let digest = digest_of_file(&path)
            .ok_or_else(|| Diagnostic::io("read", &path, &"the compiler made no object"))?;
        // Without a list of what was read, the object is good for this run alone.
        let inputs = fs::read(&rule).map(|rule| depfile::prerequisites(&rule)).unwrap_or_default();
        let trace = if inputs.is_empty() { Trace::default() } else { job.view.trace(&inputs, start) };
        let object = Object { path, digest, trace, preprocessed: None };
        disk::write_record(&folder.join(RECORD), &object)?;
        drop(scratch.keep());
        Ok((object, warnings))
    }
}

fn load(variants: &Path) -> Vec<Arc<Object>> {
    let folders = disk::children(variants).unwrap_or_default();
    let objects = folders.iter().filter_map(|folder| disk::read_record::<Object>(&folder.join(RECORD)));
    objects
        .filter(|object| digest_of_file(&object.path).as_ref() == Some(&object.digest))
        .map(Arc::new)
        .collect()
}

/// Removes the objects that no test uses any more. What cannot be removed does no harm.
pub fn sweep(objects: &Path, used: &[PathBuf]) {
    // Only the last parts are compared, as the build root has many spellings.
    let place = |folder: &Path| PathBuf::from_iter(folder.iter().rev().take(2));
    let used: HashSet<_> = used.iter().filter_map(|object| object.parent().map(place)).collect();
    let is_ours = |folder: &&PathBuf| {
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        name.len() == 16 && name.iter().all(u8::is_ascii_hexdigit)
    };
    for variants in disk::children(objects).unwrap_or_default().iter().filter(is_ours) {
        for folder in disk::children(variants).unwrap_or_default() {
            if !used.contains(&place(&folder)) {
                let _ = fs::remove_dir_all(folder);
            }
        }
        let _ = fs::remove_dir(variants);
    }
}
