//! The includes around a header that is being mocked, and where the reader looks for files.

use std::path::{Path, PathBuf};

use crate::c::{Include, IncludePath};
use crate::config::Options;
use crate::paths::first_in;

/// The entries of the options that a mock includes before the original header, and those after it.
pub fn configured(options: &Options) -> [Vec<Include>; 2] {
    let before = [&options.includes_c_pre_header, &options.includes, &options.includes_h_pre_orig_header];
    let after = [&options.includes_h_post_orig_header, &options.includes_c_post_header];
    [&before[..], &after[..]]
        .map(|lists| lists.iter().copied().flatten().map(|entry| Include::of_option(entry)).collect())
}

/// The file that is meant, when `includer` asks while `header` is being mocked.
pub fn find(include: &Include, includer: &Path, header: &Path, path: &IncludePath) -> Option<PathBuf> {
    // The header's own folder is on the compiler's path, or the mock could not include it.
    let found = path.find(include, includer).or_else(|| first_in(header.parent(), &include.name))?;
    (include.is_quoted || found != includer).then_some(found)
}
