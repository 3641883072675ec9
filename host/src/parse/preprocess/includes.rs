//! Finds included files, and knows an include guard.

use std::path::{Path, PathBuf};

use crate::config::Options;
use crate::paths::first_in;

/// What an `#include` asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub name: String,
    pub is_quoted: bool,
}

impl Request {
    /// Reads `"name"` or `<name>`.
    pub fn read(text: &str) -> Option<Self> {
        let between = |open, close| text.strip_prefix(open)?.split_once(close).map(|(name, _)| name);
        let name = between('"', '"').or(between('<', '>'))?;
        Some(Self { name: name.replace('\\', "/"), is_quoted: text.starts_with('"') })
    }

    /// The entries of the options that a mock includes before the original header, and those after it.
    pub fn of_options(options: &Options) -> [Vec<Self>; 2] {
        let before = [&options.includes_c_pre_header, &options.includes, &options.includes_h_pre_orig_header];
        let after = [&options.includes_h_post_orig_header, &options.includes_c_post_header];
        let request = |entry: &String| {
            Self::read(entry.trim()).unwrap_or_else(|| Self { name: entry.clone(), is_quoted: true })
        };
        [&before[..], &after[..]].map(|lists| lists.iter().copied().flatten().map(request).collect())
    }

    /// The file that is meant, when `includer` asks while `header` is being mocked.
    pub fn find(&self, includer: &Path, header: &Path, options: &Options) -> Option<PathBuf> {
        let beside = includer.parent().filter(|_| self.is_quoted);
        // The header's own folder is on the compiler's path, or the mock could not include it.
        let folders = beside.map(PathBuf::from).into_iter().chain(options.compiler.include_folders());
        let found = first_in(folders, &self.name).or_else(|| first_in(header.parent(), &self.name))?;
        (self.is_quoted || found != includer).then_some(found)
    }

    /// The same for `#include_next`.
    pub fn find_next(&self, includer: &Path, options: &Options) -> Option<PathBuf> {
        let paths = options.compiler.include_folders();
        let own = paths.iter().position(|folder| folder.join(&self.name) == includer);
        first_in(&paths[own.map_or(0, |at| at + 1)..], &self.name)
    }
}
