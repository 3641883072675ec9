//! The folders, defines and files that a compiler's flags name.

use std::path::{Path, PathBuf};

use super::cache::Digest;
use super::cache::trace::Snapshot;
use super::disk::tidy;
use crate::config::Define;

/// The values of a flag such as `-I`, whether they are joined to it or follow it.
pub fn values_of<'w>(words: &'w [String], flag: &str) -> Vec<&'w str> {
    let value = |(index, word): (usize, &'w String)| match word.strip_prefix(flag)? {
        "" => words.get(index + 1).map(String::as_str),
        joined => Some(joined),
    };
    words.iter().enumerate().filter_map(value).collect()
}

/// The folders that flags add to the include path.
pub fn include_folders(flags: &[String]) -> Vec<PathBuf> {
    folders_of(flags, &["-iquote", "-I", "-isystem", "-idirafter"])
}

/// The same without system folders, which must not be given again as `-I`.
pub fn user_include_folders(flags: &[String]) -> Vec<PathBuf> {
    folders_of(flags, &["-iquote", "-I"])
}

fn folders_of(words: &[String], flags: &[&str]) -> Vec<PathBuf> {
    flags.iter().flat_map(|flag| values_of(words, flag)).map(|folder| tidy(Path::new(folder))).collect()
}

/// The `-D` and `-U` among flags, in order, and the other flags.
pub fn split_defines(flags: &[String]) -> (Vec<Define>, Vec<String>) {
    let (mut defines, mut others) = (Vec::new(), Vec::new());
    let mut words = flags.iter();
    while let Some(word) = words.next() {
        let mut value =
            |joined: &str| if joined.is_empty() { words.next().cloned() } else { Some(joined.into()) };
        match word.split_at_checked(2) {
            Some(("-D", joined)) => defines.extend(value(joined).map(Define::Set)),
            Some(("-U", joined)) => defines.extend(value(joined).map(Define::Unset)),
            _ => others.push(word.clone()),
        }
    }
    (defines, others)
}

/// The files that flags name, as `@flags.txt`, `-Tboard.ld`, `-specs=x` and `libx.a` do.
pub fn named_paths(flags: &[String]) -> impl Iterator<Item = &Path> {
    let pieces = flags.iter().filter(|flag| !flag.starts_with("-D")).flat_map(|flag| flag.split([',', '=']));
    let paths = pieces.map(|piece| piece.strip_prefix('@').or(piece.strip_prefix("-T")).unwrap_or(piece));
    paths.map(Path::new).filter(|path| path.is_file())
}

/// The contents of those files.
pub fn named_files(flags: &[String], snapshot: &Snapshot) -> Vec<Digest> {
    named_paths(flags).filter_map(|path| snapshot.digest(path)).collect()
}
