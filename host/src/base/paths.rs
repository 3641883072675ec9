//! Finds files, and tells when two paths lead to one.

use std::path::{Component, Path, PathBuf};

/// An absolute path without links. On Windows it has no `\\?\` in front, which compilers do not understand.
pub use dunce::canonicalize as canonical;

/// With `/` between its folders, which Windows accepts too, and which needs no escape in C, Make or CMake.
pub fn with_slashes(path: &Path) -> PathBuf {
    match path.to_str() {
        Some(text) if cfg!(windows) && !text.starts_with(r"\\?\") => text.replace('\\', "/").into(),
        _ => path.into(),
    }
}

/// A path below a folder, as results show it.
pub fn shown_below(folder: &Path, path: &Path) -> PathBuf {
    with_slashes(&folder.join(path))
}

/// A path that is equal for all spellings of one file.
pub fn identity(path: &Path) -> PathBuf {
    canonical(path).unwrap_or_else(|_| path.into())
}

/// An absolute path with the links in its existing part followed, as `..` needs. The rest need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real =
        path.ancestors().find_map(|part| Some(canonical(part).ok()?.join(path.strip_prefix(part).ok()?)));
    real.map_or(path, |real| real.components().collect())
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whether a name stays below any folder that it is joined to.
pub fn stays_inside(name: impl AsRef<Path>) -> bool {
    name.as_ref().components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// For `a/b.h`, itself and then `b.h`.
pub fn endings(path: &Path) -> impl Iterator<Item = PathBuf> {
    (0..path.iter().count()).map(|start| path.iter().skip(start).collect())
}

/// Whether both exist, and are one file.
pub fn lead_to_one_file(one: &Path, other: &Path) -> bool {
    canonical(one).is_ok_and(|one| canonical(other).is_ok_and(|other| one == other))
}

/// The same for paths that end in one name. Names are compared first, as most differ and the disk need not be asked.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name() && (one == other || lead_to_one_file(one, other))
}

/// The first file called `name` in some folders.
pub fn first_in(
    folders: impl IntoIterator<Item = impl AsRef<Path>>,
    name: impl AsRef<Path>,
) -> Option<PathBuf> {
    folders.into_iter().map(|folder| folder.as_ref().join(&name)).find(|path| path.is_file())
}
