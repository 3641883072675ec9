//! Shortens a compiler's command line that is too long for Windows, with the `@FILE` that gcc and clang read.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::Command;

use tempfile::{NamedTempFile, TempPath};

/// `cmd` takes 8,191 characters, and the compiler may be a batch file. Other systems take far more than we need.
const LONGEST_LINE: usize = 7000;

pub struct Arguments {
    pub words: Vec<String>,
    /// They must outlive the compiler.
    _files: Vec<TempPath>,
}

/// Other arguments for a command, if its own are too long.
pub fn shortened(command: &Command) -> io::Result<Option<Arguments>> {
    let length: usize = command.get_args().map(|word| word.len() + r#" """#.len()).sum();
    if !cfg!(windows) || length <= LONGEST_LINE {
        return Ok(None);
    }
    let all = Vec::from_iter(command.get_args().map(OsStr::to_string_lossy).map(String::from));
    // A wrapper such as ccache needs to see the compiler's name.
    let name_count = all.iter().take(1).take_while(|word| !word.starts_with('-')).count();
    let (mut words, mut files) = (all[..name_count].to_vec(), Vec::new());
    // Only the command line itself reaches every compiler in the right encoding.
    for run in all[name_count..].chunk_by(|one, next| one.is_ascii() == next.is_ascii()) {
        if !run[0].is_ascii() || run.len() == 1 {
            words.extend_from_slice(run);
            continue;
        }
        let mut file = NamedTempFile::new()?;
        let quoted = |word: &String| format!("\"{}\"\n", word.replace('\\', r"\\").replace('"', "\\\""));
        file.write_all(String::from_iter(run.iter().map(quoted)).as_bytes())?;
        words.push(format!("@{}", file.path().display()));
        files.push(file.into_temp_path());
    }
    Ok(Some(Arguments { words, _files: files }))
}
