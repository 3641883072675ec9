//! Makes the compiler read the copy of a header whose inline functions are mocked, however the header is reached.
//!
//! Where the include path leads to the header, a file of that name comes first on the path and includes the copy.
//! No flag can redirect an include that finds a neighbour. So a file that has one is copied too, with that line changed,
//! and so on up to the sources. Each copy starts with a `#line`, so messages and coverage name the user's file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::json;

use super::mocks::Mocks;
use super::subject::Subject;
use crate::base::c_text::c_string;
use crate::base::diagnostic::Result;
use crate::base::output::Files;
use crate::base::paths::{first_in, identity, stays_inside};
use crate::base::source::Source;
use crate::c::flags::{self, PathUse};
use crate::c::{CFile, Include, IncludePath};
use crate::suite::disk::{folder_of, tidy};
use crate::templates::render;

#[derive(Default)]
pub struct Copies {
    /// By the identity of the user's file: its path, and that of its copy.
    paths: IndexMap<PathBuf, (PathBuf, PathBuf)>,
    /// To go first on the include path.
    pub folder: Option<PathBuf>,
    include_path: IncludePath,
    /// The compiler looks in these before any of ours.
    quote_folders: Vec<PathBuf>,
}

impl Copies {
    /// Adds the copies to the mocks' files. `linked` are the user's sources in the executable.
    pub fn make(subject: &Subject<'_>, mocks: &mut Mocks<'_>, linked: &[PathBuf]) -> Result<Self> {
        let rewritten: Vec<_> = mocks.all().flat_map(|mock| mock.rewritten.clone()).collect();
        if rewritten.is_empty() {
            return Ok(Self::default());
        }
        let (root, compiler) = (subject.places.mocks.join("rewritten"), subject.mock_options().compiler());
        let mut copies = Self {
            paths: IndexMap::new(),
            folder: Some(root.join("include")),
            include_path: subject.include_path.with_folders(compiler.whole_include_path().folders),
            quote_folders: flags::paths(&compiler.flags, PathUse::QuoteFolder).cloned().collect(),
        };
        let mut texts: Vec<_> =
            rewritten.into_iter().map(|(header, text)| (copies.add(&header, &root), header, text)).collect();

        // Of the spellings of a file the first counts, and the last root comes first.
        let forced = flags::paths(&compiler.flags, PathUse::ForcedInclude).filter(|path| path.is_file());
        let mut roots: Vec<_> = subject.findings.includers.iter().chain(forced).cloned().collect();
        roots.extend(linked.iter().chain([&subject.places.test]).cloned());
        let includers = copies.fixed_includers(subject, &mocks.files, roots);
        let mut next = 0;
        while let Some((included, _)) = copies.paths.get_index(next) {
            for includer in includers.get(included).into_iter().flatten() {
                if copies.copy_of(includer).is_none() {
                    texts.push((
                        copies.add(includer, &root),
                        includer.clone(),
                        Source::read(includer)?.bytes,
                    ));
                }
            }
            next += 1;
        }

        mocks.files = copies.redirect_all(&mocks.files)?;
        for (copy, original, text) in texts {
            let is_system = flags::paths(&compiler.flags, PathUse::SystemFolder)
                .any(|folder| original.starts_with(folder));
            let values =
                json!({ "path": c_string(&tidy(&original).to_string_lossy()), "is_system": is_system });
            let start = render("test/copy", &values)?.into_bytes();
            mocks.files.add(&copy, [start, copies.redirect(&text, &original, &copy)].concat())?;
            for name in
                [identity(&original), original].iter().flat_map(|path| copies.include_path.names_of(path))
            {
                let path = root.join("include").join(name);
                let values = json!({ "copy": Include::relative(&folder_of(&path), &copy).to_string() });
                mocks.files.add(path, render("test/to_copy", &values)?)?;
            }
        }
        Ok(copies)
    }

    /// The file to compile in place of one of the user's.
    pub fn in_place_of(&self, file: &Path) -> PathBuf {
        self.copy_of(file).map_or(file, PathBuf::as_path).into()
    }

    pub fn pairs(&self) -> Vec<(PathBuf, PathBuf)> {
        self.paths.values().cloned().collect()
    }

    /// Has generated files include the copies.
    pub fn redirect_all(&self, files: &Files) -> Result<Files> {
        let mut redirected = Files::default();
        for (path, text) in files.iter() {
            redirected.add(path, self.redirect(text, path, path))?;
        }
        Ok(redirected)
    }

    fn copy_of(&self, file: &Path) -> Option<&PathBuf> {
        if self.paths.is_empty() { None } else { self.paths.get(&identity(file)).map(|(_, copy)| copy) }
    }

    fn add(&mut self, file: &Path, root: &Path) -> PathBuf {
        let copy = root.join(self.paths.len().to_string()).join(file.file_name().unwrap_or_default());
        self.paths.entry(identity(file)).or_insert((tidy(file), copy)).1.clone()
    }

    /// Whether the compiler finds the file before it comes to our folder.
    fn is_past_us(&self, include: &Include, includer: &Path) -> bool {
        let earlier = includer.parent().into_iter().chain(self.quote_folders.iter().map(PathBuf::as_path));
        !stays_inside(&include.name) || (include.is_quoted && first_in(earlier, &include.name).is_some())
    }

    /// The text of `original`, with includes that work from `place`.
    fn redirect(&self, text: &[u8], original: &Path, place: &Path) -> Vec<u8> {
        if self.paths.is_empty() {
            return text.into();
        }
        let (source, folder) = (Source::new(original, text), folder_of(place));
        let (mut result, mut copied) = (Vec::new(), 0);
        for (include, token) in
            CFile::new(&source).includes().filter(|(include, _)| self.is_past_us(include, original))
        {
            let Some(found) = self.include_path.find(&include, original) else { continue };
            let name = match self.copy_of(&found) {
                Some(copy) => Include::relative(&folder, copy),
                None if place == original => continue,
                None => self.include_path.name_from(&folder, &found, Some(&include.name)),
            };
            result.extend([&source.bytes[copied..token.span.start], name.to_string().as_bytes()].concat());
            copied = token.span.end;
        }
        result.extend(&source.bytes[copied..]);
        result
    }

    /// For the identity of each file that the executable may read, those that include it past our folder.
    fn fixed_includers(
        &self,
        subject: &Subject<'_>,
        mock_files: &Files,
        mut pending: Vec<PathBuf>,
    ) -> IndexMap<PathBuf, Vec<PathBuf>> {
        for (path, text) in mock_files.iter().chain(subject.partials.files.iter()) {
            let source = Source::new(path, text);
            let found: Vec<_> = CFile::new(&source)
                .includes()
                .filter_map(|(include, _)| self.include_path.find(&include, path))
                .collect();
            pending.splice(..0, found);
        }
        let (mut includers, mut seen) = (IndexMap::<_, Vec<_>>::new(), HashSet::new());
        let generated_folders =
            [&subject.places.mocks, &subject.places.partials].map(|folder| identity(folder));
        while let Some(path) = pending.pop() {
            let own = identity(&path);
            if generated_folders.iter().any(|folder| own.starts_with(folder)) || !seen.insert(own) {
                continue;
            }
            // One that cannot be read may be meant for another compiler.
            let Ok(file) = self.include_path.read(&path) else { continue };
            for include in &file.includes {
                let Some(found) = self.include_path.find(include, &path) else { continue };
                if self.is_past_us(include, &path) {
                    includers.entry(identity(&found)).or_default().push(path.clone());
                }
                pending.push(found);
            }
            subject.notes.read([path]);
        }
        includers
    }
}
