//! Runs the user's preprocessor.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::compile_commands;
use crate::config::{Options, words_of_variable};
use crate::diagnostic::{Diagnostic, Result};

/// The words that start the user's C compiler: `--cc`, else `CC`, else `cc`.
pub fn compiler_command(options: &Options) -> Result<Vec<String>> {
    if !options.cc.is_empty() {
        return Ok(options.cc.clone());
    }
    let words = words_of_variable("CC")?;
    Ok(if words.is_empty() { vec!["cc".into()] } else { words })
}

/// A compiler with the flags to preprocess with.
#[derive(Clone, Debug)]
pub struct Preprocessor {
    /// The program, and any first arguments. Never empty.
    pub command: Vec<String>,
    /// Add to these as needed: `-dD` keeps the `#define` lines in the output.
    pub flags: Vec<OsString>,
}

impl Preprocessor {
    /// Takes the `-I`, `-D` and `-U` of `options`, after the flags that their compilation database has for `file`.
    pub fn new(options: &Options, file: &Path) -> Result<Self> {
        let mut flags = match &options.compile_commands {
            Some(database) => compile_commands::flags_for(database, file)?,
            None => Vec::new(),
        };
        flags.extend(options.include_paths.iter().flat_map(|folder| ["-I".into(), folder.into()]));
        flags.extend(options.defines.iter().map(|define| define.flag().into()));
        Ok(Self { command: compiler_command(options)?, flags })
    }

    /// The output of `-E` for a file, line markers included. A failure carries the compiler's messages.
    pub fn run(&self, file: &Path) -> Result<Vec<u8>> {
        // A name that starts with a dash must not pass for a flag.
        let is_like_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-");
        let argument = if is_like_flag { Path::new(".").join(file) } else { file.into() };
        self.finish(self.start().arg(argument), file)
    }

    /// The same for some text. Messages call it `subject`.
    pub fn run_on_text(&self, text: &[u8], subject: &Path) -> Result<Vec<u8>> {
        let input = tempfile::tempfile()
            .and_then(|mut file| file.write_all(text).and_then(|()| file.rewind()).map(|()| file))
            .map_err(|cause| Diagnostic::io("write to", &std::env::temp_dir(), &cause))?;
        self.finish(self.start().arg("-").stdin(input), subject)
    }

    fn start(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).arg("-E").args(&self.flags);
        command
    }

    fn finish(&self, command: &mut Command, subject: &Path) -> Result<Vec<u8>> {
        let program = &self.command[0];
        let output = command.output().map_err(|cause| {
            Diagnostic::error(format!("cannot run the C compiler `{program}`: {cause}"))
                .with_help("install one, or name yours with `--cc` or the CC variable")
        })?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            let message =
                format!("`{program}` cannot preprocess {}:\n{}", subject.display(), said.trim_end());
            return Err(Diagnostic::error(message));
        }
        Ok(output.stdout)
    }
}

/// The file that a line marker names. `literal` is its bytes in the output, with quotes and escapes.
pub fn marker_path(literal: &[u8]) -> PathBuf {
    let mut rest = literal.get(1..literal.len().saturating_sub(1)).unwrap_or_default();
    let mut name = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [] => return String::from_utf8_lossy(&name).into_owned().into(),
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), 4)
            }
            [b'\\', escaped, ..] => (escaped, 2),
            [plain, ..] => (plain, 1),
        };
        name.push(byte);
        rest = &rest[length..];
    }
}
