//! Takes attributes, asm labels and assertions out of a declaration, and keeps what little they mean for a mock.

use crate::parse::lexeme::{Lexeme, Role, Symbol, role_at, step_over};
use crate::parse::preprocess::Unit;

/// Attributes that make another type of the one they stand at.
const CHANGES_TYPE: [&str; 5] =
    ["vector_size", "ext_vector_type", "neon_vector_type", "mode", "scalar_storage_order"];
/// Attributes of a member or an enumerator that a mock should not name.
const FORBIDS_USE: [&str; 2] = ["deprecated", "unavailable"];

/// Whether a word says by its spelling that a function never returns.
pub fn spells_noreturn(word: &str) -> bool {
    let word = word.trim_end_matches('_').as_bytes();
    let ends_with =
        |end: &str| word[word.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes());
    ends_with("noreturn") || ends_with("no_return")
}

/// Whether it says so by its spelling or as a macro.
pub fn names_noreturn(word: Symbol, unit: &Unit) -> bool {
    let says_so = |word: Symbol| spells_noreturn(unit.symbols.text(word));
    says_so(word) || unit.macros.words_behind(word).into_iter().any(says_so)
}

/// The index after the annotation that starts at `at`, if one does.
pub fn annotation_end(lexemes: &[Lexeme], at: usize) -> Option<usize> {
    match (lexemes[at].role, role_at(lexemes, at + 1)?) {
        (Role::Annotation | Role::Assertion, Role::OpenParen) => Some(step_over(lexemes, at + 1)),
        (Role::Annotation, Role::Volatile) => Some(step_over(lexemes, at + 2)),
        (Role::OpenBracket, Role::OpenBracket) => Some(step_over(lexemes, at)),
        _ => None,
    }
}

pub fn strip(lexemes: &[Lexeme], unit: &Unit) -> Vec<Lexeme> {
    let mut kept = Vec::with_capacity(lexemes.len());
    let (mut at, mut braces) = (0, 0_usize);
    while let Some(&lexeme) = lexemes.get(at) {
        if let Some(end) = annotation_end(lexemes, at) {
            let words = lexemes[at..end].iter().filter(|it| it.is_word() && lexeme.role != Role::Assertion);
            for word in words.map(|it| unit.text(it).trim_matches('_')) {
                if matches!(word, "noreturn" | "Noreturn") {
                    kept.push(lexeme.mark(Role::Noreturn));
                } else if word == "always_inline" {
                    kept.push(lexeme.mark(Role::Inline));
                } else if CHANGES_TYPE.contains(&word) || (braces > 0 && FORBIDS_USE.contains(&word)) {
                    kept.push(lexeme.mark(Role::Doubt));
                }
            }
            at = end;
        } else if lexeme.role == Role::Extern && role_at(lexemes, at + 1) == Some(Role::Literal) {
            at += 2;
        } else {
            braces += usize::from(lexeme.role == Role::OpenBrace);
            braces = braces.saturating_sub(usize::from(lexeme.role == Role::CloseBrace));
            // Without its brackets, a word such as `asm` is an ordinary name.
            let is_plain = matches!(lexeme.role, Role::Annotation | Role::Assertion)
                || (lexeme.role == Role::TypeOperator && role_at(lexemes, at + 1) != Some(Role::OpenParen));
            kept.push(if is_plain { Lexeme { role: Role::Name, ..lexeme } } else { lexeme });
            at += 1;
        }
    }
    kept
}
