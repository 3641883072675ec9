//! A translation unit as the user's compiler sees it: its tokens, and the file and line of each.

use std::ops::Range;
use std::path::PathBuf;

use super::macros::{Macros, Time};
use crate::c::token::tokenize;
use crate::c::token::{Token, TokenKind, lines};
use crate::parse::compiler::marker_path;

/// The index of a [`Visit`]. The text that was handed to the compiler is the first.
pub type VisitId = usize;

pub const ROOT: VisitId = 0;

/// The output of `-E -dD -dI`.
#[derive(Debug, Default)]
pub struct Expansion {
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

/// One pass through a file. A file that is included twice has two.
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
    /// With its index in [`Expansion::pragmas`].
    Pragma(usize),
    /// `name` has its quotes or brackets. There is no visit if the compiler knew that the file adds nothing.
    Include {
        name: String,
        visit: Option<VisitId>,
    },
}

impl Expansion {
    pub fn read(output: Vec<u8>) -> Self {
        let mut expansion = Self { visits: vec![Visit::default()], ..Self::default() };
        let (mut visit, mut line, mut counted) = (ROOT, 1, 0);
        // The compiler's own definitions come first, under made-up file names.
        let mut is_built_in = false;
        for row in lines(&tokenize(&output)) {
            line += output[counted..row[0].span.start].iter().filter(|&&byte| byte == b'\n').count();
            counted = row[0].span.start;
            if let [hash, number, file, flags @ ..] = row
                && hash.in_directive
                && number.kind == TokenKind::Number
            {
                let has = |flag| flags.iter().any(|token| token.is(flag));
                if has("1") {
                    visit = expansion.enter(visit, marker_path(&output[file.span.clone()]), has("3"));
                } else if has("2") {
                    visit = expansion.leave(visit);
                }
                is_built_in = visit == ROOT && !file.is("\"<stdin>\"");
                // The marker names the next line.
                line = number.text.parse().unwrap_or(1);
                let rest = output[counted..].iter().position(|&byte| byte == b'\n');
                counted = rest.map_or(output.len(), |length| counted + length + 1);
                continue;
            }
            let start = expansion.tokens.len();
            let kind = expansion.take(row, Place { visit, line, time: expansion.macros.now() });
            let event =
                Event { line, kind, tokens: start..expansion.tokens.len(), time: expansion.macros.now() };
            if !is_built_in {
                expansion.visits[visit].events.push(event);
            }
        }
        expansion.visits[ROOT].tokens = 0..expansion.tokens.len();
        Self { output, ..expansion }
    }

    fn enter(&mut self, parent: VisitId, path: PathBuf, is_system: bool) -> VisitId {
        let child = self.visits.len();
        if let Some(Event { kind: EventKind::Include { visit: visit @ None, .. }, .. }) =
            self.visits[parent].events.last_mut()
        {
            *visit = Some(child);
        }
        let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
        let (tokens, time) = (self.tokens.len()..self.tokens.len(), self.macros.now());
        self.visits.push(Visit { path, parent: Some(parent), is_system, tokens, time, events: Vec::new() });
        child
    }

    fn leave(&mut self, child: VisitId) -> VisitId {
        let parent = self.visits[child].parent.unwrap_or(ROOT);
        self.visits[child].tokens.end = self.tokens.len();
        if let Some(Event { kind: EventKind::Include { .. }, tokens, time, .. }) =
            self.visits[parent].events.last_mut()
        {
            (tokens.end, *time) = (self.tokens.len(), self.macros.now());
        }
        parent
    }

    fn take(&mut self, row: &[Token<'_>], place: Place) -> EventKind {
        if !row[0].in_directive {
            row.iter().for_each(|token| self.push(token, place));
            return EventKind::Code;
        }
        match (row.get(1).map_or("", |name| &*name.text), row.get(2)) {
            ("include" | "include_next" | "import", Some(name)) => {
                EventKind::Include { name: name.text.to_string(), visit: None }
            }
            ("pragma", _) => {
                self.pragmas.push((self.tokens.len(), row[0].span.start..row[row.len() - 1].span.end));
                EventKind::Pragma(self.pragmas.len() - 1)
            }
            ("define" | "undef", _) => {
                self.macros.record(row);
                EventKind::Directive
            }
            _ => EventKind::Directive,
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
