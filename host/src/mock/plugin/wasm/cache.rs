//! Keeps compiled components between runs.
//!
//! An entry is native code, so it is used only from a folder that is the user's alone, and only if it is whole.
//! Whatever goes wrong here, the component is compiled again.

use std::fs::{self, DirBuilder};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use wasmtime::Engine;
use wasmtime::component::Component;

const FOLDER_VARIABLE: &str = "CMOCK_HOST_CACHE";
const EXTENSION: &str = "cwasm";

/// Each build of a plugin adds one, so the oldest have to go.
const MAX_ENTRIES: usize = 64;

pub fn compile(engine: &Engine, bytes: &[u8]) -> wasmtime::Result<Component> {
    let entry = private_folder().map(|folder| Entry::new(folder, engine, bytes));
    if let Some(component) = entry.as_ref().and_then(|entry| entry.read(engine)) {
        return Ok(component);
    }
    let component = Component::from_binary(engine, bytes)?;
    if let Some(entry) = entry {
        // A full or read-only disk only makes the next run slower.
        let _ = entry.write(&component.serialize()?);
    }
    Ok(component)
}

/// A file that holds a checksum and then the code.
struct Entry {
    folder: PathBuf,
    /// Of the component, the compiler and the processor.
    key: blake3::Hash,
}

impl Entry {
    fn new(folder: PathBuf, engine: &Engine, bytes: &[u8]) -> Self {
        let mut compiler = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut compiler);
        Self {
            folder,
            key: blake3::Hasher::new().update(&compiler.finish().to_le_bytes()).update(bytes).finalize(),
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(self.key.to_hex().as_str()).with_extension(EXTENSION)
    }

    /// It depends on the key, so one entry cannot pass for another.
    fn checksum(&self, code: &[u8]) -> blake3::Hash {
        blake3::keyed_hash(self.key.as_bytes(), code)
    }

    fn read(&self, engine: &Engine) -> Option<Component> {
        let content = fs::read(self.path()).ok()?;
        let (checksum, code) = content.split_first_chunk()?;
        if self.checksum(code) != *checksum {
            return None;
        }
        // SAFETY: only this user can write to the folder, and the checksum shows that these are the bytes which
        // `write` got from `Component::serialize`.
        unsafe { Component::deserialize(engine, code) }.ok()
    }

    /// Other runs see the whole entry or none.
    fn write(&self, code: &[u8]) -> io::Result<()> {
        let mut aside = tempfile::NamedTempFile::new_in(&self.folder)?;
        aside.write_all(self.checksum(code).as_bytes())?;
        aside.write_all(code)?;
        aside.persist(self.path())?;
        remove_oldest(&self.folder)
    }
}

fn remove_oldest(folder: &Path) -> io::Result<()> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut entries: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)).collect();
    entries.sort_by_cached_key(|path| fs::metadata(path).and_then(|facts| facts.modified()).ok());
    entries.iter().rev().skip(MAX_ENTRIES).try_for_each(fs::remove_file)
}

fn private_folder() -> Option<PathBuf> {
    let given = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    let root = given.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("cmock-host")))?;
    let folder = root.join("components");
    make_private(&folder).ok()?.then_some(folder)
}

/// Makes the folder if it is missing, and tells whether nobody else can write to it.
#[cfg(unix)]
fn make_private(folder: &Path) -> io::Result<bool> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let facts = fs::symlink_metadata(folder)?;
    // SAFETY: it takes nothing, and cannot fail.
    let user = unsafe { libc::geteuid() };
    Ok(facts.is_dir() && facts.uid() == user && facts.mode() & 0o022 == 0)
}

/// Here a folder takes its rights from the user's profile.
#[cfg(not(unix))]
fn make_private(folder: &Path) -> io::Result<bool> {
    DirBuilder::new().recursive(true).create(folder).map(|()| true)
}
