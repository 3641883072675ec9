//! What the author of a plugin needs: a folder to start from, a build, and tests that are meant to fail.

mod build;
mod listing;
mod marks;
mod scaffold;
mod testing;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use build::build;
pub use listing::{Listing, list};
pub use scaffold::{Language, scaffold};
pub use testing::{find_tests, read_config, run_tests};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::mock::plugin::catalogue::{builtins, unknown};
use crate::templates::{EXTENSION, replaceable};

/// Writes a builtin's source into a folder, and returns the file's path.
pub fn export(name: &str, folder: &Path) -> Result<PathBuf> {
    let name = name.trim_start_matches(':');
    let (_, source) = builtins().find(|(own, _)| *own == name).ok_or_else(|| unknown(name, &[]))?;
    let path = folder.join(format!("{name}.lua"));
    let mut files = Files::default();
    files.add(&path, source)?;
    write_new(&files).map(|()| path)
}

/// Writes the templates that a user may replace into a folder.
pub fn export_templates(folder: &Path) -> Result<()> {
    let mut files = Files::default();
    for (name, text) in replaceable() {
        files.add(folder.join(format!("{name}.{EXTENSION}")), text)?;
    }
    write_new(&files)
}

/// Writes files that the user is to edit. If one is there with other content, it writes none.
fn write_new(files: &Files) -> Result<()> {
    for (path, content) in files.iter() {
        match fs::read(path) {
            Ok(old) if old != content => {
                return Err(Diagnostic::error(format!(
                    "{} already exists, with other content",
                    path.display()
                ))
                .with_help("nothing was written; choose another folder"));
            }
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                return Err(Diagnostic::io("write", path, &cause));
            }
            _ => {}
        }
    }
    files.write()
}
