//! Tells when the several definitions of a macro make different functions of one declaration.

use super::Unit;
use super::branches::{BranchId, REACH};
use super::macros::{Definition, Lookup};
use crate::header::declaration::{annotation_end, is_convention, names_noreturn};
use crate::header::lexeme::{Lexeme, Role, Symbol, looks_like_macro, role_at, step_over};

/// A macro whose definitions differ in what matters to a mock.
#[derive(Clone, Copy, Debug)]
pub struct Rivalry {
    pub name: Symbol,
    /// A branch of the `#if` that decides between them.
    pub branch: BranchId,
}

/// `before` is what precedes the macro's name.
pub fn find(name: &Lexeme, before: &[Lexeme], found: &Lookup<'_>, unit: &Unit) -> Option<Rivalry> {
    let definitions = || found.definitions().map(|rival| &**rival);
    if definitions().count() < 2 || found.is_unanimous() {
        return None;
    }
    let is_noreturn = |rival: &Definition| {
        rival.body.iter().any(|word| word.is_word() && names_noreturn(word.symbol, unit))
    };
    // Keywords such as `__stdcall` are in every portable library, and not worth a second mock of each function.
    let has_convention = |rival: &Definition| {
        rival.body.iter().skip_while(|word| !word.opens()).any(|word| is_convention(word, unit))
    };
    let matters = (definitions().any(|rival| shapes_signature(rival, unit)) && !ends_in_annotation(before))
        || definitions().any(has_convention)
        || (definitions().any(is_noreturn) && !definitions().all(is_noreturn));
    let mut open =
        found.candidates.iter().filter_map(|change| unit.branches.first_open(change.branch, name.branch));
    matters.then(|| open.next()).flatten().map(|branch| Rivalry { name: name.symbol, branch })
}

/// Whether the brackets of an attribute are still open.
fn ends_in_annotation(lexemes: &[Lexeme]) -> bool {
    let recent = &lexemes[lexemes.len().saturating_sub(REACH)..];
    recent.iter().rposition(|word| word.role == Role::Annotation).is_some_and(|at| {
        let count = |role| recent[at..].iter().filter(|word| word.role == role).count();
        count(Role::OpenParen) > count(Role::CloseParen)
    })
}

/// Whether a definition is more than decoration, and more than a type or a name, which the mock leaves to the macro.
fn shapes_signature(definition: &Definition, unit: &Unit) -> bool {
    let body = &definition.body[..];
    let is_plain_type = match body {
        [only] if only.role == Role::Name => true,
        [tag, _] if tag.role == Role::Tag => true,
        _ => body.iter().all(|word| word.role == Role::Basic),
    };
    if is_plain_type && definition.parameters.is_none() {
        return false;
    }
    let is_parameter =
        |word: &Lexeme| definition.parameters.as_ref().is_some_and(|names| names.contains(&word.symbol));
    let mut at = 0;
    while let Some(word) = body.get(at) {
        at = match (annotation_end(body, at), word.role) {
            (Some(end), _) => end,
            (_, Role::Name) if is_parameter(word) => at + 1,
            // A type and a name, as in `handle_t handle`.
            (_, Role::Name)
                if !looks_like_macro(unit.text(word)) && role_at(body, at + 1) == Some(Role::Name) =>
            {
                return true;
            }
            (_, Role::Name) if role_at(body, at + 1) == Some(Role::OpenParen) => step_over(body, at + 1),
            (_, Role::Star | Role::Comma | Role::Semicolon | Role::Ellipsis) => return true,
            _ if word.is_type_keyword() => return true,
            _ => at + 1,
        };
    }
    false
}
