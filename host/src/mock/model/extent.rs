//! How far the data behind a pointer parameter reaches, and whether it may be read.

use rustc_hash::FxHashSet;

use super::shape::{Resolver, Shape, innermost, is_spellable};
use crate::header::ctype::{CType, Kind, TagKind};

/// What may stand before the length in a parameter's brackets.
const BOUND_QUALIFIERS: [&str; 4] = ["static", "const", "volatile", "restrict"];

impl Resolver<'_> {
    /// A C expression for the size of the array that a parameter is declared as.
    pub fn array_size(&self, declared: &CType) -> Option<String> {
        let Kind::Array(element, bound) = &self.chain(declared).last()?.kind else { return None };
        let mut length = bound.clone();
        let is_qualifier = |word: &&String| BOUND_QUALIFIERS.contains(&word.trim_matches('_'));
        length.words.drain(..bound.words.iter().take_while(is_qualifier).count());
        // `[static 1]` only says that it is not NULL, and `[0]` or `[1]` that the length is open.
        let says_nothing = matches!(&length.words[..], [only] if only == "0" || only == "1");
        let array = match declared.kind {
            Kind::Array(..) => Kind::Array(element.clone(), length.clone()).into(),
            _ => declared.unqualified(),
        };
        let has_size = !length.words.is_empty() && is_spellable(&array) && self.has_size(&array);
        (has_size && !says_nothing).then(|| format!("sizeof({})", array.spelling()))
    }

    /// For a pointer to what is written as an array, a C expression for the size of the innermost element.
    pub fn innermost_size(&self, target: &CType) -> Option<String> {
        let element = innermost(target);
        (element != target && is_spellable(element)).then(|| format!("sizeof({})", element.spelling()))
    }

    /// Whether a type, or any member that it may have, is `volatile`.
    pub fn has_volatile_part(&self, ctype: &CType) -> bool {
        self.has_part(ctype, |part| self.chain(part).any(|link| link.qualifiers.is_volatile))
    }

    /// Whether a struct ends in `data[]` or `data[0]`, or in a struct that does.
    pub fn is_open_ended(&self, ctype: &CType) -> bool {
        let (mut pending, mut seen) = (vec![ctype], FxHashSet::default());
        while let Some(ctype) = pending.pop() {
            let members = self.possible_members(ctype);
            let at_the_end = match self.shape(ctype) {
                Shape::Record(_, tag, _) if !seen.insert(tag) => continue,
                Shape::Record(TagKind::Union, ..) => members,
                _ => &members[members.len().saturating_sub(1)..],
            };
            for member in at_the_end {
                if let Some(Kind::Array(_, bound)) = self.chain(&member.ctype).last().map(|last| &last.kind)
                    && (bound.words.is_empty() || bound.words == ["0"])
                {
                    return true;
                }
                pending.push(&member.ctype);
            }
        }
        false
    }
}
