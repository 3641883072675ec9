//! What is kept between runs: records of steps, under digests of all that went into them.

mod references;
pub mod relevance;
pub mod trace;

use std::fs;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;

/// A hash in hexadecimal.
pub type Digest = String;

/// A hasher that is wide enough for equal digests to mean equal values.
#[derive(Default)]
struct Digester(blake3::Hasher);

impl Digester {
    fn digest(&self) -> Digest {
        self.0.finalize().to_hex()[..32].into()
    }
}

impl Hasher for Digester {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|at| self.0.finalize().as_bytes()[at]))
    }
}

pub fn digest_of(value: &impl Hash) -> Digest {
    let mut digester = Digester::default();
    value.hash(&mut digester);
    digester.digest()
}

/// Tells versions of a program apart without reading all of it.
pub fn stamp(program: &Path) -> Option<(u64, SystemTime)> {
    let metadata = program.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Changes when cmock-host is upgraded or built again.
pub fn own_version() -> Digest {
    digest_of(&(env!("CARGO_PKG_VERSION"), std::env::current_exe().ok().and_then(|path| stamp(&path))))
}

/// `None` if there is no such file.
pub fn digest_of_file(path: &Path) -> Option<Digest> {
    fs::read(path).ok().map(|bytes| digest_of(&bytes))
}

/// A record of an earlier run. One that is missing or damaged only means that the step runs again.
pub fn read_record<T: DeserializeOwned>(path: &Path) -> Option<T> {
    postcard::from_bytes(&fs::read(path).ok()?).ok()
}

pub fn write_record(path: &Path, record: &impl Serialize) -> Result<()> {
    let mut files = Files::default();
    files.add(path, postcard::to_stdvec(record).map_err(|cause| Diagnostic::io("write", path, &cause))?)?;
    files.write()
}
