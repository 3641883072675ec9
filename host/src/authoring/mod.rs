//! What the author of a plugin needs: a folder to start from, a build, and tests that are meant to fail.

mod build;
mod listing;
mod marks;
mod scaffold;
mod testing;

use std::fs;
use std::path::{Path, PathBuf};

pub use build::build;
pub use listing::{Listing, list};
pub use scaffold::{Language, scaffold};
pub use testing::{find_tests, read_config, run_tests};

use crate::base::diagnostic::Result;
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
    let mut missing = Files::default();
    for (path, content) in files.iter() {
        if !fs::read(path).is_ok_and(|old| old == content) {
            missing.add(path, content)?;
        }
    }
    missing.create()
}
