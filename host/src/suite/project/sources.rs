//! Finds the source that belongs to a header or a name.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::Project;
use crate::base::paths::is_same_file;
use crate::c::is_cpp;
use crate::suite::disk::{find_in, folder_of, tidy};

/// The sources that a test may link, in the order of their paths in the project.
#[derive(Default)]
pub struct Sources {
    all: IndexSet<PathBuf>,
    by_name: HashMap<OsString, Vec<PathBuf>>,
}

impl Sources {
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut sources = Self { all: files.into_iter().collect(), by_name: HashMap::new() };
        for file in &sources.all {
            sources
                .by_name
                .entry(file.file_name().unwrap_or_default().into())
                .or_default()
                .push(file.clone());
        }
        sources
    }

    pub fn all(&self) -> &IndexSet<PathBuf> {
        &self.all
    }

    pub fn contains(&self, file: &Path) -> bool {
        self.all.contains(file)
    }
}

impl Project {
    /// The source of the same stem as a header.
    pub fn source_of(&self, header: &Path, test: &Path) -> Option<PathBuf> {
        let stem = header.file_stem()?;
        let for_cpp = [".cpp", ".cc", ".cxx"].into_iter().filter(|_| self.is_plain && is_cpp(test));
        let extensions = self.extensions.source.iter().map(String::as_str).chain(for_cpp);
        let names = extensions.clone().map(|extension| OsString::from_iter([stem, extension.as_ref()]));
        let mut namesakes: Vec<_> =
            names.filter_map(|name| self.sources.by_name.get(&name)).flatten().collect();
        let header_name = header.file_name()?;
        if self.is_plain {
            // Without a project, nothing else could say that the header's folder holds sources.
            let beside = extensions.map(|extension| tidy(&header.with_extension(&extension[1..])));
            if let Some(source) =
                beside.into_iter().find(|source| source.is_file() && !self.tests.contains(source))
            {
                return Some(source);
            }
            // Nor could anything keep out an unrelated namesake, but that it has a header of its own.
            namesakes.retain(|source| !source.with_file_name(header_name).is_file());
        } else if namesakes.len() > 1 {
            // The order of the paths decides, unless the test has gone out of its way for one of several headers.
            let is_usual =
                find_in(&self.include_folders, header_name).is_some_and(|first| is_same_file(&first, header));
            if is_usual || self.links_first_namesake || self.support_sources.contains(namesakes[0]) {
                return Some(namesakes[0].clone());
            }
        }
        nearest(namesakes.into_iter(), header, test)
    }

    /// A source by its bare name, the end of its path, or its whole path.
    pub fn source_named(&self, name: &str, test: &Path) -> Option<PathBuf> {
        let path = tidy(Path::new(name));
        let beside_test = Some(tidy(&folder_of(test).join(&path))).filter(|path| path.is_file());
        let namesakes = self.sources.by_name.get(path.file_name()?).into_iter().flatten();
        let mut fitting = namesakes.filter(|source| source.ends_with(&path));
        let known = if self.is_plain { nearest(fitting, test, test) } else { fitting.next().cloned() };
        let whole = Some(path).filter(|path| path.is_file());
        match whole {
            Some(path) if path.components().count() > 1 => Some(path),
            _ if self.is_plain => beside_test.or(known).or(whole),
            _ => known.or(whole).or(beside_test),
        }
    }

    /// Where the source of a Partial's module is looked for.
    pub fn module_places(&self, test: &Path) -> Vec<PathBuf> {
        let own = self.is_plain.then(|| folder_of(test));
        own.into_iter().chain(self.sources.all.iter().cloned()).collect()
    }
}

/// The one in the header's folder, else in folders named like it, else closest to it, else closest to the test.
fn nearest<'a>(
    namesakes: impl DoubleEndedIterator<Item = &'a PathBuf>,
    header: &Path,
    test: &Path,
) -> Option<PathBuf> {
    let (header, test) = (folder_of(header), folder_of(test));
    let closeness = |source: &&PathBuf| {
        let folder = folder_of(source);
        let shared_start = |other: &Path| folder.iter().zip(other).take_while(|(a, b)| a == b).count();
        let shared_end =
            |other: &Path| folder.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
        (
            folder == header,
            shared_start(&header) + shared_end(&header),
            shared_start(&test) + shared_end(&test),
        )
    };
    // Of equals, `max_by_key` takes the last.
    namesakes.rev().max_by_key(closeness).cloned()
}
