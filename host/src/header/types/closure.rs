//! Gathers the definitions that some functions need, and no others.

use rustc_hash::FxHashSet;

use super::{Resolver, chains, cycles};
use crate::header::ctype::{CType, Kind, Tag};
use crate::header::interface::{Definitions, Meaning, Prototype, TagDefinition};

impl Resolver<'_> {
    pub fn definitions(&mut self, functions: &[Prototype]) -> Definitions {
        let mut definitions = Definitions::default();
        let mut seen: FxHashSet<Kind> = FxHashSet::default();
        let mut wanted: Vec<CType> = Vec::new();
        // The model looks up the element types of this option as well.
        wanted.extend(self.options.array_elements.iter().map(|name| Kind::Named(name.clone()).into()));
        let mut want = |ctype: &CType, wanted: &mut Vec<CType>| {
            let base = base_of(ctype);
            if matches!(base.kind, Kind::Named(_) | Kind::Tagged(..)) && !seen.contains(&base.kind) {
                seen.insert(base.kind.clone());
                wanted.push(base.clone());
            }
        };
        for ctype in functions.iter().flat_map(|function| function.signature.types()) {
            want(ctype, &mut wanted);
        }
        while let Some(ctype) = wanted.pop() {
            match ctype.kind {
                Kind::Named(name) => {
                    let Some(meaning) = self.meaning(&name) else { continue };
                    if let Meaning::Alias(next) = &meaning {
                        want(next, &mut wanted);
                    }
                    definitions.names.insert(name, meaning);
                }
                Kind::Tagged(_, tag) => {
                    let Some(definition) = self.tag(&tag) else { continue };
                    // A member that is a pointer compares by address, whatever it points to.
                    for member in
                        members_of(&definition).filter(|member| !matches!(member.kind, Kind::Pointer(_)))
                    {
                        want(member, &mut wanted);
                    }
                    definitions.tags.insert(tag, definition);
                }
                _ => {}
            }
        }
        cycles::remove(&mut definitions);
        chains::shorten(&mut definitions);
        forget_incomplete_values(&mut definitions, functions);
        definitions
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
