//! Stitches the model and the plugins' fragments into files, with handlebars templates.

mod clauses;
mod function;
mod mock;
mod skeleton;
mod slots;
mod tables;

use std::path::PathBuf;

pub(crate) use mock::Mock;
pub(crate) use skeleton::write_skeleton;
pub(crate) use slots::Gathered;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::Options;

/// The folder that a mock's files go to.
pub(crate) fn mock_folder(options: &Options) -> PathBuf {
    options.subdir.iter().fold(options.mock_path.clone(), |folder, subdir| folder.join(subdir))
}

fn in_subdir(options: &Options, file: &str) -> String {
    options
        .subdir
        .as_ref()
        .map_or_else(|| file.to_owned(), |subdir| format!("{}/{file}", subdir.trim_end_matches('/')))
}

/// What follows `#include` for a name. One that has its brackets or quotes already is taken as it is.
fn include(name: &str) -> Result<String> {
    let is_delimited = name.contains('<') || (name.len() > 1 && name.starts_with('"') && name.ends_with('"'));
    if name.contains(['\n', '\r']) || (!is_delimited && name.contains('"')) {
        return Err(Diagnostic::error(format!("{name:?} cannot be named in an #include"))
            .with_help("rename the file"));
    }
    Ok(if is_delimited { name.to_owned() } else { format!("\"{name}\"") })
}
