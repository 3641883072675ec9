//! Keeps a file that a flag names from replacing the user's work, as when the flag's value is forgotten.

use std::path::{Path, PathBuf};

use cmock_host::c::is_c_or_cpp;
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::suite::HtmlFile;

use super::project::absolute;

/// A page has its mark within so many lines.
const MARK_LINES: usize = 8;

/// A file that is written besides a command's main output.
#[derive(Clone, Copy)]
pub enum SideFile {
    Depfile,
    Junit,
    Html,
}

impl SideFile {
    /// Fails if `path` is named like C, or holds something other than a file of this kind.
    pub fn check(self, path: Option<&Path>) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        let (flag, usual_extension) = match self {
            Self::Depfile => ("--depfile", "d"),
            Self::Junit => ("--junit", "xml"),
            Self::Html => ("--html", "html"),
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // People write pages by hand, but not rules or results.
        let is_free = (extension == usual_extension && !matches!(self, Self::Html))
            || text_of(path).is_empty()
            || self.is_at(path);
        if is_free && !is_c_or_cpp(path) {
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

    /// Checks a report's path and makes it absolute.
    ///
    /// An earlier report is removed, so that CI does not find it should this run stop early.
    pub fn claim(self, path: Option<&Path>) -> Result<Option<PathBuf>> {
        self.check(path)?;
        if let Some(path) = path.filter(|path| self.is_at(path)) {
            std::fs::remove_file(path).map_err(|cause| Diagnostic::io("replace", path, &cause))?;
        }
        path.map(absolute).transpose()
    }

    /// Whether `path` holds a file of this kind, as from an earlier run.
    fn is_at(self, path: &Path) -> bool {
        let text = text_of(path);
        match self {
            Self::Depfile => !text.is_empty() && is_rule(&text),
            Self::Junit => text.starts_with('<') && text.contains("<testsuite"),
            Self::Html => text.lines().take(MARK_LINES).any(|line| line == HtmlFile::MARK),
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
