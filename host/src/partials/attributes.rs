//! Finds a declaration's attributes, and drops those that would be wrong after it is rewritten.

use std::ops::Range;

use super::edits::Edits;
use super::syntax::{Declaration, Declarator};
use super::unit::Unit;
use crate::c::brackets::step_over;

/// They need the `inline` that is taken away.
const OF_INLINE: [&str; 3] = ["always_inline", "gnu_inline", "artificial"];

/// They place or start a definition, or let the compiler skip calls that a mock must count.
const OF_DEFINITION: [&str; 21] = [
    "alias",
    "const",
    "constructor",
    "destructor",
    "flatten",
    "ifunc",
    "interrupt",
    "leaf",
    "malloc",
    "naked",
    "noinit",
    "optimize",
    "persistent",
    "pure",
    "retain",
    "returns_nonnull",
    "section",
    "target",
    "used",
    "weak",
    "weakref",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It goes with the real definition.
    Definition,
    /// It declares what is defined elsewhere, perhaps by a mock.
    Declaration,
}

/// `__attribute__((...))` or `[[...]]`.
struct List<'u> {
    tokens: Range<usize>,
    /// Each attribute's name without underscores around it, and its tokens.
    items: Vec<(&'u str, Range<usize>)>,
}

/// The lists in some tokens, but not those of members.
fn lists(unit: &Unit, tokens: Range<usize>) -> Vec<List<'_>> {
    let past = |at: usize| step_over(&unit.expanded.tokens, at);
    let (mut lists, mut at) = (Vec::new(), tokens.start);
    while at < tokens.end {
        let open = match (unit.word(at), unit.word(at + 1), unit.word(at + 2)) {
            ("__attribute__" | "__attribute", "(", "(") => at + 1,
            ("[", "[", _) => at,
            (word, ..) => {
                at = if word == "{" { past(at) } else { at + 1 };
                continue;
            }
        };
        let (end, mut items, mut start) = (past(open), Vec::new(), open + 2);
        while start < end - 2 {
            let name = if unit.word(start + 1) == "::" { start + 2 } else { start };
            let item_end = if unit.word(name + 1) == "(" { past(name + 1) } else { name + 1 };
            items.push((unit.word(name).trim_matches('_'), start..item_end));
            start = item_end + usize::from(unit.word(item_end) == ",");
        }
        lists.push(List { tokens: at..end, items });
        at = end;
    }
    lists
}

fn lists_of<'u>(unit: &'u Unit, declaration: &Declaration) -> impl Iterator<Item = List<'u>> {
    let declarators = declaration.declarators.iter().map(|declarator| declarator.tokens.clone());
    std::iter::once(declaration.specifiers.clone()).chain(declarators).flat_map(|tokens| lists(unit, tokens))
}

/// Takes away `static`, `extern` and `inline`.
pub fn remove_decorators(declaration: &Declaration, edits: &mut Edits) {
    declaration.decorators.iter().for_each(|&token| edits.remove(token..token + 1));
}

pub fn strip(unit: &Unit, declaration: &Declaration, purpose: Purpose, edits: &mut Edits) {
    let is_dropped = |name: &str| {
        OF_INLINE.contains(&name) || (purpose == Purpose::Declaration && OF_DEFINITION.contains(&name))
    };
    for list in lists_of(unit, declaration) {
        if list.items.iter().all(|(name, _)| is_dropped(name)) {
            edits.remove(list.tokens);
        } else {
            // The commas may stay, as an attribute may be empty.
            list.items
                .into_iter()
                .filter(|(name, _)| is_dropped(name))
                .for_each(|(_, tokens)| edits.remove(tokens));
        }
    }
}

/// Whether a declaration defines its name as another name for something, as weak interrupt handlers do.
pub fn makes_alias(unit: &Unit, declaration: &Declaration) -> bool {
    lists_of(unit, declaration).flat_map(|list| list.items).any(|(name, _)| matches!(name, "alias" | "ifunc"))
}

pub fn says_noreturn(unit: &Unit, declaration: &Declaration, declarator: &Declarator) -> bool {
    let trailer =
        declarator.parameters.as_ref().map_or(declarator.name, |list| list.end)..declarator.tokens.end;
    let mut attributes = [declaration.specifiers.clone(), trailer]
        .into_iter()
        .flat_map(|part| lists(unit, part))
        .flat_map(|list| list.items);
    declaration.specifiers.clone().any(|token| unit.word(token) == "_Noreturn")
        || attributes.any(|(name, _)| name == "noreturn")
}
