//! Finds included files, walks through them, and names them from other folders.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::CFile;
use super::code_page::with_ascii_folder;
use crate::base::diagnostic::Result;
use crate::base::memo::Memo;
use crate::base::paths::{
    endings, first_in, folder_of, identity, is_same_file, resolved, stays_inside, with_slashes,
};
use crate::base::source::Source;

/// What an `#include` asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Include {
    /// With any folders, but without quotes or angle brackets.
    pub name: String,
    pub is_quoted: bool,
}

impl Include {
    pub fn quoted(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_quoted: true }
    }

    /// By a path as it stands, for an `#include` knows no escapes.
    pub fn of_path(path: &Path) -> Self {
        Self::quoted(with_slashes(path).to_string_lossy())
    }

    /// The same for a generated file, in which any compiler must be able to read the path.
    pub fn for_generated_file(path: &Path) -> Self {
        Self::of_path(&with_ascii_folder(path))
    }

    /// By the way from a folder to a file. The folder need not exist yet.
    pub fn relative(folder: &Path, file: &Path) -> Self {
        let file = resolved(folder_of(file)).join(file.file_name().unwrap_or_default());
        Self::of_path(&pathdiff::diff_paths(&file, resolved(folder)).unwrap_or(file))
    }

    /// Reads `"name"` or `<name>`.
    pub fn read(text: &str) -> Option<Self> {
        let between = |open, close| text.strip_prefix(open)?.split_once(close).map(|(name, _)| name);
        let name = between('"', '"').or(between('<', '>'))?;
        Some(Self { name: name.trim().replace('\\', "/"), is_quoted: text.starts_with('"') })
    }

    /// Reads an entry of `:includes` or its like, which need not have quotes.
    pub fn of_option(entry: &str) -> Self {
        Self::read(entry.trim()).unwrap_or_else(|| Self::quoted(entry))
    }
}

/// As it follows `#include`.
impl fmt::Display for Include {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_quoted { write!(out, "\"{}\"", self.name) } else { write!(out, "<{}>", self.name) }
    }
}

/// A file that a walk has reached. Its includes and macros are listed whatever their condition.
pub struct Included {
    pub source: Source,
    pub includes: Vec<Include>,
    pub macros: Vec<String>,
}

/// The folders in which includes are looked for, in order.
#[derive(Clone, Default)]
pub struct IncludePath {
    pub folders: Vec<PathBuf>,
    files: Arc<Memo<PathBuf, Result<Arc<Included>>>>,
}

impl IncludePath {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, files: Arc::default() }
    }

    /// Another path, whose walks read no file again that those of this one have read.
    pub fn with_folders(&self, folders: Vec<PathBuf>) -> Self {
        Self { folders, files: Arc::clone(&self.files) }
    }

    /// The first file of this name in the folders.
    pub fn search(&self, name: &str) -> Option<PathBuf> {
        first_in(&self.folders, name)
    }

    /// A name in quotes is first looked for beside the file that includes it.
    pub fn find(&self, include: &Include, includer: &Path) -> Option<PathBuf> {
        first_in(includer.parent().filter(|_| include.is_quoted), &include.name)
            .or_else(|| self.search(&include.name))
    }

    /// The same for `#include_next`.
    pub fn find_next(&self, include: &Include, includer: &Path) -> Option<PathBuf> {
        let own = self.folders.iter().position(|folder| folder.join(&include.name) == includer);
        first_in(&self.folders[own.map_or(0, |at| at + 1)..], &include.name)
    }

    /// How a file in `folder` includes `file`: as `written` or by its bare name if that leads there, else relatively.
    pub fn name_from(&self, folder: &Path, file: &Path, written: Option<&str>) -> Include {
        let bare = file.file_name().unwrap_or_default().to_string_lossy();
        let leads_there = |name: &&str| self.search(name).is_some_and(|found| is_same_file(&found, file));
        let short = written.into_iter().chain([&*bare]).find(leads_there);
        short.map_or_else(|| Include::relative(folder, file), Include::quoted)
    }

    /// The names by which this path leads to a file, the longest first.
    pub fn names_of(&self, file: &Path) -> Vec<String> {
        let names = endings(file).filter(|name| stays_inside(name)).map(|name| Include::of_path(&name).name);
        names.filter(|name| self.search(name).is_some_and(|found| is_same_file(&found, file))).collect()
    }

    /// The shortest of those, or else the file's own name.
    pub fn shortest_name_of(&self, file: &Path) -> String {
        self.names_of(file)
            .pop()
            .unwrap_or_else(|| file.file_name().unwrap_or_default().to_string_lossy().into())
    }

    pub fn read(&self, path: &Path) -> Result<Arc<Included>> {
        self.files.get(path.into(), || {
            let source = Source::read(path)?;
            let file = CFile::new(&source);
            let includes = file.includes().map(|(include, _)| include).collect();
            let macros = file.macros().map(|definition| definition.name.text.to_string()).collect();
            Ok(Arc::new(Included { source, includes, macros }))
        })
    }

    /// The files that can be read among `roots` and all that they include, depth first.
    ///
    /// One that `enters` refuses is left out, and so is what only it leads to.
    pub fn reach<'r>(
        &self,
        roots: impl IntoIterator<Item = &'r Path>,
        enters: impl FnMut(&Path) -> bool,
    ) -> Vec<Arc<Included>> {
        let in_working_folder = Path::new("_");
        self.reach_from(in_working_folder, roots.into_iter().map(Include::of_path), enters)
    }

    /// The same for some `includes` of the file `start`.
    pub fn reach_from(
        &self,
        start: &Path,
        includes: impl IntoIterator<Item = Include>,
        mut enters: impl FnMut(&Path) -> bool,
    ) -> Vec<Arc<Included>> {
        let mut files = Vec::new();
        // Only a file that can be read is entered, so the walk cannot fail.
        let _ = self.walk(start, includes, (), |_, found, ()| {
            let file = found.and_then(|path| self.read(path).ok().filter(|_| enters(path)));
            Ok(file.map(|file| files.push(file)))
        });
        files
    }

    /// Follows the `includes` of the file `start`, depth first, and enters no file twice.
    ///
    /// `visit` gets each include, its file if that is found, and the state of its includer. To enter the file, it
    /// returns a state for that.
    pub fn walk<S: Copy>(
        &self,
        start: &Path,
        includes: impl IntoIterator<Item = Include>,
        state: S,
        mut visit: impl FnMut(&Include, Option<&Path>, S) -> Result<Option<S>>,
    ) -> Result<()> {
        let mut entered = HashSet::from([identity(start)]);
        let mut pending: Vec<_> =
            includes.into_iter().map(|include| (include, start.to_owned(), state)).collect();
        pending.reverse();
        while let Some((include, includer, state)) = pending.pop() {
            // The compiler may have been given the includer's folder, although we were not.
            let found = self.find(&include, &includer).or_else(|| first_in(includer.parent(), &include.name));
            if found.as_ref().is_some_and(|path| entered.contains(&identity(path))) {
                continue;
            }
            if let (Some(state), Some(path)) = (visit(&include, found.as_deref(), state)?, found) {
                entered.insert(identity(&path));
                let file = self.read(&path)?;
                pending.extend(file.includes.iter().rev().map(|inner| (inner.clone(), path.clone(), state)));
            }
        }
        Ok(())
    }
}
