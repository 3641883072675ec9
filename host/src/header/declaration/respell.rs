//! Puts the user's macros back where they stand for a type, a name or an array's length.
//!
//! The compiler may know such a macro by another definition than ours, and `:treat_as` knows it by its name.

use std::borrow::Cow;

use crate::header::lexeme::{Lexeme, Role, Symbol, outer_indices, role_at};
use crate::header::preprocess::Unit;
use crate::header::preprocess::branches::REACH;

pub fn restore_macros<'l>(lexemes: &'l [Lexeme], unit: &Unit) -> Cow<'l, [Lexeme]> {
    if lexemes.iter().all(|lexeme| lexeme.origin == 0) {
        return lexemes.into();
    }
    let mut restored = Vec::with_capacity(lexemes.len());
    let (mut at, mut brackets, mut parens) = (0, 0_isize, 0_isize);
    for run in lexemes.chunk_by(|one, next| one.origin == next.origin && one.origin != 0) {
        let (before, after) = (&lexemes[..at], &lexemes[at + run.len()..]);
        at += run.len();
        let is_restorable = run[0].origin != 0
            && if brackets > 0 {
                is_expression(run)
            } else {
                is_type_or_name(run, before, after, parens > 0)
            };
        if let Some(symbol) =
            is_restorable.then(|| unit.macros.lasting_origin(&run[0], &unit.branches)).flatten()
        {
            let touches_basic = |side: Option<&Lexeme>| side.is_some_and(|word| word.role == Role::Basic);
            // In `unsigned WORD`, the macro is one more word of the arithmetic type.
            let is_basic =
                run[0].role == Role::Basic && (touches_basic(before.last()) || touches_basic(after.first()));
            let role = if is_basic { Role::Basic } else { Role::Name };
            let is_doubtful = run[0].is_doubtful && may_declare_more(symbol, unit);
            restored.push(Lexeme { symbol, role, is_doubtful, ..run[0] });
            continue;
        }
        for lexeme in run {
            brackets += isize::from(lexeme.role == Role::OpenBracket)
                - isize::from(lexeme.role == Role::CloseBracket);
            parens +=
                isize::from(lexeme.role == Role::OpenParen) - isize::from(lexeme.role == Role::CloseParen);
        }
        restored.extend(run);
    }
    restored.into()
}

/// Whether some definition of a macro goes on to another declarator or declaration.
fn may_declare_more(name: Symbol, unit: &Unit) -> bool {
    let definitions =
        unit.macros.changes(name).iter().take(REACH).filter_map(|change| change.definition.as_ref());
    definitions
        .flat_map(|definition| &definition.body)
        .any(|word| matches!(word.role, Role::Comma | Role::Semicolon))
}

fn is_expression(run: &[Lexeme]) -> bool {
    let count = |wanted: fn(&Lexeme) -> bool| run.iter().filter(|lexeme| wanted(lexeme)).count();
    count(Lexeme::opens) == count(Lexeme::closes) && !run[0].is_qualifier() && run[0].role != Role::Static
}

fn is_type_or_name(run: &[Lexeme], before: &[Lexeme], after: &[Lexeme], is_parameter: bool) -> bool {
    let stars = run.iter().position(|word| word.role == Role::Star).unwrap_or(run.len());
    let base: Vec<Role> =
        run[..stars].iter().filter(|word| !word.is_qualifier()).map(|word| word.role).collect();
    let is_pointer = stars < run.len();
    let is_base = match base[..] {
        [] => false,
        [Role::Void] => is_pointer,
        [Role::Name] => true,
        [Role::Tag, Role::Name] => role_at(after, 0) != Some(Role::OpenBrace),
        _ => base.iter().all(|&role| role == Role::Basic),
    };
    let neighbours = || [before.last(), after.first()].into_iter().flatten();
    let is_tag = before.last().is_some_and(|last| last.role == Role::Tag);
    let splits_basic = |word: &Lexeme| word.role == Role::Basic && word.origin != 0 && base[0] == Role::Basic;
    if !is_base || is_tag || neighbours().any(splits_basic) {
        return false;
    }
    // Unlike a typedef, a macro with a star gives it to one declarator only, and leaves `const` to the target.
    let mut later = outer_indices(after).map(|at| after[at].role).take_while(|&role| role != Role::Semicolon);
    let mut is_alone = || is_parameter || later.all(|role| role != Role::Comma);
    let is_plain = base.len() == run.len();
    let has_no_more = run[stars..].iter().all(|word| word.role == Role::Star || word.is_qualifier());
    is_plain
        || (has_no_more
            && is_alone()
            && !neighbours().any(|word| word.is_qualifier() || word.role == Role::Basic))
}
