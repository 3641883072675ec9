//! Keeps a file that a flag names from replacing the user's work, as when the flag's value is forgotten.

use std::path::Path;

use cmock_host::diagnostic::{Diagnostic, Result};

const C_EXTENSIONS: [&str; 8] = ["c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx"];

/// A file that is written besides a command's main output.
#[derive(Clone, Copy)]
pub enum SideFile {
    Depfile,
    Junit,
}

impl SideFile {
    /// Fails if `path` is named like C, or holds something other than a file of this kind.
    pub fn check(self, path: Option<&Path>) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        let (flag, usual_extension) = match self {
            Self::Depfile => ("--depfile", "d"),
            Self::Junit => ("--junit", "xml"),
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_free = extension == usual_extension || text_of(path).is_empty() || self.is_at(path);
        if is_free && !C_EXTENSIONS.contains(&&*extension) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "{} is no file for `{flag}`, and would be overwritten",
            path.display()
        ))
        .with_help(format!(
            "give the file to write straight after the flag, as in `{flag} out.{usual_extension}`"
        )))
    }

    /// Whether `path` holds a file of this kind, as from an earlier run.
    pub fn is_at(self, path: &Path) -> bool {
        let text = text_of(path);
        match self {
            Self::Depfile => !text.is_empty() && is_rule(&text),
            Self::Junit => text.starts_with('<') && text.contains("<testsuite"),
        }
    }
}

/// Empty for a missing file, and for a device or pipe, where reading could block.
fn text_of(path: &Path) -> String {
    let bytes = if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() };
    String::from_utf8_lossy(bytes.trim_ascii()).into_owned()
}

/// Targets and their prerequisites, with no recipe, variable or comment.
fn is_rule(text: &str) -> bool {
    let text = text.replace("\r\n", "\n").replace("\\\n", "");
    let is_plain = |line: &str| line.contains(':') && !line.starts_with([':', ' ', '\t', '#']);
    text.lines().filter(|line| !line.is_empty()).all(is_plain)
}
