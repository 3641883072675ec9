//! Takes attributes, asm labels and assertions out of a declaration, and keeps what little they mean for a mock.

use crate::header::lexeme::{Lexeme, Role, Symbol, role_at, step_over};
use crate::header::preprocess::Unit;

/// Attributes that make another type of the one they stand at.
const CHANGES_TYPE: [&str; 5] =
    ["vector_size", "ext_vector_type", "neon_vector_type", "mode", "scalar_storage_order"];
/// Attributes that say how a function is called, and so are part of its type. `cdecl` is the default.
const CONVENTIONS: &str = "ms_abi sysv_abi stdcall fastcall thiscall vectorcall regcall regparm sseregparm \
    nocf_check no_caller_saved_registers preserve_most preserve_all preserve_none swiftcall pcs aarch64_vector_pcs \
    aarch64_sve_pcs cmse_nonsecure_call long_call short_call riscv_vector_cc";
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

pub fn is_convention(attribute: &Lexeme, unit: &Unit) -> bool {
    attribute.is_word() && CONVENTIONS.split(' ').any(|known| known == unit.text(attribute).trim_matches('_'))
}

/// Whether a lexeme is what [`strip`] leaves of attributes that are conventions.
pub fn marks_convention(lexeme: &Lexeme) -> bool {
    lexeme.role == Role::Convention && lexeme.symbol == Symbol::default()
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

/// Conventions go to `conventions`, each for a mark that has its index as `origin`.
pub fn strip(lexemes: &[Lexeme], unit: &Unit, conventions: &mut Vec<String>) -> Vec<Lexeme> {
    let mut kept = Vec::with_capacity(lexemes.len());
    let (mut at, mut braces) = (0, 0_usize);
    while let Some(&lexeme) = lexemes.get(at) {
        if let Some(end) = annotation_end(lexemes, at) {
            for index in (at..end).filter(|&index| lexemes[index].is_word() && lexeme.role != Role::Assertion)
            {
                let word = unit.text(&lexemes[index]).trim_matches('_');
                if index > at && is_convention(&lexemes[index], unit) {
                    let has_arguments = role_at(lexemes, index + 1) == Some(Role::OpenParen);
                    let attribute = &lexemes[index..step_over(lexemes, index + usize::from(has_arguments))];
                    kept.push(Lexeme { origin: conventions.len() as u32, ..lexeme.mark(Role::Convention) });
                    conventions.push(format!("__attribute__(({}))", unit.symbols.spell(attribute)));
                } else if matches!(word, "noreturn" | "Noreturn") {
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
            braces = lexeme.role.depth_within(Role::OpenBrace, braces);
            // Without its brackets, a word such as `asm` is an ordinary name.
            let is_plain = matches!(lexeme.role, Role::Annotation | Role::Assertion)
                || (lexeme.role == Role::TypeOperator && role_at(lexemes, at + 1) != Some(Role::OpenParen));
            kept.push(if is_plain { Lexeme { role: Role::Name, ..lexeme } } else { lexeme });
            at += 1;
        }
    }
    kept
}
