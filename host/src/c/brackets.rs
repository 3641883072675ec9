//! Matches brackets, and splits what they hold.

use super::role::{HasRole, Role};
use super::token::Token;

/// The position of the role at which no bracket is open any more.
fn closing(roles: impl IntoIterator<Item = Role>) -> Option<usize> {
    let mut depth = 0;
    roles.into_iter().position(|role| {
        depth = role.depth_after(depth);
        depth == 0
    })
}

/// To the preprocessor, only parentheses are brackets.
fn role_in_macro(token: &Token<'_>) -> Role {
    match token.role() {
        role @ (Role::OpenParen | Role::CloseParen | Role::Comma) => role,
        _ => Role::Operator,
    }
}

fn split<T>(items: &[T], separator: Role, role_of: fn(&T) -> Role) -> impl Iterator<Item = &[T]> {
    let mut depth = 0;
    items.split(move |item| {
        let role = role_of(item);
        depth = role.depth_after(depth);
        depth == 0 && role == separator
    })
}

pub fn role_at(items: &[impl HasRole], at: usize) -> Option<Role> {
    items.get(at).map(HasRole::role)
}

/// The index of the bracket that closes the one at `open`.
pub fn closing_bracket(items: &[impl HasRole], open: usize) -> Option<usize> {
    Some(open + closing(items.get(open..)?.iter().map(HasRole::role))?)
}

/// The index after the item at `at` or, if that opens a bracket, after the one that closes it.
pub fn step_over(items: &[impl HasRole], at: usize) -> usize {
    closing_bracket(items, at).map_or(items.len(), |close| close + 1)
}

/// The indices of the items that stand in no bracket. An opening bracket is one of them.
pub fn outer_indices(items: &[impl HasRole]) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), |&at| Some(step_over(items, at))).take_while(|&at| at < items.len())
}

/// The parts between the separators that stand in no bracket.
pub fn split_outer<T: HasRole>(items: &[T], separator: Role) -> impl Iterator<Item = &[T]> {
    split(items, separator, T::role)
}

/// The position of the `)` that ends a macro's arguments, if the tokens start with their `(`.
pub fn end_of_arguments<'t>(tokens: impl IntoIterator<Item = &'t Token<'t>>) -> Option<usize> {
    closing(tokens.into_iter().map(role_in_macro)).filter(|&close| close > 0)
}

/// The arguments of the macro that `tokens` start with, as the preprocessor splits them, and the index of their `)`.
pub fn macro_arguments<'t>(tokens: &'t [Token<'t>]) -> Option<(Vec<&'t [Token<'t>]>, usize)> {
    let (name, rest) = tokens.split_first()?;
    let close = end_of_arguments(rest.iter().take_while(|token| !(name.in_directive && token.starts_line)))?;
    Some((split(&rest[1..close], Role::Comma, role_in_macro).collect(), close + 1))
}
