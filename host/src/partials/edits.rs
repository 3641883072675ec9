//! Changes to a translation unit, given by the indices of its expanded tokens.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Edits {
    /// By first token: the end, and the new text. A replacement hides any that start inside it.
    replacements: BTreeMap<usize, (usize, String)>,
    insertions: BTreeMap<usize, Vec<Insertion>>,
}

#[derive(Clone, Debug)]
pub enum Insertion {
    Text(String),
    /// A declaration from further on.
    Moved {
        tokens: Range<usize>,
        edits: Edits,
        /// Macros change on the way, so it cannot be copied as it is written.
        must_expand: bool,
    },
}

impl Edits {
    pub fn replace(&mut self, tokens: Range<usize>, text: impl Into<String>) {
        if !tokens.is_empty() && self.replacement(tokens.start).is_none_or(|(end, _)| end <= tokens.end) {
            self.replacements.insert(tokens.start, (tokens.end, text.into()));
        }
    }

    pub fn remove(&mut self, tokens: Range<usize>) {
        self.replace(tokens, "");
    }

    pub fn insert(&mut self, before: usize, insertion: Insertion) {
        self.insertions.entry(before).or_default().push(insertion);
    }

    pub fn replacement(&self, token: usize) -> Option<(usize, &str)> {
        self.replacements.get(&token).map(|(end, text)| (*end, text.as_str()))
    }

    pub fn insertions(&self, before: usize) -> &[Insertion] {
        self.insertions.get(&before).map_or(&[], Vec::as_slice)
    }

    /// Whether an edit starts among some tokens. An insertion before the first does not count.
    pub fn start_in(&self, tokens: &Range<usize>) -> bool {
        !tokens.is_empty()
            && (self.replacements.range(tokens.clone()).next().is_some()
                || self.insertions.range(tokens.start + 1..tokens.end).next().is_some())
    }

    /// The tokens at which edits start.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.replacements.keys().chain(self.insertions.keys()).copied()
    }
}
