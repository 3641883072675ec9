//! Finds files, and tells when two paths lead to one.

use std::path::{Path, PathBuf};

/// A path that is equal for all spellings of one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Whether both exist, and are one file.
pub fn lead_to_one_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// The first file called `name` in some folders.
pub fn first_in(
    folders: impl IntoIterator<Item = impl AsRef<Path>>,
    name: impl AsRef<Path>,
) -> Option<PathBuf> {
    folders.into_iter().map(|folder| folder.as_ref().join(&name)).find(|path| path.is_file())
}
