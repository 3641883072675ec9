//! Matches a file as it is written with the tokens that the preprocessor made of it.
//!
//! Declarations are understood, and edits are decided, on expanded tokens. With this match, whatever needs no
//! edit is copied as the user wrote it, and a macro is expanded only where an edit falls inside it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::branches::{self, Activity};
use super::expanded::{Event, EventKind, Expanded, VisitId};
use super::macros::{Meaning, Time};
use crate::base::source::Source;
use crate::c::brackets::end_of_arguments;
use crate::c::directive::Directive;
use crate::c::{CFile, Line};

/// One visit of a file, as pieces that cover its active text and all of its expanded tokens.
#[derive(Debug)]
pub struct Text {
    pub visit: VisitId,
    pub source: Source,
    pub pieces: Vec<Piece>,
    pub guard: Guard,
}

/// How a file protects itself from being included twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    None,
    Macro,
    /// `#pragma once` alone. A copy of such a file cannot keep the original out.
    Pragma,
}

#[derive(Debug)]
pub struct Piece {
    pub kind: Kind,
    /// Where the blanks and comments before it start.
    pub lead: usize,
    pub span: Range<usize>,
    /// What it expands to.
    pub tokens: Range<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    Token,
    /// A plain object-like macro.
    Alias,
    /// Other macros, with whatever stands between them on their line.
    Macros {
        pragmas: Range<usize>,
        is_copyable: bool,
    },
    /// `is_conditional` if the user guarded it, as in `#ifndef MIN`.
    Define {
        name: String,
        is_conditional: bool,
    },
    Undef,
    Include {
        name: String,
        visit: Option<VisitId>,
    },
    /// With the words after `pragma`.
    Pragma(Vec<String>),
    /// A conditional directive that must stay, or a directive that we need not understand.
    Directive,
}

/// A token, or a macro with its arguments.
struct Atom<'t> {
    lead: usize,
    span: Range<usize>,
    /// What it expands to. `None` if only the compiler knows.
    words: Option<Vec<&'t str>>,
    is_macro: bool,
}

impl Piece {
    /// Any other is a directive.
    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Token | Kind::Alias | Kind::Macros { .. })
    }
}

impl Text {
    /// `is_boundary` tells whether a token is the first of a declaration, or the end.
    pub fn new(
        source: Source,
        expanded: &Expanded,
        id: VisitId,
        is_boundary: &dyn Fn(usize) -> bool,
    ) -> Self {
        let file = CFile::new(&source);
        let rows: Vec<_> = file.lines().collect();
        let visit = &expanded.visits[id];
        let (activities, conditionals) = branches::resolve(&file, &rows, &visit.events);
        let mut matcher = Matcher {
            source: &source,
            expanded,
            rows: &rows,
            activities,
            events: &visit.events,
            next_token: visit.events.first().map_or(visit.tokens.start, |event| event.tokens.start),
            time: visit.time,
            pieces: Vec::new(),
            kept_rows: FxHashMap::default(),
            conditional_depths: vec![0; rows.len()],
        };
        let mut guard =
            if rows.iter().any(|row| is_pragma(row, &["once"])) { Guard::Pragma } else { Guard::None };
        for conditional in conditionals {
            let extent = conditional.extent;
            let tokens = matcher.tokens_before(extent.start)..matcher.tokens_before(extent.end - 1);
            let is_whole = tokens == visit.tokens;
            let is_around_declarations =
                !tokens.is_empty() && is_boundary(tokens.start) && is_boundary(tokens.end);
            let inside = &rows[extent.clone()];
            if (is_whole || is_around_declarations) && conditional.ran_once {
                guard = if is_whole { Guard::Macro } else { guard };
                matcher.kept_rows.extend([extent.start, extent.end - 1].map(|row| (row, row)));
            } else if conditional.is_taken {
                matcher.conditional_depths[extent].iter_mut().for_each(|depth| *depth += 1);
            } else if inside.iter().all(|row| row.directive.is_some())
                && inside.iter().any(|row| is_pragma(row, &["push_macro", "pop_macro"]))
            {
                // These give no output, so the compiler must decide again.
                matcher.kept_rows.insert(extent.start, extent.end - 1);
            }
        }
        let pieces = matcher.run();
        Self { visit: id, source, pieces, guard }
    }

    /// The pieces that touch some tokens, with any empty ones at their edges.
    pub fn pieces_around(&self, tokens: &Range<usize>) -> &[Piece] {
        let rest = &self.pieces[self.pieces.partition_point(|piece| piece.tokens.end < tokens.start)..];
        &rest[..rest.partition_point(|piece| piece.tokens.start <= tokens.end)]
    }

    pub fn written(&self, piece: &Piece) -> &[u8] {
        &self.source.bytes[piece.span.clone()]
    }
}

fn is_pragma(row: &Line<'_>, names: &[&str]) -> bool {
    row.directive.is_some_and(|directive| directive.is_pragma(names))
}

struct Matcher<'t> {
    source: &'t Source,
    expanded: &'t Expanded,
    rows: &'t [Line<'t>],
    activities: Vec<Activity>,
    /// Those that no piece has accounted for yet.
    events: &'t [Event],
    next_token: usize,
    time: Time,
    pieces: Vec<Piece>,
    /// The first and last row of conditional directives that stay.
    kept_rows: FxHashMap<usize, usize>,
    conditional_depths: Vec<usize>,
}

impl<'t> Matcher<'t> {
    fn run(mut self) -> Vec<Piece> {
        let mut row = 0;
        while row < self.rows.len() {
            if let Some(&last) = self.kept_rows.get(&row) {
                let span = self.rows[row].span().start..self.end_of(last);
                self.push(Kind::Directive, self.lead_of(row), span, 0);
                row = last;
            } else if self.activities[row] == Activity::Active && self.rows[row].directive.is_some() {
                let events = self.take_events(self.source.line_of(self.end_of(row)));
                self.directive(row, events);
                self.cover(events, self.rows[row].span().start);
            } else if self.activities[row] == Activity::Active {
                row = self.code(row);
            }
            row += 1;
        }
        self.cover(self.events, self.source.bytes.len());
        self.pieces
    }

    fn end_of(&self, row: usize) -> usize {
        self.rows[row].span().end
    }

    fn lead_of(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |earlier| self.end_of(earlier))
    }

    /// The first expanded token that comes from a row or from a later one.
    fn tokens_before(&self, row: usize) -> usize {
        let line = self.source.line_of(self.rows[row].span().start);
        let earlier = &self.events[..self.events.partition_point(|event| event.line < line)];
        earlier.last().map_or(self.next_token, |event| event.tokens.end)
    }

    fn take_events(&mut self, last_line: usize) -> &'t [Event] {
        let count = self.events.iter().take_while(|event| event.line <= last_line).count();
        let (taken, rest) = self.events.split_at(count);
        self.events = rest;
        self.time = taken.last().map_or(self.time, |event| event.time);
        taken
    }

    fn push(&mut self, kind: Kind, lead: usize, span: Range<usize>, token_count: usize) {
        let tokens = self.next_token..self.next_token + token_count;
        self.next_token = tokens.end;
        self.pieces.push(Piece { kind, lead, span, tokens });
    }

    /// Gives a piece to any tokens that no text explains, so that none is ever lost.
    fn cover(&mut self, events: &[Event], offset: usize) {
        let left = events.last().map_or(0, |event| event.tokens.end - self.next_token);
        if left > 0 {
            self.push(Kind::Macros { pragmas: 0..0, is_copyable: false }, offset, offset..offset, left);
        }
    }

    fn directive(&mut self, index: usize, events: &[Event]) {
        let row = self.rows[index];
        let included = events.iter().find_map(|event| match &event.kind {
            EventKind::Include { name, visit } => Some((name.clone(), *visit, event.tokens.end)),
            _ => None,
        });
        let (kind, end) = match (row.directive, included) {
            (_, Some((name, visit, end))) => (Kind::Include { name, visit }, end),
            (Some(Directive::Define(definition)), _) => {
                let is_conditional = self.conditional_depths[index] > 0;
                (Kind::Define { name: definition.name.text.to_string(), is_conditional }, self.next_token)
            }
            (Some(Directive::Undef(_)), _) => (Kind::Undef, self.next_token),
            (Some(Directive::Pragma(words)), _) => {
                (Kind::Pragma(words.iter().map(|word| word.text.to_string()).collect()), self.next_token)
            }
            // Its tokens are covered afterwards.
            (Some(Directive::Embed), _) => return,
            _ => (Kind::Directive, self.next_token),
        };
        self.push(kind, self.lead_of(index), row.span(), end - self.next_token);
    }

    /// Matches a row of code, and any that its macros' arguments reach into. Returns the last of them.
    fn code(&mut self, first: usize) -> usize {
        let (atoms, last) = self.atoms(first);
        let events = self.take_events(self.source.line_of(self.end_of(last)));
        let inner: Vec<_> = (first..last).filter(|&row| self.rows[row].directive.is_some()).collect();
        for &row in &inner {
            if self.activities[row] == Activity::Active {
                self.directive(row, &[]);
            }
        }

        let mut left = self.next_token..events.last().map_or(self.next_token, |event| event.tokens.end);
        let expanded = self.expanded;
        let is_at =
            |text: &[&str], at: usize| text.iter().zip(at..).all(|(word, at)| *word == expanded.text(at));
        let mut middle = &atoms[..];
        while let [Atom { words: Some(text), .. }, rest @ ..] = middle
            && text.len() <= left.len()
            && is_at(text, left.start)
        {
            (left.start, middle) = (left.start + text.len(), rest);
        }
        let mut head = &atoms[..atoms.len() - middle.len()];
        while let [rest @ .., Atom { words: Some(text), .. }] = middle
            && text.len() <= left.len()
            && is_at(text, left.end - text.len())
        {
            (left.end, middle) = (left.end - text.len(), rest);
        }
        let tail = &atoms[head.len() + middle.len()..];
        if middle.is_empty() && !left.is_empty() {
            (left.start, head, middle) = (self.next_token, &[], &atoms);
        }

        self.push_exact(head);
        if let (Some(start), Some(end)) = (middle.first(), middle.last()) {
            let pragmas = events.iter().filter_map(|event| match event.kind {
                EventKind::Pragma(index) if inner.is_empty() => Some(index..index + 1),
                _ => None,
            });
            let pragmas = pragmas.reduce(|all, next| all.start..next.end).unwrap_or_default();
            let kind = Kind::Macros { pragmas, is_copyable: inner.is_empty() };
            self.push(kind, start.lead, start.span.start..end.span.end, left.len());
        }
        self.push_exact(tail);
        last
    }

    fn push_exact(&mut self, atoms: &[Atom<'_>]) {
        for atom in atoms {
            let kind = if atom.is_macro { Kind::Alias } else { Kind::Token };
            self.push(kind, atom.lead, atom.span.clone(), atom.words.as_ref().map_or(0, Vec::len));
        }
    }

    fn atoms(&self, mut row: usize) -> (Vec<Atom<'t>>, usize) {
        let macros = &self.expanded.macros;
        let (mut atoms, mut lead, mut column) = (Vec::new(), self.lead_of(row), 0);
        while let Some(token) = self.rows[row].tokens.get(column) {
            let meaning = token.is_word().then(|| macros.meaning(&token.text, self.time)).flatten();
            let mut words =
                if token.is_word() { macros.alias(&token.text, self.time) } else { Some(vec![&*token.text]) };
            let start = (row, column);
            if words.is_none() {
                // What the macro expands to may take further arguments.
                while let Some(close) = self.arguments_after((row, column)) {
                    (row, column) = close;
                }
            }
            let is_bare = start == (row, column) && matches!(meaning, Some(Meaning::Function));
            if is_bare {
                words = Some(vec![&token.text]);
            }
            let span = token.span.start..self.rows[row].tokens[column].span.end;
            atoms.push(Atom { lead, span: span.clone(), words, is_macro: meaning.is_some() && !is_bare });
            (lead, column) = (span.end, column + 1);
        }
        (atoms, row)
    }

    /// The row and column of the `)` that ends a list of arguments, if one starts after a token.
    fn arguments_after(&self, (row, column): (usize, usize)) -> Option<(usize, usize)> {
        let rows = self.rows;
        let next = rows[row].tokens.get(column + 1).or_else(|| rows.get(row + 1)?.tokens.first())?;
        if !next.is("(") {
            return None;
        }
        let is_code = |&at: &usize| self.activities[at] != Activity::Dropped && rows[at].directive.is_none();
        let columns = |at: usize| {
            (if at == row { column + 1 } else { 0 }..rows[at].tokens.len()).map(move |column| (at, column))
        };
        let mut places = (row..rows.len()).filter(is_code).flat_map(columns);
        places.nth(end_of_arguments(places.clone().map(|(row, column)| &rows[row].tokens[column]))?)
    }
}
