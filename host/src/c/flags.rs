//! A compiler's flags, by what they mean to gcc and clang.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::words::split_words;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::with_slashes;
use crate::base::source::Source;

/// How many response files one command may read. They can name each other without end.
const MAX_RESPONSE_FILES: usize = 200;

/// A `-D` or `-U`. Their order matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Define {
    /// `NAME`, `NAME=text` or `NAME(x)=text`.
    Set(String),
    Unset(String),
}

/// What a flag names a path for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PathUse {
    QuoteFolder,
    Folder,
    SystemFolder,
    LastFolder,
    ForcedInclude,
    ForcedMacros,
    HeaderRoot,
    SystemRoot,
    LibraryFolder,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flag {
    Define(Define),
    Path(PathUse, PathBuf),
    Library(String),
    /// It would make `-E` write other files or another format.
    Output(Vec<String>),
    /// With its value, if that is a word of its own.
    Other(Vec<String>),
    /// An argument of the user's own command line, as written. It may hold [`placeholders`](super::placeholders).
    Own(Vec<String>),
}

/// The first spelling of each use is the one that is written.
const PATH_FLAGS: [(&str, PathUse); 12] = [
    ("-iquote", PathUse::QuoteFolder),
    ("-I", PathUse::Folder),
    ("--include-directory", PathUse::Folder),
    ("-isystem", PathUse::SystemFolder),
    ("-idirafter", PathUse::LastFolder),
    ("-include", PathUse::ForcedInclude),
    ("--include", PathUse::ForcedInclude),
    ("-imacros", PathUse::ForcedMacros),
    ("--imacros", PathUse::ForcedMacros),
    ("-isysroot", PathUse::HeaderRoot),
    ("--sysroot", PathUse::SystemRoot),
    ("-L", PathUse::LibraryFolder),
];

const VALUE_FLAGS: [&str; 9] =
    ["-D", "--define-macro", "-U", "--undefine-macro", "-l", "-MF", "-MT", "-MQ", "-MJ"];

/// The flags that hand a word to an inner stage of the compiler, which reads those words after all others.
const CARRIERS: [&str; 3] = ["-Wp,", "-Xpreprocessor", "-Xclang"];

impl Flag {
    pub fn other(word: impl Into<String>) -> Self {
        Self::Other(vec![word.into()])
    }

    /// As a compiler takes it.
    pub fn words(&self) -> Vec<OsString> {
        match self {
            Self::Define(Define::Set(text)) => vec![format!("-D{text}").into()],
            Self::Define(Define::Unset(name)) => vec![format!("-U{name}").into()],
            Self::Path(used_as, path) => {
                let spelling = PATH_FLAGS.iter().find(|(_, known)| known == used_as);
                spelling.iter().map(|(flag, _)| flag.into()).chain([with_slashes(path).into()]).collect()
            }
            Self::Library(name) => vec!["-l".into(), name.into()],
            Self::Output(words) | Self::Other(words) | Self::Own(words) => {
                words.iter().map(OsString::from).collect()
            }
        }
    }

    /// A compiler of C++ would refuse it, or warn of it.
    pub fn is_only_for_c(&self) -> bool {
        const WARNINGS: [&str; 5] =
            ["-prototypes", "old-style-de", "implicit-function", "nested-externs", "bad-function-cast"];
        let Self::Other(words) = self else { return false };
        (words[0].starts_with("-std=") && !words[0].contains("++"))
            || (words[0].starts_with("-W") && WARNINGS.iter().any(|part| words[0].contains(part)))
    }

    /// The files that it names, as `-include board.h`, `-Tboard.ld`, `-specs=x` and `libx.a` do.
    pub fn named_files(&self) -> Vec<&Path> {
        let paths = match self {
            Self::Path(_, path) => vec![path.as_path()],
            Self::Other(words) | Self::Own(words) => {
                let pieces = words.iter().flat_map(|word| word.trim_start_matches('@').split([',', '=']));
                pieces.map(|piece| Path::new(piece.strip_prefix("-T").unwrap_or(piece))).collect()
            }
            _ => Vec::new(),
        };
        paths.into_iter().filter(|path| path.is_file()).collect()
    }
}

pub fn defines(flags: &[Flag]) -> impl Iterator<Item = &Define> {
    flags.iter().filter_map(|flag| if let Flag::Define(define) = flag { Some(define) } else { None })
}

/// The paths that flags name for one use.
pub fn paths(flags: &[Flag], wanted: PathUse) -> impl Iterator<Item = &PathBuf> {
    flags.iter().filter_map(move |flag| match flag {
        Flag::Path(used_as, path) if *used_as == wanted => Some(path),
        _ => None,
    })
}

/// Reads flags, with those in response files and those that are handed to the preprocessor.
///
/// Flags that ask for a depfile or shape one are left out, as `-MMD` would keep system headers out of ours.
pub fn read_flags(words: &[String]) -> Result<Vec<Flag>> {
    read(with_response_files(words, Path::new(""))?, None)
}

/// The words with each `@file` replaced by those that it holds. Its name starts from `folder`.
pub(super) fn with_response_files(words: &[String], folder: &Path) -> Result<Vec<String>> {
    let (mut all, mut files_read) = (Vec::new(), 0);
    let mut pending: Vec<_> = words.iter().rev().cloned().collect();
    while let Some(word) = pending.pop() {
        let Some(path) = word.strip_prefix('@').map(|name| folder.join(name)) else {
            all.push(word);
            continue;
        };
        files_read += 1;
        if files_read > MAX_RESPONSE_FILES {
            return Err(Diagnostic::io("read", &path, &"response files name each other without end"));
        }
        let text = String::from_utf8_lossy(&Source::read(&path)?.bytes).replace("\r\n", "\n");
        let inner = split_words(&text).map_err(|cause| Diagnostic::io("read", &path, &cause))?;
        pending.extend(inner.into_iter().rev());
    }
    Ok(all)
}

/// Whether the next word belongs to this one, as with `-I` but not `-Isrc`.
pub fn takes_next_word(word: &str) -> bool {
    word.starts_with("-X")
        || matches!(word, "-o" | "-target" | "-mllvm" | "-include-pch" | "-isystem-after")
        || known_flags().any(|flag| flag == word)
}

fn known_flags() -> impl Iterator<Item = &'static str> {
    PATH_FLAGS.into_iter().map(|(flag, _)| flag).chain(VALUE_FLAGS)
}

/// For `-Isrc` and `--include=a.h`, the flag and its value.
fn split_joined(word: &str) -> Option<(&str, &str)> {
    known_flags().find_map(|flag| {
        let value = word.strip_prefix(flag)?;
        Some((flag, if flag.starts_with("--") { value.strip_prefix('=')? } else { value }))
    })
}

/// `carrier` is the one of [`CARRIERS`] that the words came by.
fn read(words: Vec<String>, carrier: Option<&str>) -> Result<Vec<Flag>> {
    let (mut flags, mut carried) = (Vec::new(), CARRIERS.map(|_| Vec::new()));
    // The preprocessor's own `-MD` takes the depfile's name.
    let has_value =
        |word: &str| takes_next_word(word) || (carrier.is_some() && matches!(word, "-MD" | "-MMD"));
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let lacks_value = || Diagnostic::error(format!("the compiler flag `{word}` lacks its value"));
        let next = has_value(&word).then(|| words.next().ok_or_else(lacks_value)).transpose()?;
        if let Some(at) = CARRIERS.iter().position(|start| carrier.is_none() && word.starts_with(start)) {
            carried[at].extend(word.split(',').skip(1).map(String::from).chain(next));
            continue;
        }
        let (name, value) = match &next {
            Some(value) => (&*word, &**value),
            None => split_joined(&word).unwrap_or((&word, "")),
        };
        let written = || {
            let carry = |word: &String| match carrier {
                Some(carrier) if carrier.ends_with(',') => vec![format!("{carrier}{word}")],
                Some(carrier) => vec![carrier.into(), word.clone()],
                None => vec![word.clone()],
            };
            [&word].into_iter().chain(&next).flat_map(carry).collect()
        };
        flags.push(match name {
            "-D" | "--define-macro" => Flag::Define(Define::Set(value.into())),
            "-U" | "--undefine-macro" => Flag::Define(Define::Unset(value.into())),
            "-l" => Flag::Library(value.into()),
            "-M" | "-MM" | "-MD" | "-MMD" | "-MP" | "-MG" | "-MV" | "-MF" | "-MT" | "-MQ" | "-MJ" => continue,
            "--write-dependencies" | "--write-user-dependencies" => continue,
            "-o" | "-P" | "--no-line-commands" | "-dM" | "-C" | "-CC" => Flag::Output(written()),
            _ if name.starts_with("-save-temps") => Flag::Output(written()),
            _ => match PATH_FLAGS.iter().find(|(flag, _)| *flag == name) {
                Some(&(_, used_as)) => Flag::Path(used_as, value.into()),
                None => Flag::Other(written()),
            },
        });
    }
    for (words, carrier) in carried.into_iter().zip(CARRIERS).filter(|(words, _)| !words.is_empty()) {
        flags.extend(read(words, Some(carrier))?);
    }
    Ok(flags)
}
