//! Finds the conditions without which the types and macros in a signature may not exist.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::c::token::Tokenizer;
use crate::header::catalog::{Catalog, Key};
use crate::header::ctype::{CType, Kind, Signature, Tag};
use crate::header::interface::Prototype;
use crate::header::lexeme::{Role, Symbol};
use crate::header::preprocess::Unit;
use crate::header::preprocess::branches::BranchId;
use crate::header::standard;

pub struct Existence<'a> {
    unit: &'a Unit,
    catalog: &'a Catalog,
    /// For each word, the anchors in which it is known to exist.
    known_in: FxHashMap<Key, FxHashSet<BranchId>>,
}

impl<'a> Existence<'a> {
    pub fn new(unit: &'a Unit, catalog: &'a Catalog) -> Self {
        Self { unit, catalog, known_in: FxHashMap::default() }
    }

    /// The outermost branch, from `home` outwards, in which all that a prototype names is known to exist.
    pub fn branch_for(&mut self, prototype: &Prototype, home: BranchId) -> BranchId {
        let mut words = Words { unit: self.unit, keys: Vec::new(), parameters: FxHashSet::default() };
        words.add_signature(&prototype.signature);
        prototype.attributes.iter().chain(&prototype.suffix).for_each(|text| words.add_text(text));
        let branches = words.keys.into_iter().map(|key| {
            let (unit, catalog) = (self.unit, self.catalog);
            let known_in = self
                .known_in
                .entry(key)
                .or_insert_with(|| unit.branches.covered_by(places(key, unit, catalog)));
            unit.branches.outermost_in(known_in, home).unwrap_or(home)
        });
        branches.max().unwrap_or(BranchId::ROOT)
    }
}

/// The branches that declare or use a word.
fn places(key: Key, unit: &Unit, catalog: &Catalog) -> Vec<BranchId> {
    let branches = &unit.branches;
    let mut places = catalog.mentions.get(&key).cloned().unwrap_or_default();
    let Key::Name(name) = key else { return places };
    for change in unit.macros.changes(name).iter().filter(|change| change.definition.is_some()) {
        // After `#ifndef X`, `#define X` and `#endif`, it exists either way.
        let branch = &branches[change.branch];
        places.push(if branch.test.unless_defined == Some(name) { branch.parent } else { change.branch });
    }
    if let Some(header) = standard::header_of(unit.symbols.text(name)) {
        // A standard header that is included only under a condition, or nowhere at all, may be absent.
        let includes = catalog.standard_includes.get(header).map_or(&[][..], Vec::as_slice);
        places.extend(includes.iter().map(|&branch| branches.own_part(branch)));
        places.extend(
            (header.is_empty() || (includes.is_empty() && branches.has_gaps())).then_some(BranchId::ROOT),
        );
    }
    places
}

/// Gathers the words of a signature that are not the language's own.
struct Words<'a> {
    unit: &'a Unit,
    keys: Vec<Key>,
    parameters: FxHashSet<Symbol>,
}

impl Words<'_> {
    fn add_signature(&mut self, signature: &Signature) {
        self.add_type(&signature.result);
        signature.calling_convention.iter().for_each(|word| self.add_text(word));
        for parameter in &signature.parameters {
            self.add_type(&parameter.ctype);
            self.parameters.extend(parameter.name.as_ref().and_then(|name| self.unit.symbols.find(name)));
        }
    }

    fn add_type(&mut self, ctype: &CType) {
        ctype.qualifiers.others.iter().for_each(|word| self.add_text(word));
        match &ctype.kind {
            Kind::Basic(text, _) | Kind::Named(text) => self.add_text(text),
            Kind::Tagged(_, Tag::Name(name)) => self.keys.extend(self.unit.symbols.find(name).map(Key::Tag)),
            Kind::Pointer(target) => self.add_type(target),
            Kind::Array(element, bound) => {
                self.add_text(&bound.words.join(" "));
                self.add_type(element);
            }
            Kind::Function(signature) => self.add_signature(signature),
            Kind::Void | Kind::Tagged(..) => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        let symbols = &self.unit.symbols;
        let words = Tokenizer::new(text.as_bytes()).filter_map(|token| symbols.find(&token.text));
        let mut is_tag = false;
        for word in words
            .filter(|word| !self.parameters.contains(word))
            .flat_map(|word| self.unit.macros.words_behind(word))
        {
            let text = symbols.text(word);
            let is_foreign = match symbols.role(word) {
                Role::Name => !matches!(text, "sizeof" | "noexcept" | "throw"),
                Role::Convention | Role::Attribute | Role::TypeOperator => true,
                Role::Basic | Role::Qualifier => {
                    text.starts_with('_')
                        && !matches!(text, "_Bool" | "_Complex" | "__restrict" | "__restrict__")
                }
                _ => false,
            };
            if is_foreign {
                self.keys.push(if is_tag { Key::Tag(word) } else { Key::Name(word) });
            }
            is_tag = symbols.role(word) == Role::Tag;
        }
    }
}
