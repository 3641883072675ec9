//! A translation unit as the user's compiler sees it: its tokens, and the file and line of each.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::macros::{Macros, Time};
use crate::c::directive::Directive;
use crate::c::expansion::Expansion;
pub use crate::c::expansion::{ROOT, VisitId};
use crate::c::token::{Token, lines};

/// The output of `-E -dD -dI`.
#[derive(Debug, Default)]
pub struct Expanded {
    pub output: Vec<u8>,
    /// The code, without directives.
    pub tokens: Vec<Token<'static>>,
    /// One for each token.
    pub places: Vec<Place>,
    /// Each `#pragma`: the token that it precedes, and its bytes in the output.
    pub pragmas: Vec<(usize, Range<usize>)>,
    /// A parent comes before its children.
    pub visits: Vec<Visit>,
    pub macros: Macros,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub visit: VisitId,
    pub line: usize,
    pub time: Time,
}

/// One pass through a file, and what it gave.
#[derive(Debug, Default)]
pub struct Visit {
    pub path: PathBuf,
    pub parent: Option<VisitId>,
    pub is_system: bool,
    /// Its tokens, with those of the files that it includes.
    pub tokens: Range<usize>,
    /// The macros as they stood at its start.
    pub time: Time,
    pub events: Vec<Event>,
}

/// A line of output.
#[derive(Debug)]
pub struct Event {
    pub line: usize,
    pub kind: EventKind,
    pub tokens: Range<usize>,
    /// The macros as they stood after it.
    pub time: Time,
}

#[derive(Debug)]
pub enum EventKind {
    Code,
    Directive,
    /// With its index in [`Expanded::pragmas`].
    Pragma(usize),
    /// `name` has its quotes or brackets. There is no visit if the compiler knew that the file adds nothing.
    Include {
        name: String,
        visit: Option<VisitId>,
    },
}

impl Expanded {
    pub fn read(expansion: Expansion) -> Self {
        let mut expanded = Self { visits: vec![Visit::default()], ..Self::default() };
        let mut visit = ROOT;
        for stretch in &expansion.stretches {
            if stretch.visit > visit {
                expanded.enter(visit, expansion.file_of(stretch), expansion.visits[stretch.visit].is_system);
            } else if stretch.visit < visit {
                expanded.leave(visit, stretch.visit);
            }
            visit = stretch.visit;
            // The compiler's own definitions come first, under made-up file names.
            let is_built_in = visit == ROOT && stretch.name != Path::new("<stdin>");
            for row in lines(&expansion.tokens(stretch)) {
                let (start, (_, line)) = (expanded.tokens.len(), expansion.origin(row[0].span.start));
                let kind = expanded.take(row, Place { visit, line, time: expanded.macros.now() });
                let (tokens, time) = (start..expanded.tokens.len(), expanded.macros.now());
                if !is_built_in {
                    expanded.visits[visit].events.push(Event { line, kind, tokens, time });
                }
            }
        }
        expanded.visits[ROOT].tokens = 0..expanded.tokens.len();
        Self { output: expansion.output.bytes, ..expanded }
    }

    fn enter(&mut self, parent: VisitId, path: &Path, is_system: bool) {
        let child = self.visits.len();
        if let Some(Event { kind: EventKind::Include { visit: visit @ None, .. }, .. }) =
            self.visits[parent].events.last_mut()
        {
            *visit = Some(child);
        }
        let path = path.strip_prefix(".").unwrap_or(path).to_owned();
        let (tokens, time) = (self.tokens.len()..self.tokens.len(), self.macros.now());
        self.visits.push(Visit { path, parent: Some(parent), is_system, tokens, time, events: Vec::new() });
    }

    fn leave(&mut self, child: VisitId, parent: VisitId) {
        self.visits[child].tokens.end = self.tokens.len();
        if let Some(Event { kind: EventKind::Include { .. }, tokens, time, .. }) =
            self.visits[parent].events.last_mut()
        {
            (tokens.end, *time) = (self.tokens.len(), self.macros.now());
        }
    }

    fn take(&mut self, row: &[Token<'_>], place: Place) -> EventKind {
        match Directive::read(row) {
            None => {
                row.iter().for_each(|token| self.push(token, place));
                EventKind::Code
            }
            Some(Directive::Include { operand, .. }) => {
                EventKind::Include { name: operand[0].text.to_string(), visit: None }
            }
            Some(Directive::Pragma(_)) => {
                self.pragmas.push((self.tokens.len(), row[0].span.start..row[row.len() - 1].span.end));
                EventKind::Pragma(self.pragmas.len() - 1)
            }
            Some(directive) => {
                self.macros.record(&directive);
                EventKind::Directive
            }
        }
    }

    fn push(&mut self, token: &Token<'_>, place: Place) {
        self.tokens.push(Token { text: token.text.to_string().into(), span: token.span.clone(), ..*token });
        self.places.push(place);
    }

    /// A token's spelling, which is empty past the end.
    pub fn text(&self, token: usize) -> &str {
        self.tokens.get(token).map_or("", |token| &token.text)
    }

    /// A visit, then the one that included it, and so on.
    pub fn chain(&self, visit: VisitId) -> impl Iterator<Item = VisitId> {
        std::iter::successors(Some(visit), |&visit| self.visits[visit].parent)
    }
}
