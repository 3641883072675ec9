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
        let (flag, usual_extension, is_earlier): (_, _, fn(&str) -> bool) = match self {
            Self::Depfile => ("--depfile", "d", is_rule),
            Self::Junit => ("--junit", "xml", is_report),
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let old = if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() };
        let old = String::from_utf8_lossy(old.trim_ascii());
        let is_free = old.is_empty() || extension == usual_extension || is_earlier(&old);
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
}

/// Targets and their prerequisites, with no recipe, variable or comment.
fn is_rule(text: &str) -> bool {
    let text = text.replace("\r\n", "\n").replace("\\\n", "");
    let is_plain = |line: &str| line.contains(':') && !line.starts_with([':', ' ', '\t', '#']);
    text.lines().filter(|line| !line.is_empty()).all(is_plain)
}

fn is_report(text: &str) -> bool {
    text.starts_with('<') && text.contains("<testsuite")
}
