//! Keywords and punctuators, by their part in the grammar.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::token::{Token, TokenKind};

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

    /// The rest are marks that the header reader sets. This one says that the compiler may see more here than we do.
    Doubt,
    If,
    Else,
    EndIf,
    /// The end of what the macro named by the symbol expands to.
    EndOfMacro,
}

pub const KEYWORDS: [(Role, &str); 15] = [
    (Role::Void, "void"),
    (
        Role::Basic,
        "char short int long float double signed unsigned __signed __signed__ _Bool _Complex __complex__ __int128",
    ),
    (Role::Tag, "struct union enum"),
    (Role::TypeOperator, "typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ decltype _BitInt"),
    (Role::Const, "const __const __const__"),
    (Role::Volatile, "volatile __volatile __volatile__"),
    (Role::Qualifier, "restrict __restrict __restrict__ _Atomic _Nullable _Nonnull"),
    (Role::Typedef, "typedef"),
    (Role::Extern, "extern"),
    (Role::Static, "static"),
    (Role::Inline, "inline __inline __inline__ __forceinline"),
    (Role::Noreturn, "_Noreturn"),
    (Role::Filler, "register __extension__ _Thread_local __thread"),
    (
        Role::Annotation,
        "__attribute__ __attribute __declspec asm __asm __asm__ _Alignas alignas _Pragma __pragma",
    ),
    (Role::Assertion, "_Static_assert static_assert"),
];

/// The keywords of some compilers. For the others, system headers have them as typedefs and parameters.
pub const VENDOR_KEYWORDS: [(Role, &str); 3] = [
    (
        Role::Basic,
        "_Imaginary __int8 __int16 __int32 __int64 __int24 __uint24 __float80 __float128 __fp16 __bf16 _Float16 \
         _Float32 _Float64 _Float128 _Float32x _Float64x _Decimal32 _Decimal64 _Decimal128",
    ),
    (
        Role::Qualifier,
        "_Null_unspecified __unaligned __ptr32 __ptr64 __far __near __huge __flash __memx __eeprom __code __xdata \
         __idata __pdata __seg_fs __seg_gs",
    ),
    (Role::Noreturn, "__noreturn"),
];

pub const PUNCTUATORS: [(Role, &str); 15] = [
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

/// Each spelling in some of those tables, with its role.
pub fn spellings(tables: &[&[(Role, &'static str)]]) -> impl Iterator<Item = (&'static str, Role)> {
    tables.iter().copied().flatten().flat_map(|&(role, words)| words.split(' ').map(move |word| (word, role)))
}

impl Role {
    /// The role of a token that is in no table.
    pub fn of_kind(kind: TokenKind) -> Self {
        match kind {
            TokenKind::Word => Self::Name,
            TokenKind::Number => Self::Number,
            TokenKind::String | TokenKind::Character | TokenKind::HeaderName => Self::Literal,
            TokenKind::Punctuator | TokenKind::Other => Self::Operator,
        }
    }

    pub fn is_word(self) -> bool {
        self <= Self::Assertion
    }

    pub fn is_type_keyword(self) -> bool {
        matches!(self, Self::Void | Self::Basic | Self::Tag | Self::TypeOperator)
    }

    /// How many brackets are open after it, if `depth` are before it.
    pub fn depth_after(self, depth: usize) -> usize {
        match self {
            Self::OpenParen | Self::OpenBracket | Self::OpenBrace => depth + 1,
            Self::CloseParen | Self::CloseBracket | Self::CloseBrace => depth.saturating_sub(1),
            _ => depth,
        }
    }

    /// The same, counting only the kind of bracket that `opener` is.
    pub fn depth_within(self, opener: Self, depth: usize) -> usize {
        match (opener, self) {
            (Self::OpenParen, Self::OpenParen | Self::CloseParen)
            | (Self::OpenBracket, Self::OpenBracket | Self::CloseBracket)
            | (Self::OpenBrace, Self::OpenBrace | Self::CloseBrace) => self.depth_after(depth),
            _ => depth,
        }
    }
}

/// A token in any of its forms.
pub trait HasRole {
    fn role(&self) -> Role;
}

impl HasRole for Token<'_> {
    fn role(&self) -> Role {
        static ROLES: LazyLock<FxHashMap<&str, Role>> =
            LazyLock::new(|| spellings(&[&KEYWORDS, &PUNCTUATORS]).collect());
        ROLES.get(&*self.text).copied().unwrap_or(Role::of_kind(self.kind))
    }
}

/// Whether a word is spelled as macros and compilers' keywords usually are.
pub fn looks_like_macro(word: &str) -> bool {
    word.starts_with("__") || !word.bytes().any(|byte| byte.is_ascii_lowercase())
}
