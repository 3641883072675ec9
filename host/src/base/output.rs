//! Generated files, held in memory until all of them are ready.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::canonical;

/// A set of files to write.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    /// Adds a file. Two different contents for one path are an error, as one would be lost.
    pub fn add(&mut self, path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) -> Result<()> {
        let (path, content) = (path.into(), content.into());
        if self.0.get(&path).is_some_and(|earlier| *earlier != content) {
            let message = format!("two different files would be written to {}", path.display());
            return Err(Diagnostic::error(message));
        }
        self.0.insert(path, content);
        Ok(())
    }

    /// Adds every file of another set.
    pub fn merge(&mut self, other: Self) -> Result<()> {
        other.0.into_iter().try_for_each(|(path, content)| self.add(path, content))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, content)| (path.as_path(), content.as_slice()))
    }

    /// The first of some files on disk that writing would replace.
    pub fn first_replaced<'p>(&self, paths: &'p [PathBuf]) -> Option<&'p PathBuf> {
        let existing: BTreeSet<_> = self.0.keys().flat_map(canonical).collect();
        paths.iter().find(|path| canonical(path).is_ok_and(|path| existing.contains(&path)))
    }

    /// Writes the files that differ from what is on disk.
    ///
    /// All are written aside first and then renamed, so that a full disk leaves the earlier output whole.
    pub fn write(&self) -> Result<()> {
        let failed = |path: &Path, cause: io::Error| Diagnostic::io("write", path, &cause);
        let (streams, files): (Vec<_>, Vec<_>) = self.iter().partition(|(path, _)| is_stream(path));
        let staged = files
            .into_iter()
            .filter(|(path, content)| !fs::read(path).is_ok_and(|old| old == *content))
            .map(|(path, content)| stage(path, content).map_err(|cause| failed(path, cause)))
            .collect::<Result<Vec<_>>>()?;
        for (path, content) in streams {
            fs::write(path, content).map_err(|cause| failed(path, cause))?;
        }
        for (aside, path) in staged {
            aside.persist(&path).map_err(|cause| failed(&path, cause.error))?;
        }
        Ok(())
    }

    /// Writes files that must not exist yet. If one cannot be written, none is.
    pub fn create(&self) -> Result<()> {
        for (at, (path, content)) in self.iter().enumerate() {
            let created = stage(path, content)
                .and_then(|(aside, _)| aside.persist_noclobber(path).map_err(|cause| cause.error));
            let Err(cause) = created else { continue };
            self.iter().take(at).for_each(|(written, _)| drop(fs::remove_file(written)));
            return Err(match cause.kind() {
                io::ErrorKind::AlreadyExists => {
                    Diagnostic::error(format!("{} already exists", path.display()))
                        .with_help("it was left as it is")
                }
                _ => Diagnostic::io("write", path, &cause),
            });
        }
        Ok(())
    }
}

/// Whether it is a device or a pipe, such as `/dev/null`. Reading one could block, and a rename would destroy it.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Writes `content` beside the file that it will replace, and returns both paths.
fn stage(path: &Path, content: &[u8]) -> io::Result<(tempfile::TempPath, PathBuf)> {
    // Through a symbolic link, the target is replaced and the link stays.
    let path = canonical(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    fs::create_dir_all(folder)?;
    let mut aside = tempfile::Builder::new().make_in(folder, |aside| fs::File::create_new(aside))?;
    if let Ok(existing) = fs::metadata(&path) {
        aside.as_file().set_permissions(existing.permissions())?;
    }
    aside.write_all(content)?;
    Ok((aside.into_temp_path(), path))
}

/// Writes one file as [`Files::write`] does.
pub(crate) fn write_file(path: &Path, content: impl Into<Vec<u8>>) -> Result<()> {
    Files([(path.into(), content.into())].into()).write()
}
