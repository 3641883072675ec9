//! Gathers the definitions that some functions need, and no others.

use rustc_hash::FxHashSet;

use super::{Resolver, chains, cycles};
use crate::header::ctype::{CType, Kind, Signature, Tag};
use crate::header::interface::{Definitions, Meaning, Prototype, TagDefinition};

/// The definitions so far, and the types that have yet to be looked up.
#[derive(Default)]
struct Closure {
    definitions: Definitions,
    seen: FxHashSet<Kind>,
    wanted: Vec<Kind>,
    /// Functions that were met behind pointers and names.
    signatures: Vec<Signature>,
}

impl Closure {
    fn want(&mut self, ctype: &CType) {
        match &base_of(ctype).kind {
            Kind::Function(signature) => self.signatures.push(*signature.clone()),
            kind @ (Kind::Named(_) | Kind::Tagged(..)) if !self.seen.contains(kind) => {
                self.seen.insert(kind.clone());
                self.wanted.push(kind.clone());
            }
            _ => {}
        }
    }

    fn want_signatures(&mut self) {
        for signature in std::mem::take(&mut self.signatures) {
            signature.types().for_each(|ctype| self.want(ctype));
        }
    }
}

impl Resolver<'_> {
    /// Also gives the tags that the functions' own values lead to.
    pub fn definitions(&mut self, functions: &[Prototype]) -> (Definitions, Vec<Tag>) {
        let mut closure = Closure::default();
        // The model looks up the element types of this option as well.
        closure.wanted.extend(self.options.array_elements.iter().cloned().map(Kind::Named));
        functions
            .iter()
            .flat_map(|function| function.signature.types())
            .for_each(|ctype| closure.want(ctype));
        self.look_up(&mut closure);
        let compared = closure.definitions.tags.keys().cloned().collect();
        closure.want_signatures();
        self.look_up(&mut closure);

        let mut definitions = closure.definitions;
        cycles::remove(&mut definitions);
        chains::shorten(&mut definitions);
        forget_incomplete_values(&mut definitions, functions);
        (definitions, compared)
    }

    fn look_up(&mut self, closure: &mut Closure) {
        while let Some(kind) = closure.wanted.pop() {
            match kind {
                Kind::Named(name) => {
                    let Some(meaning) = self.meaning(&name) else { continue };
                    if let Meaning::Alias(next) = &meaning {
                        closure.want(next);
                    }
                    closure.definitions.names.insert(name, meaning);
                }
                Kind::Tagged(_, tag) => {
                    let Some(definition) = self.tag(&tag) else { continue };
                    // A member that is a pointer compares by address, whatever it points to.
                    for member in
                        members_of(&definition).filter(|member| !matches!(member.kind, Kind::Pointer(_)))
                    {
                        closure.want(member);
                    }
                    closure.definitions.tags.insert(tag, definition);
                }
                _ => {}
            }
        }
    }
}

pub fn members_of(definition: &TagDefinition) -> impl Iterator<Item = &CType> {
    let members = if let TagDefinition::Record(members) = definition { &members[..] } else { &[] };
    members.iter().map(|member| &member.ctype)
}

/// A type without its stars and bounds.
pub fn base_of(mut ctype: &CType) -> &CType {
    while let Kind::Pointer(inner) | Kind::Array(inner, _) = &ctype.kind {
        ctype = inner;
    }
    ctype
}

/// A type that is passed or held by value has a definition somewhere, even if we saw none.
fn forget_incomplete_values(definitions: &mut Definitions, functions: &[Prototype]) {
    let mut values: Vec<&CType> = functions
        .iter()
        .flat_map(|function| function.signature.types())
        .chain(definitions.tags.values().flat_map(members_of))
        .collect();
    let mut followed = FxHashSet::default();
    let mut tags: Vec<Tag> = Vec::new();
    while let Some(ctype) = values.pop() {
        match &ctype.kind {
            Kind::Array(element, _) => values.push(element),
            Kind::Named(name) if followed.insert(name) => {
                if let Some(Meaning::Alias(next)) = definitions.names.get(name) {
                    values.push(next);
                }
            }
            Kind::Tagged(_, tag) if matches!(definitions.tags.get(tag), Some(TagDefinition::Incomplete)) => {
                tags.push(tag.clone());
            }
            _ => {}
        }
    }
    for tag in tags {
        definitions.tags.remove(&tag);
    }
}
