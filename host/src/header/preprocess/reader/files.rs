//! `#include`, and when a file is read again.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{Cursor, Reader};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths;
use crate::base::source::Source;
use crate::c::Include;
use crate::header::lexeme::Lexeme;
use crate::header::preprocess::branches::BranchId;
use crate::header::preprocess::expand::Mode;
use crate::header::preprocess::includes;

const MAX_INCLUDE_DEPTH: usize = 200;

/// What it takes from the budget for expansion to read a file again, beside its text.
const COST_OF_REOPENING: usize = 256;

/// How firmly the compiler comes to some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    Possible,
    Likely,
    Sure,
}

/// An included file.
pub struct File {
    source: Arc<Source>,
    /// It has a guard or `#pragma once`, so it is read again only from a firmer place.
    is_once: bool,
    read_as: Option<Firmness>,
    is_open: bool,
}

impl File {
    pub fn is_new(&self) -> bool {
        self.read_as.is_none()
    }
}

impl Reader<'_> {
    pub(super) fn find(&self, request: &Include, includer: &Path) -> Option<PathBuf> {
        includes::find(request, includer, &self.header.path, &self.include_path)
    }

    pub(super) fn include_options(&mut self, requests: &[Include]) -> Result<()> {
        for request in requests {
            let found = self.find(request, &self.header.path);
            let beside_mock = || {
                includes::find(request, &self.options.mock_path.join("_"), Path::new("_"), &self.include_path)
            };
            self.include(request, found.or_else(beside_mock), None, BranchId::ROOT)?;
        }
        Ok(())
    }

    pub(super) fn note_once(&mut self, cursor: &Cursor<'_>) {
        if let Some(file) = cursor.identity.and_then(|path| self.files.get_mut(path)) {
            file.is_once = true;
        }
    }

    pub(super) fn include_directive(
        &mut self,
        is_next: bool,
        line: &[Lexeme],
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        let (target, _) = self.expand(&line[1..], Mode::Code, cursor.source)?;
        let request = Include::read(&self.unit.symbols.spell(&target));
        // A macro that may name another file leaves us as blind as a file that is missing.
        if request.is_none() || target.iter().any(|word| word.is_doubtful) {
            let unknown = Include::quoted(self.unit.symbols.spell(&line[1..]));
            self.include(&unknown, None, None, cursor.branch)?;
        }
        let Some(request) = request else { return Ok(()) };
        let includer = &cursor.source.path;
        let found = match is_next {
            true => self.include_path.find_next(&request, includer),
            false => self.find(&request, includer),
        };
        let place = || cursor.source.locate(line[0].span().start..line[line.len() - 1].span().end);
        if found.is_some() && self.depth == MAX_INCLUDE_DEPTH {
            let message = format!("includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH} levels");
            return Err(Diagnostic::error(message)
                .at(place())
                .with_help("does a file lack its include guard?"));
        }
        let own_place =
            cursor.identity.is_none().then(|| Lexeme { end: line[line.len() - 1].end, ..line[0] });
        self.include(&request, found, own_place.or(cursor.listed_at), cursor.branch)
            .map_err(|error| if error.location.is_none() { error.at(place()) } else { error })
    }

    /// `own_place` is that of the directive, if it is the header's.
    fn include(
        &mut self,
        request: &Include,
        found: Option<PathBuf>,
        own_place: Option<Lexeme>,
        branch: BranchId,
    ) -> Result<()> {
        let identity = found.map(|path| self.load(path, branch)).transpose()?.flatten();
        self.splitter.note_include(request, identity.is_some(), branch, self.unit);
        let branches = &self.unit.branches;
        let Some(identity) = identity.filter(|_| !branches[branch].is_dead) else { return Ok(()) };
        let firmness = match branches[branch].anchor {
            BranchId::ROOT => Firmness::Sure,
            _ if branches.is_likely(branch) => Firmness::Likely,
            _ => Firmness::Possible,
        };
        let Some(file) = self.files.get_mut(&identity) else { return Ok(()) };
        let is_repeat = file.is_open || file.read_as >= Some(firmness);
        if (file.is_once && is_repeat) || (file.is_open && firmness != Firmness::Sure) {
            return Ok(());
        }
        let source = Arc::clone(&file.source);
        let was_open = std::mem::replace(&mut file.is_open, true);
        if is_repeat {
            let cost = COST_OF_REOPENING + source.bytes.len() / 8;
            self.budget.spend(cost, Lexeme::NOWHERE).map_err(|_| {
                Diagnostic::error("files are included more often than the limit on expansion allows")
                    .with_help("give them include guards")
            })?;
        }
        self.depth += 1;
        let listed_at = own_place.filter(|_| self.own_macros.is_list(&source.bytes));
        self.splitter.catalog.lists.extend(listed_at.map(|place| place.start));
        self.read_file(&source, Some(&identity), listed_at, branch)?;
        self.depth -= 1;
        if let Some(file) = self.files.get_mut(&identity) {
            file.is_open = was_open;
            file.read_as = file.read_as.max(Some(firmness));
        }
        Ok(())
    }

    /// The identity of a file, which is now among the files unless it is the mocked header or is not needed.
    fn load(&mut self, path: PathBuf, branch: BranchId) -> Result<Option<Rc<Path>>> {
        let identity = self.identify(&path);
        let is_needed = !self.unit.branches[branch].is_dead && identity != self.identify(&self.header.path);
        if is_needed && !self.files.contains_key(&identity) {
            let source = match Source::read(&path) {
                Ok(source) => Arc::new(source),
                // It may be meant for another compiler.
                Err(_) if !self.unit.branches.is_likely(branch) => return Ok(None),
                Err(error) => return Err(error),
            };
            self.splitter.catalog.inputs.push(path);
            self.files
                .insert(Rc::clone(&identity), File { source, is_once: false, read_as: None, is_open: false });
        }
        Ok(Some(identity))
    }

    fn identify(&mut self, path: &Path) -> Rc<Path> {
        let true_path = || paths::identity(path).into();
        Rc::clone(self.identities.entry(path.into()).or_insert_with(true_path))
    }
}
