//! The other files that a C file bears on, which a depfile lists only if the preprocessor opened them.

use crate::parse::token::{Token, TokenKind, lines, tokenize};

#[derive(Default)]
pub struct References {
    /// What `#include` and `__has_include` name, whatever the condition, and whether in quotes.
    pub names: Vec<(String, bool)>,
    /// It asks for a file that a macro names, or has the assembler read one.
    pub has_unknown: bool,
}

impl References {
    pub fn of(bytes: &[u8]) -> Self {
        let tokens = tokenize(bytes);
        let mut found = Self { names: Vec::new(), has_unknown: tokens.iter().any(is_for_assembler) };
        for line in lines(&tokens).filter(|line| line[0].in_directive) {
            for (at, token) in line.iter().enumerate() {
                match &*token.text {
                    "include" | "include_next" if at == 1 => found.names.extend(name(&line[2..])),
                    "__has_include" | "__has_include_next" | "__has_embed" if !is_only_named(&line[..at]) => {
                        // In a macro, a word between angle brackets may be a parameter.
                        let is_fixed = |(_, is_quoted): &(String, bool)| *is_quoted || !line[1].is("define");
                        let asked = line.get(at + 2..).and_then(name).filter(is_fixed);
                        found.has_unknown |= asked.is_none();
                        found.names.extend(asked);
                    }
                    _ => {}
                }
            }
        }
        found
    }
}

/// The file name that `tokens` start with.
fn name(tokens: &[Token<'_>]) -> Option<(String, bool)> {
    let first = tokens.first()?;
    if matches!(first.kind, TokenKind::String | TokenKind::HeaderName) {
        return Some((first.text.get(1..first.text.len() - 1)?.to_owned(), first.kind == TokenKind::String));
    }
    let pieces = tokens[1..].iter().take_while(|token| !token.is(">"));
    first.is("<").then(|| (pieces.map(|token| &*token.text).collect(), false))
}

/// Whether the word after these tokens is tested for or defined, rather than used.
fn is_only_named(before: &[Token<'_>]) -> bool {
    let mut words = before.iter().rev().filter(|token| !token.is("("));
    words
        .next()
        .is_some_and(|word| matches!(&*word.text, "defined" | "ifdef" | "ifndef" | "define" | "undef"))
}

/// `.incbin` or `.include` in a string, or a macro that is named after the first.
fn is_for_assembler(token: &Token<'_>) -> bool {
    let holds =
        |part: &[u8]| token.text.as_bytes().windows(part.len()).any(|it| it.eq_ignore_ascii_case(part));
    holds(b"incbin") || (token.kind == TokenKind::String && holds(b".include"))
}
