//! Paths and folders.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::paths::{self, first_in, with_slashes};

/// One spelling for a path: `/` between folders, and no `.` unless it is that, or the path would pass for a flag.
pub fn tidy(path: &Path) -> PathBuf {
    let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    with_slashes(&match path.as_os_str().as_encoded_bytes() {
        [] => ".".into(),
        [b'-' | b'@', ..] => Path::new(".").join(path),
        _ => path,
    })
}

/// The tidy path of the folder that holds a file.
pub fn folder_of(file: &Path) -> PathBuf {
    tidy(paths::folder_of(file))
}

/// The tidy path of the first file called `name` in some folders.
pub fn find_in<'a>(
    folders: impl IntoIterator<Item = &'a PathBuf>,
    name: impl AsRef<Path>,
) -> Option<PathBuf> {
    first_in(folders, name).map(|path| tidy(&path))
}

/// What a folder holds, sorted, without hidden entries such as editors' lock files. A missing folder is empty.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let names = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>())
        .map_err(|cause| Diagnostic::io("read", folder, &cause))?;
    let shown = names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = shown.map(|name| tidy(&folder.join(name))).collect();
    paths.sort();
    Ok(paths)
}

/// Every file below a folder, sorted.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path).collect()
}

pub fn remove_if_there(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
            Err(Diagnostic::io("remove", file, &cause))
        }
        _ => Ok(()),
    }
}

/// Writes `files`, and removes all others from one of our folders, where they could be included by mistake.
pub fn replace_contents(folder: &Path, files: &Files) -> Result<()> {
    let wanted: HashSet<_> = files.iter().map(|(path, _)| path).collect();
    for stale in files_below(folder).iter().filter(|path| !wanted.contains(path.as_path())) {
        fs::remove_file(stale).map_err(|cause| Diagnostic::io("remove", stale, &cause))?;
    }
    files.write()
}
