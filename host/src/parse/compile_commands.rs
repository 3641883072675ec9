//! Takes preprocessor flags from a `compile_commands.json`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::config::split_words;
use crate::diagnostic::{Diagnostic, Result};
use crate::paths::identity;
use crate::source::Source;

/// Flags that name a folder or a file, joined or as the next word.
const PATH_FLAGS: [&str; 8] =
    ["-I", "-isystem", "-iquote", "-idirafter", "-isysroot", "-include", "-imacros", "--sysroot"];
/// Flags that take some other value, joined or as the next word.
const VALUE_FLAGS: [&str; 4] = ["-D", "-U", "-target", "--target"];
/// How the other flags start that change which macros are predefined or where headers are found.
const SWITCHES: [&str; 12] = [
    "-std=",
    "-ansi",
    "-m",
    "-O",
    "-pthread",
    "-nostdinc",
    "-ffreestanding",
    "-fshort-",
    "-fsigned-char",
    "-funsigned-char",
    "-fms-extensions",
    "-finput-charset=",
];

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    #[serde(default)]
    arguments: Vec<String>,
    #[serde(default)]
    command: String,
}

/// The flags of the entry that best suits `file`: its own, else its namesake's, else its nearest neighbour's.
pub fn flags_for(database: &Path, file: &Path) -> Result<Vec<OsString>> {
    let source = Source::read(database)?;
    let refusal = |cause: &dyn std::fmt::Display| {
        Diagnostic::io("read", database, &cause)
            .with_help("name a `compile_commands.json`, as CMake writes with CMAKE_EXPORT_COMPILE_COMMANDS")
    };
    let entries: Vec<Entry> = serde_json::from_slice(&source.bytes)
        .map_err(|cause| refusal(&cause).at(source.locate_line(cause.line().max(1))))?;
    let home = database.parent().unwrap_or(Path::new(""));
    let file = identity(file);
    let suitability = |entry: &&Entry| {
        let other = identity(&home.join(&entry.directory).join(&entry.file));
        let shared = other.components().zip(file.components()).take_while(|(a, b)| a == b).count();
        (other.file_stem() == file.file_stem(), shared)
    };
    let entry = entries.iter().rev().max_by_key(suitability).ok_or_else(|| refusal(&"it has no entries"))?;
    let mut words = split_words(&entry.command).map_err(|cause| refusal(&cause))?;
    if !entry.arguments.is_empty() {
        words.clone_from(&entry.arguments);
    }
    Ok(preprocessor_flags(&words, &home.join(&entry.directory)))
}

/// Keeps the flags that bear on preprocessing, with their paths made usable from the working folder.
fn preprocessor_flags(words: &[String], directory: &Path) -> Vec<OsString> {
    let mut flags = Vec::new();
    let mut words = words.iter().skip(1).map(String::as_str);
    while let Some(word) = words.next() {
        if matches!(word, "-include-pch" | "-mllvm" | "-Xclang" | "-o") {
            words.next();
        } else if let Some(flag) = PATH_FLAGS.iter().chain(&VALUE_FLAGS).find(|flag| word.starts_with(**flag))
        {
            let joined = word[flag.len()..].trim_start_matches('=');
            let value = if joined.is_empty() { words.next().unwrap_or_default() } else { joined };
            let path = directory.join(value);
            // A forced include may be found on the include paths instead.
            let is_path =
                PATH_FLAGS.contains(flag) && (path.exists() || !matches!(*flag, "-include" | "-imacros"));
            flags.push(if *flag == "--target" { "-target".into() } else { flag.into() });
            flags.push(if is_path { path.into() } else { value.into() });
        } else if SWITCHES.iter().any(|start| word.starts_with(start)) {
            flags.push(word.into());
        }
    }
    flags
}
