//! Finds the variables that lose their last use with a waived argument, and so would draw a warning.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Group;
use super::clauses::Statement;
use super::judge::Decision;
use super::layout::kept;
use super::routines::Executable;
use crate::c::token::Token;

pub struct Unused<'t> {
    executable: &'t Executable<'t>,
    /// Where each word is read, in order.
    reads: FxHashMap<&'t str, Vec<usize>>,
    /// Where each function starts.
    scopes: Vec<usize>,
}

impl<'t> Unused<'t> {
    pub fn new(executable: &'t Executable<'t>, groups: &[Group<'_>], decisions: &[Decision<'_>]) -> Self {
        let (outline, mut dropped) = (&executable.files[0].1, FxHashSet::default());
        for (group, decision) in groups.iter().zip(decisions) {
            if let Ok(Some(statement)) = decision {
                dropped.extend(dropped_words(group, statement).map(|word| word.span.start));
            }
        }
        let mut reads: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for [before, word, after] in outline.code.array_windows() {
            let is_declared = || {
                executable.names.declared_within(&word.text, &word.span).is_some()
                    || (before.is_word() && after.is("("))
            };
            let is_assigned = [";", "{", "}"].contains(&&*before.text) && !after.is("(");
            if word.is_word() && !dropped.contains(&word.span.start) && !is_assigned && !is_declared() {
                reads.entry(&*word.text).or_default().push(word.span.start);
            }
        }
        Self { executable, reads, scopes: outline.bodies().map(|(name, _)| name.span.start).collect() }
    }

    /// The variables whose last use one group's statement drops.
    pub fn after<'g>(&self, group: &'g Group<'g>, statement: &Statement<'_>) -> Vec<&'g str> {
        let (names, start) = (self.executable.names, group.head.span().start);
        let end = self
            .scopes
            .get(self.scopes.partition_point(|&scope| scope < start))
            .copied()
            .unwrap_or(usize::MAX);
        let is_unused = |name: &&str| {
            let reads = self.reads.get(name).map_or(&[][..], Vec::as_slice);
            match names.declared_within(name, &(group.head.scope_start..start)) {
                Some((declared, _)) => {
                    reads.get(reads.partition_point(|read| read < declared)).is_none_or(|&read| read >= end)
                }
                None => reads.is_empty() && names.is_tests_own(name),
            }
        };
        // Only a whole statement has room for another before it.
        let words = dropped_words(group, statement).filter(|_| group.head.surroundings.is_some());
        words.map(|word| &*word.text).filter(is_unused).collect::<IndexSet<_>>().into_iter().collect()
    }
}

/// The names in the arguments that a statement does without, less those of members and types.
fn dropped_words<'g>(
    group: &'g Group<'g>,
    statement: &Statement<'_>,
) -> impl Iterator<Item = &'g Token<'g>> + use<'g> {
    let kept: FxHashSet<_> = kept(statement).map(|argument| argument.outer.start).collect();
    let dropped = group
        .calls()
        .flat_map(|call| &call.arguments)
        .filter(move |argument| !kept.contains(&argument.outer.start));
    dropped.flat_map(|argument| {
        let tokens = argument.tokens;
        let is_member = |at: usize| at > 0 && (tokens[at - 1].is(".") || tokens[at - 1].is("->"));
        let is_type = |at: usize| {
            at > 0
                && tokens[at - 1].is("(")
                && tokens
                    .get(at + 1)
                    .is_some_and(|next| next.is("*") || (next.is(")") && at + 2 < tokens.len()))
        };
        (0..tokens.len())
            .filter(move |&at| tokens[at].is_word() && !is_member(at) && !is_type(at))
            .map(move |at| &tokens[at])
    })
}
