//! Decides which `static` variables of a function move to file scope, and under which names.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edits::Edits;
use super::syntax::{Body, Declaration};
use super::unit::Unit;

/// The names of a translation unit, which moved variables must not clash with.
pub struct Names<'u> {
    unit: &'u Unit,
    /// The first and last token of each word.
    extents: FxHashMap<&'u str, (usize, usize)>,
    given: FxHashSet<String>,
}

/// What becomes of the statics of one function.
#[derive(Default)]
pub struct Locals<'u> {
    pub moved: Vec<&'u Declaration>,
    pub unmoved: Vec<&'u Declaration>,
    /// The new names, by the token that declares each.
    names: FxHashMap<usize, String>,
}

impl<'u> Names<'u> {
    pub fn new(unit: &'u Unit) -> Self {
        let mut extents = FxHashMap::default();
        for (at, token) in unit.expanded.tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
            extents.entry(&*token.text).or_insert((at, at)).1 = at;
        }
        Self { unit, extents, given: FxHashSet::default() }
    }

    pub fn plan(&mut self, function: &str, body: &'u Body) -> Locals<'u> {
        let unit = self.unit;
        let mut uses_of_name: FxHashMap<&str, usize> = FxHashMap::default();
        let variables = body
            .statics
            .iter()
            .flat_map(|(declaration, _)| declaration.variables())
            .map(|variable| variable.name);
        variables
            .chain(body.type_names.iter().copied())
            .for_each(|name| *uses_of_name.entry(unit.word(name)).or_default() += 1);

        let mut locals = Locals::default();
        for (declaration, depth) in &body.statics {
            let is_free = |&(_, declared): &(usize, usize)| {
                declaration.tokens.contains(&declared) || locals.names.contains_key(&declared)
            };
            let is_free = mentions_in(body, &declaration.tokens).iter().all(is_free);
            // Of namesakes, only the one in the outermost block can be what a test means.
            let is_clear = declaration
                .variables()
                .all(|variable| *depth == 1 || uses_of_name[unit.word(variable.name)] == 1);

            let exposed = |token: usize| format!("partial_{function}_{}", unit.word(token));
            let mut names: Vec<_> =
                declaration.variables().map(|variable| (variable.name, exposed(variable.name))).collect();
            for &token in body.type_names.iter().filter(|token| declaration.tokens.contains(token)) {
                let (word, (first, last)) = (unit.word(token), self.extents[unit.word(token)]);
                let is_unique =
                    body.tokens.contains(&first) && body.tokens.contains(&last) && uses_of_name[word] == 1;
                names.push((token, if is_unique { word.into() } else { exposed(token) }));
            }
            if is_free && is_clear && names.iter().all(|(_, name)| !self.given.contains(name)) {
                self.given.extend(names.iter().map(|(_, name)| name.clone()));
                locals.names.extend(names);
                locals.moved.push(declaration);
            } else {
                locals.unmoved.push(declaration);
            }
        }
        locals
    }
}

fn mentions_in<'b>(body: &'b Body, tokens: &Range<usize>) -> &'b [(usize, usize)] {
    let index_of = |token: usize| body.mentions.partition_point(|&(at, _)| at < token);
    &body.mentions[index_of(tokens.start)..index_of(tokens.end)]
}

impl Locals<'_> {
    /// The file-scope name of what a token declares.
    pub fn name_of(&self, token: usize) -> &str {
        &self.names[&token]
    }

    /// Renames each mention of what has moved, among some tokens of the body.
    pub fn rename(&self, unit: &Unit, body: &Body, tokens: &Range<usize>, edits: &mut Edits) {
        for (at, declared) in mentions_in(body, tokens) {
            if let Some(name) = self.names.get(declared).filter(|name| *name != unit.word(*at)) {
                edits.replace(*at..at + 1, name);
            }
        }
    }
}
