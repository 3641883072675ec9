//! Tokens as the header reader keeps them: small, free of their file, and with their part in the grammar known.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::preprocess::branches::BranchId;
pub use crate::c::MAX_NESTING;
pub use crate::c::brackets::{outer_indices, role_at, split_outer, step_over};
use crate::c::role::{HasRole, KEYWORDS, PUNCTUATORS, VENDOR_KEYWORDS, spellings};
pub use crate::c::role::{Role, looks_like_macro};
use crate::c::token::{Token, TokenKind};
use crate::header::ReadOptions;

/// A spelling, by its number in [`Symbols`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub symbol: Symbol,
    pub role: Role,
    pub branch: BranchId,
    /// Its bytes in the file, or those of the macro use that made it.
    pub start: u32,
    pub end: u32,
    /// The outermost use of an object-like macro that made it, counted from 1. Else 0.
    pub origin: u32,
    pub after_space: bool,
    pub is_from_macro: bool,
    /// It comes from a macro that the compiler may know by another definition.
    pub is_doubtful: bool,
    /// It names a macro that must not be expanded here (C11 6.10.3.4).
    pub is_painted: bool,
    /// It stands for a match of `:inline_function_patterns`.
    pub is_inline_match: bool,
}

impl HasRole for Lexeme {
    fn role(&self) -> Role {
        self.role
    }
}

impl Lexeme {
    /// A mark without a place.
    pub const NOWHERE: Self = Self {
        symbol: Symbol(0),
        role: Role::Doubt,
        branch: BranchId::ROOT,
        start: 0,
        end: 0,
        origin: 0,
        after_space: false,
        is_from_macro: false,
        is_doubtful: false,
        is_painted: false,
        is_inline_match: false,
    };

    pub fn is_word(&self) -> bool {
        self.role.is_word()
    }

    pub fn is_mark(&self) -> bool {
        self.role >= Role::Doubt
    }

    pub fn opens(&self) -> bool {
        matches!(self.role, Role::OpenParen | Role::OpenBracket | Role::OpenBrace)
    }

    pub fn closes(&self) -> bool {
        matches!(self.role, Role::CloseParen | Role::CloseBracket | Role::CloseBrace)
    }

    pub fn is_qualifier(&self) -> bool {
        matches!(self.role, Role::Const | Role::Volatile | Role::Qualifier)
    }

    pub fn is_type_keyword(&self) -> bool {
        self.role.is_type_keyword()
    }

    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// A mark at the place of this lexeme.
    pub fn mark(self, role: Role) -> Self {
        Self { symbol: Symbol::default(), role, origin: 0, ..self }
    }
}

/// Every spelling that was met, with its role. The first is the empty one.
#[derive(Clone, Debug)]
pub struct Symbols(IndexMap<Box<str>, Role, FxBuildHasher>);

impl Symbols {
    pub fn new(options: &ReadOptions) -> Self {
        let mut roles = IndexMap::with_capacity_and_hasher(512, FxBuildHasher);
        roles.insert("".into(), Role::Doubt);
        let known = spellings(&[&KEYWORDS, &VENDOR_KEYWORDS, &PUNCTUATORS]);
        roles.extend(known.map(|(word, role)| (word.into(), role)));
        let chosen =
            [(Role::Convention, &options.c_calling_conventions), (Role::Attribute, &options.attributes)];
        for (role, words) in chosen {
            for word in words {
                roles.entry(word.as_str().into()).or_insert(role);
            }
        }
        Self(roles)
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.0.get_index(symbol.0 as usize).map_or("", |(text, _)| text)
    }

    pub fn role(&self, symbol: Symbol) -> Role {
        self.0[symbol.0 as usize]
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.0.get_index_of(text).map(|index| Symbol(index as u32))
    }

    /// Whether there is a lexeme at `at`, and it is spelled `text`.
    pub fn is_at(&self, lexemes: &[Lexeme], at: usize, text: &str) -> bool {
        lexemes.get(at).is_some_and(|lexeme| self.text(lexeme.symbol) == text)
    }

    /// A lexeme that has no place yet.
    pub fn make(&mut self, text: &str, kind: TokenKind) -> Lexeme {
        let (index, role) =
            self.0.get_full(text).map(|(index, _, role)| (index, *role)).unwrap_or_else(|| {
                let role = Role::of_kind(kind);
                (self.0.insert_full(text.into(), role).0, role)
            });
        Lexeme { symbol: Symbol(index as u32), role, ..Lexeme::NOWHERE }
    }

    pub fn lexeme(&mut self, token: &Token<'_>, branch: BranchId) -> Lexeme {
        let (start, end) = (token.span.start as u32, token.span.end as u32);
        Lexeme { branch, start, end, after_space: token.after_space, ..self.make(&token.text, token.kind) }
    }

    /// Another spelling at the place of `place`.
    pub fn respell(&mut self, place: Lexeme, text: &str, kind: TokenKind) -> Lexeme {
        let Lexeme { symbol, role, .. } = self.make(text, kind);
        Lexeme { symbol, role, is_painted: false, ..place }
    }

    /// The lexemes as one line of C, spaced as they were written.
    pub fn spell(&self, lexemes: &[Lexeme]) -> String {
        let mut text = String::new();
        let mut last: Option<&Lexeme> = None;
        for lexeme in lexemes.iter().filter(|lexeme| !lexeme.is_mark()) {
            let is_wordy = |lexeme: &Lexeme| lexeme.role <= Role::Literal;
            let would_fuse = |last: &Lexeme| {
                (is_wordy(last) && is_wordy(lexeme))
                    || (last.role == Role::Operator && last.origin != lexeme.origin)
            };
            if last.is_some_and(|last| lexeme.after_space || would_fuse(last)) {
                text.push(' ');
            }
            text.push_str(self.text(lexeme.symbol));
            last = Some(lexeme);
        }
        text
    }
}

/// The first bracket that passes the limit of nesting.
pub fn first_too_deep(lexemes: &[Lexeme]) -> Option<&Lexeme> {
    let mut depth = 0;
    lexemes.iter().find(|lexeme| {
        depth = lexeme.role.depth_after(depth);
        depth > MAX_NESTING
    })
}

/// What stands within the bracket that opens at `open`.
pub fn inside(lexemes: &[Lexeme], open: usize) -> &[Lexeme] {
    lexemes.get(open + 1..step_over(lexemes, open).saturating_sub(1)).unwrap_or_default()
}

/// Whether a lexeme with this role stands in no bracket.
pub fn has_outer(lexemes: &[Lexeme], role: Role) -> bool {
    outer_indices(lexemes).any(|at| lexemes[at].role == role)
}
