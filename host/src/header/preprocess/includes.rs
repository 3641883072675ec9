//! Where the reader looks for an included file.

use std::path::{Path, PathBuf};

use crate::base::paths::first_in;
use crate::c::{Include, IncludePath};

/// The file that is meant, when `includer` asks while `header` is being mocked.
pub fn find(include: &Include, includer: &Path, header: &Path, path: &IncludePath) -> Option<PathBuf> {
    // The header's own folder is on the compiler's path, or the mock could not include it.
    let found = path.find(include, includer).or_else(|| first_in(header.parent(), &include.name))?;
    (include.is_quoted || found != includer).then_some(found)
}
