//! Tokens as the header reader keeps them: small, free of their file, and with their part in the grammar known.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::preprocess::branches::BranchId;
use super::token::{Token, TokenKind};
use crate::config::Options;

/// How deep brackets, declarators and macro arguments may nest.
pub const MAX_NESTING: usize = 256;

/// A spelling, by its number in [`Symbols`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

/// What a token does in a declaration. Words come first, up to `Assertion`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Name,
    Void,
    /// A word of an arithmetic type.
    Basic,
    /// `struct`, `union` or `enum`.
    Tag,
    /// A word that makes a type of the brackets after it, such as `typeof`.
    TypeOperator,
    Const,
    Volatile,
    Qualifier,
    Typedef,
    Extern,
    Static,
    Inline,
    Noreturn,
    /// A word that changes nothing for a mock, such as `register`.
    Filler,
    /// A word that is no part of a type, nor are the brackets after it, such as `__attribute__`.
    Annotation,
    /// One of `:attributes`.
    Attribute,
    Convention,
    Assertion,

    Number,
    Literal,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Star,
    Equals,
    Colon,
    DoubleColon,
    Ellipsis,
    Hash,
    Paste,
    Operator,

    /// The rest are marks without a spelling. This one says that the compiler may see more here than we do.
    Doubt,
    If,
    Else,
    EndIf,
    /// The end of what the macro named by the symbol expands to.
    EndOfMacro,
}

const KEYWORDS: [(Role, &str); 15] = [
    (Role::Void, "void"),
    (
        Role::Basic,
        "char short int long float double signed unsigned __signed __signed__ _Bool _Complex __complex__ \
         _Imaginary __int8 __int16 __int32 __int64 __int128 __int24 __uint24 __float80 __float128 __fp16 __bf16 \
         _Float16 _Float32 _Float64 _Float128 _Float32x _Float64x _Decimal32 _Decimal64 _Decimal128",
    ),
    (Role::Tag, "struct union enum"),
    (Role::TypeOperator, "typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ decltype _BitInt"),
    (Role::Const, "const __const __const__"),
    (Role::Volatile, "volatile __volatile __volatile__"),
    (
        Role::Qualifier,
        "restrict __restrict __restrict__ _Atomic _Nullable _Nonnull _Null_unspecified __unaligned __ptr32 \
         __ptr64 __far __near __huge __flash __memx __eeprom __code __xdata __idata __pdata __seg_fs __seg_gs",
    ),
    (Role::Typedef, "typedef"),
    (Role::Extern, "extern"),
    (Role::Static, "static"),
    (Role::Inline, "inline __inline __inline__ __forceinline"),
    (Role::Noreturn, "_Noreturn __noreturn"),
    (Role::Filler, "register __extension__ _Thread_local __thread"),
    (
        Role::Annotation,
        "__attribute__ __attribute __declspec asm __asm __asm__ _Alignas alignas _Pragma __pragma",
    ),
    (Role::Assertion, "_Static_assert static_assert"),
];

const PUNCTUATORS: [(Role, &str); 15] = [
    (Role::OpenParen, "("),
    (Role::CloseParen, ")"),
    (Role::OpenBracket, "["),
    (Role::CloseBracket, "]"),
    (Role::OpenBrace, "{"),
    (Role::CloseBrace, "}"),
    (Role::Comma, ","),
    (Role::Semicolon, ";"),
    (Role::Star, "*"),
    (Role::Equals, "="),
    (Role::Colon, ":"),
    (Role::DoubleColon, "::"),
    (Role::Ellipsis, "..."),
    (Role::Hash, "#"),
    (Role::Paste, "##"),
];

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
        self.role <= Role::Assertion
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

    /// How many brackets are open after it, if `depth` are before it.
    pub fn depth_after(&self, depth: usize) -> usize {
        match self.role {
            Role::OpenParen | Role::OpenBracket | Role::OpenBrace => depth + 1,
            Role::CloseParen | Role::CloseBracket | Role::CloseBrace => depth.saturating_sub(1),
            _ => depth,
        }
    }

    pub fn is_qualifier(&self) -> bool {
        matches!(self.role, Role::Const | Role::Volatile | Role::Qualifier)
    }

    pub fn is_type_keyword(&self) -> bool {
        matches!(self.role, Role::Void | Role::Basic | Role::Tag | Role::TypeOperator)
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
    pub fn new(options: &Options) -> Self {
        let mut roles = IndexMap::with_capacity_and_hasher(512, FxBuildHasher);
        roles.insert("".into(), Role::Doubt);
        for (role, words) in KEYWORDS.iter().chain(&PUNCTUATORS) {
            roles.extend(words.split(' ').map(|word| (word.into(), *role)));
        }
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
                let role = match kind {
                    TokenKind::Word => Role::Name,
                    TokenKind::Number => Role::Number,
                    TokenKind::String | TokenKind::Character | TokenKind::HeaderName => Role::Literal,
                    TokenKind::Punctuator | TokenKind::Other => Role::Operator,
                };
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
            let is_wordy = |it: &Lexeme| it.role <= Role::Literal;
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

pub fn role_at(lexemes: &[Lexeme], at: usize) -> Option<Role> {
    lexemes.get(at).map(|lexeme| lexeme.role)
}

/// The index after the lexeme at `at` or, if that opens a bracket, after the one that closes it.
pub fn step_over(lexemes: &[Lexeme], at: usize) -> usize {
    let mut depth = 0;
    let closes_all = |lexeme: &Lexeme| {
        depth = lexeme.depth_after(depth);
        depth == 0
    };
    let rest = lexemes.get(at..).unwrap_or_default();
    rest.iter().position(closes_all).map_or(lexemes.len(), |length| at + length + 1)
}

/// The first bracket that passes the limit of nesting.
pub fn first_too_deep(lexemes: &[Lexeme]) -> Option<&Lexeme> {
    let mut depth = 0;
    lexemes.iter().find(|lexeme| {
        depth = lexeme.depth_after(depth);
        depth > MAX_NESTING
    })
}

/// What stands within the bracket that opens at `open`.
pub fn inside(lexemes: &[Lexeme], open: usize) -> &[Lexeme] {
    lexemes.get(open + 1..step_over(lexemes, open).saturating_sub(1)).unwrap_or_default()
}

/// The indices of the lexemes that stand in no bracket. An opening bracket is one of them.
pub fn outer_indices(lexemes: &[Lexeme]) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), |&at| Some(step_over(lexemes, at))).take_while(|&at| at < lexemes.len())
}

/// Whether a lexeme with this role stands in no bracket.
pub fn has_outer(lexemes: &[Lexeme], role: Role) -> bool {
    outer_indices(lexemes).any(|at| lexemes[at].role == role)
}

/// The parts between the separators that stand in no bracket.
pub fn split_outer(lexemes: &[Lexeme], separator: Role) -> impl Iterator<Item = &[Lexeme]> {
    let ends = outer_indices(lexemes).filter(move |&at| lexemes[at].role == separator);
    ends.chain([lexemes.len()]).scan(0, |start, end| Some(&lexemes[std::mem::replace(start, end + 1)..end]))
}

/// Whether a word is spelled as macros and compilers' keywords usually are.
pub fn looks_like_macro(word: &str) -> bool {
    word.starts_with("__") || !word.bytes().any(|byte| byte.is_ascii_lowercase())
}
