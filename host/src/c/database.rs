//! Takes preprocessor flags from a `compile_commands.json`.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Compiler;
use super::flags::{Flag, PathUse, read_flags, with_response_files};
use super::words::split_words;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{folder_of, identity};
use crate::base::source::Source;

/// How the flags start that change the language, and so which macros are predefined.
const LANGUAGE_FLAGS: [&str; 8] = [
    "-std=",
    "-ansi",
    "-ffreestanding",
    "-fshort-",
    "-fsigned-char",
    "-funsigned-char",
    "-fms-extensions",
    "-finput-charset=",
];

/// The same for those that only a compiler for the same machine can be given.
const MACHINE_FLAGS: [&str; 6] = ["-m", "-O", "-pthread", "-nostdinc", "-target", "--target"];

/// MSVC's flags, after their `/` or `-`, and gcc's for the same.
const MSVC_FLAGS: [(&str, &str); 6] = [
    ("D", "-D"),
    ("U", "-U"),
    ("I", "-I"),
    ("FI", "-include"),
    ("external:I", "-isystem"),
    ("imsvc", "-isystem"),
];

const LAUNCHERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    #[serde(default)]
    arguments: Vec<String>,
    #[serde(default)]
    command: String,
}

impl Entry {
    fn words(&self, database: &Path) -> Result<Vec<String>> {
        if !self.arguments.is_empty() {
            return Ok(self.arguments.clone());
        }
        split_words(&self.command).map_err(|cause| refusal(database, &cause))
    }
}

fn refusal(database: &Path, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::io("read", database, &cause)
        .with_help("name a `compile_commands.json`, as CMake writes with CMAKE_EXPORT_COMPILE_COMMANDS")
}

fn entries(database: &Path) -> Result<Vec<Entry>> {
    let source = Source::read(database)?;
    serde_json::from_slice(&source.bytes)
        .map_err(|cause| refusal(database, &cause).at(source.locate_line(cause.line().max(1))))
}

/// The compiler of just this source with all its flags, but for those that name something in the folder `left_out`.
pub fn command_of(database: &Path, source: &Path, left_out: &Path) -> Result<(Vec<String>, Vec<Flag>)> {
    let entry = entries(database)?.into_iter().find(|entry| entry.file == source);
    let entry =
        entry.ok_or_else(|| Diagnostic::io("find the command of", source, &"is it in a unity build?"))?;
    let is_ours = |path: &Path| entry.directory.join(path).starts_with(left_out);
    let mut words = entry.words(database)?;
    words.retain(|word| {
        word != "-c"
            && Path::new(word) != source
            && !word.strip_prefix('@').is_some_and(|file| is_ours(file.as_ref()))
    });
    let mut words = with_response_files(&words, &entry.directory)?;
    let program: Vec<_> = words.drain(..words.len().min(1)).collect();
    if program.iter().any(|name| is_msvc(&stem(name))) {
        words = from_msvc(&words);
    }
    let keep = |flag: Flag| match &flag {
        Flag::Path(_, path) if is_ours(path) => None,
        Flag::Path(..) => adopt(flag, &entry.directory, true),
        // A precompiled header may not have been built yet. Its text is included too.
        Flag::Other(words) if words.iter().any(|word| word == "-include-pch") => None,
        Flag::Output(_) => None,
        _ => Some(flag),
    };
    Ok((program, read_flags(&words)?.into_iter().filter_map(keep).collect()))
}

fn is_msvc(program: &str) -> bool {
    matches!(program, "cl" | "clang-cl")
}

/// The flags of the entry that best suits `file`: its own, else its namesake's, else its nearest neighbour's.
///
/// Only those are kept that bear on preprocessing with `ours`, with their paths made usable from the working folder.
pub fn flags_for(database: &Path, file: &Path, ours: &Compiler) -> Result<Vec<Flag>> {
    let (file, home) = (identity(file), folder_of(database));
    let suitability = |entry: &Entry| {
        let other = identity(&home.join(&entry.directory).join(&entry.file));
        let shared = other.components().zip(file.components()).take_while(|(a, b)| a == b).count();
        (other.file_stem() == file.file_stem(), shared)
    };
    let entry = entries(database)?.into_iter().rev().max_by_key(suitability);
    let entry = entry.ok_or_else(|| refusal(database, &"it has no entries"))?;
    let folder = home.join(&entry.directory);
    let mut words = with_response_files(&entry.words(database)?, &folder)?;
    let program = words.iter().map(|word| stem(word)).find(|name| !LAUNCHERS.contains(&&**name));
    let program = program.unwrap_or_default();
    let has_target = words.iter().any(|word| word == "-target" || word.starts_with("--target"));
    let is_same_machine =
        |name: &str| stem(name) == program || (!has_target && is_native(&program) && is_native(&stem(name)));
    let is_same_machine = ours.program_names().any(is_same_machine);
    if is_msvc(&program) {
        words = from_msvc(&words[1..]);
    }
    Ok(read_flags(&words)?.into_iter().filter_map(|flag| adopt(flag, &folder, is_same_machine)).collect())
}

/// For `C:\bin\CL.EXE`, `cl`.
fn stem(program: &str) -> String {
    program.rsplit(['/', '\\']).next().unwrap_or(program).to_lowercase().trim_end_matches(".exe").into()
}

/// Whether a compiler is named as one for this machine is: `gcc-12` or `x86_64-linux-gnu-gcc`, but not `avr-gcc`.
fn is_native(program: &str) -> bool {
    let name = program.trim_end_matches(|letter: char| letter.is_ascii_digit() || ".-".contains(letter));
    let is_for_bare_metal = name.contains("-none-") || name.contains("-elf-");
    matches!(name, "cc" | "c++" | "gcc" | "g++" | "clang" | "clang++" | "tcc")
        || (name.starts_with(ARCH) && !is_for_bare_metal)
}

/// The defines and includes among MSVC's flags, as gcc spells them.
fn from_msvc(words: &[String]) -> Vec<String> {
    let (mut words, mut flags) = (words.iter(), Vec::new());
    while let Some(word) = words.next() {
        let name = word.strip_prefix(['/', '-']).unwrap_or_default();
        let known = MSVC_FLAGS.iter().find_map(|(msvc, gcc)| Some((*gcc, name.strip_prefix(msvc)?)));
        let Some((flag, joined)) = known else { continue };
        let value = if joined.is_empty() { words.next().map(String::as_str) } else { Some(joined) };
        flags.extend([flag].into_iter().chain(value).map(String::from));
    }
    flags
}

fn adopt(flag: Flag, folder: &Path, is_same_machine: bool) -> Option<Flag> {
    match &flag {
        Flag::Define(_) => Some(flag),
        Flag::Library(_) | Flag::Own(_) | Flag::Output(_) | Flag::Path(PathUse::LibraryFolder, _) => None,
        Flag::Path(PathUse::HeaderRoot | PathUse::SystemRoot, _) if !is_same_machine => None,
        // A forced include may be found on the include paths instead.
        Flag::Path(PathUse::ForcedInclude | PathUse::ForcedMacros, path) if !folder.join(path).exists() => {
            Some(flag)
        }
        Flag::Path(used_as, path) => Some(Flag::Path(*used_as, folder.join(path))),
        Flag::Other(words) => {
            let is_among = |starts: &[&str]| starts.iter().any(|start| words[0].starts_with(start));
            (is_among(&LANGUAGE_FLAGS) || (is_same_machine && is_among(&MACHINE_FLAGS))).then_some(flag)
        }
    }
}
