//! Gathers the definitions that some functions need, and no others.

use rustc_hash::FxHashSet;

use super::{Resolver, chains, cycles};
use crate::header::ctype::{CType, Kind, Signature, Tag};
use crate::header::interface::{Definitions, Inventory, Meaning, Prototype, TagDefinition};

/// The definitions so far, and the types that have yet to be looked up.
#[derive(Default)]
struct Closure {
    definitions: Definitions,
    seen: FxHashSet<Kind>,
    wanted: Vec<Kind>,
    /// Functions that were met behind pointers and names.
    signatures: Vec<Signature>,
    /// Those of them whose types have been wanted.
    followed: Vec<Signature>,
    /// Members that are pointers, which compare by address whatever they point to.
    pointers: Vec<CType>,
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
            self.followed.push(signature);
        }
    }
}

pub struct Found {
    pub definitions: Definitions,
    /// The tags that the functions' own values lead to.
    pub compared: Vec<Tag>,
    /// The functions that the types point to.
    pub signatures: Vec<Signature>,
}

impl Resolver<'_> {
    /// With an inventory, it follows that too, and every pointer.
    pub fn definitions(&mut self, functions: &[Prototype], inventory: Option<&Inventory>) -> Found {
        let mut closure = Closure::default();
        // The model looks up the element types of this option as well.
        closure.wanted.extend(self.options.array_elements.iter().cloned().map(Kind::Named));
        functions
            .iter()
            .flat_map(|function| function.signature.types())
            .for_each(|ctype| closure.want(ctype));
        self.look_up(&mut closure);
        let compared: FxHashSet<_> = closure.definitions.tags.keys().cloned().collect();
        closure.want_signatures();
        self.look_up(&mut closure);
        if let Some(inventory) = inventory {
            let structs = inventory.structs.iter().map(|own| &own.item);
            inventory
                .typedefs
                .iter()
                .chain(&inventory.variables)
                .chain(structs)
                .for_each(|item| closure.want(&item.ctype));
            self.follow_every_pointer(&mut closure);
            self.doubt_conditional_tags(&mut closure.definitions, &compared);
        }

        let Closure { mut definitions, followed: signatures, seen, .. } = closure;
        cycles::remove(&mut definitions);
        chains::shorten(&mut definitions);
        forget_incomplete_values(&mut definitions, functions);
        definitions.lacks_any = seen.iter().any(|kind| match kind {
            Kind::Named(name) => !definitions.names.contains_key(name),
            Kind::Tagged(_, tag) => !definitions.tags.contains_key(tag),
            _ => false,
        });
        Found { definitions, compared: compared.into_iter().collect(), signatures }
    }

    fn follow_every_pointer(&mut self, closure: &mut Closure) {
        while !(closure.wanted.is_empty() && closure.pointers.is_empty() && closure.signatures.is_empty()) {
            std::mem::take(&mut closure.pointers).iter().for_each(|pointer| closure.want(pointer));
            closure.want_signatures();
            self.look_up(closure);
        }
    }

    /// A function that a plugin adds must not look behind a pointer to a struct that only some branches define.
    fn doubt_conditional_tags(&mut self, definitions: &mut Definitions, compared: &FxHashSet<Tag>) {
        for (tag, definition) in definitions.tags.iter_mut().filter(|(tag, _)| !compared.contains(tag)) {
            if !matches!(definition, TagDefinition::Enum(_)) && self.may_be_incomplete(tag) {
                *definition = TagDefinition::Incomplete;
            }
        }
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
                    for member in definition.possible_members() {
                        match member.ctype.kind {
                            Kind::Pointer(_) => closure.pointers.push(member.ctype.clone()),
                            _ => closure.want(&member.ctype),
                        }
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
