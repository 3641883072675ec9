//! Asm labels, by which two functions of a header can be one and the same to the linker.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Candidate, Selector};
use crate::header::lexeme::{Lexeme, Role, inside, split_outer};
use crate::header::preprocess::Unit;

/// Whether another function has the same name to the linker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    None,
    /// One in another branch has, so each needs its condition.
    Apart,
    /// One beside it has, and the mock is that one's.
    Alias,
}

/// The text of each `asm("...")` of a declaration, by the offsets of the names in its declarator.
pub fn read(lexemes: &[Lexeme], unit: &Unit) -> FxHashMap<u32, Rc<str>> {
    let is_label =
        |word: &Lexeme| word.role == Role::Annotation && unit.text(word).trim_matches('_') == "asm";
    let mut labels = FxHashMap::default();
    for declarator in split_outer(lexemes, Role::Comma) {
        let Some(keyword) = declarator.iter().rposition(is_label) else { continue };
        let text: String =
            inside(declarator, keyword + 1).iter().map(|piece| unit.text(piece).trim_matches('"')).collect();
        let text: Rc<str> = text.into();
        labels.extend(
            declarator
                .iter()
                .filter(|word| word.role == Role::Name)
                .map(|name| (name.start, Rc::clone(&text))),
        );
    }
    labels
}

impl Selector<'_> {
    pub(super) fn find_shared_labels(&mut self, candidates: &mut [Candidate]) {
        if candidates.iter().all(|candidate| candidate.label.is_none()) {
            return;
        }
        let is_mocked = |candidate: &Candidate| !candidate.marks.is_extern || self.options.mocks_externs;
        let mut order: Vec<usize> =
            (0..candidates.len()).filter(|&index| is_mocked(&candidates[index])).collect();
        // A function's own name comes before any label.
        order.sort_by_key(|&index| candidates[index].label.is_some());
        let mut owners: FxHashMap<String, usize> = FxHashMap::default();
        for index in order {
            let candidate = &candidates[index];
            let label = candidate.label.as_deref().unwrap_or(self.unit.symbols.text(candidate.symbol));
            let first = *owners.entry(label.into()).or_insert(index);
            let owner = &candidates[first];
            if owner.symbol == candidate.symbol {
                continue;
            }
            if self.excludes(&owner.places, &candidate.places) {
                (candidates[first].sharing, candidates[index].sharing) = (Sharing::Apart, Sharing::Apart);
                continue;
            }
            if self.unit.branches.is_likely(candidate.home()) {
                let (name, owner) = (candidate.name(), owner.name());
                let message =
                    format!("`{name}` is not mocked: its asm label makes it the same function as `{owner}`");
                self.warn(&candidate.name, message, &format!("expect its calls as calls of `{owner}`"));
            }
            candidates[index].sharing = Sharing::Alias;
        }
    }
}
