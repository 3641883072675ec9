//! What is known of a struct, union or enum, and whether a mock may look behind a pointer to it.

use super::Resolver;
use crate::header::catalog::Key;
use crate::header::ctype::{CType, Kind, Tag};
use crate::header::interface::{Meaning, TagDefinition};
use crate::header::lexeme::Symbol;
use crate::header::preprocess::branches::{BranchId, REACH};
use crate::header::standard;

/// Where a definition that a mock would use exists.
pub enum Need {
    /// Within this branch, which is the function's or one around it.
    Branch(BranchId),
    /// Within these other branches of the header. Elsewhere the function takes a pointer to an incomplete type.
    OneOf(Vec<BranchId>),
}

impl Need {
    const NOTHING: Self = Self::Branch(BranchId::ROOT);
}

impl Resolver<'_> {
    /// `None` if its definition may be in a file that was not read.
    pub(super) fn tag(&mut self, tag: &Tag) -> Option<TagDefinition> {
        let Tag::Name(name) = tag else { return self.unnamed_tags.get(tag).cloned() };
        let symbol = self.unit.symbols.find(name)?;
        let entries = self.distinct_entries(Key::Tag(symbol));
        let Some(first) = entries.first() else {
            return self.is_never_defined(symbol).then_some(TagDefinition::Incomplete);
        };
        if self.switched_off.contains(tag) {
            return Some(TagDefinition::Incomplete);
        }
        let readings = self.readings(first);
        let definitions = readings.tags.get(tag)?;
        let is_alone = entries.len() == 1 && definitions.len() == 1 && !readings.has_failure;
        Some(match &definitions[0] {
            only if is_alone && self.has_no_rival(Key::Tag(symbol)) => only.clone(),
            TagDefinition::Enum(_) => TagDefinition::Enum(Vec::new()),
            TagDefinition::Record(members) | TagDefinition::Uncertain(members) => {
                TagDefinition::Uncertain(members.clone())
            }
            TagDefinition::Incomplete => TagDefinition::Uncertain(Vec::new()),
        })
    }

    /// Whether a tag may have no definition where it is named.
    pub(super) fn may_be_incomplete(&mut self, tag: &Tag) -> bool {
        self.key_if_defined(tag).is_some_and(|key| !self.is_defined_wherever_named(key))
            || matches!(self.tag(tag), Some(TagDefinition::Incomplete))
    }

    fn key_if_defined(&self, tag: &Tag) -> Option<Key> {
        let Tag::Name(name) = tag else { return None };
        self.unit.symbols.find(name).map(Key::Tag).filter(|key| self.catalog.types.contains_key(key))
    }

    /// Whether a tag without a definition in what was read is taken to have none at all.
    ///
    /// One that is announced is meant to be opaque, unless an include in quotes that was not found comes later.
    fn is_never_defined(&self, tag: Symbol) -> bool {
        let catalog = self.catalog;
        if self.unit.branches.has_gaps() && standard::is_system_tag(self.unit.symbols.text(tag)) {
            return false;
        }
        match catalog.announced_tags.get(&tag) {
            Some(&time) => catalog.last_quoted_gap < time,
            None => {
                let mut mentions = catalog.mentions.get(&Key::Tag(tag)).into_iter().flatten();
                !self.unit.branches.has_gaps()
                    && !mentions.any(|&place| self.unit.branches.is_near_missing_include(place))
            }
        }
    }

    /// The tag whose members a mock would compare, and whether through a pointer. `levels` have been passed so far.
    fn compared_tag(&mut self, ctype: &CType, levels: usize) -> Option<(Tag, bool)> {
        match &*self.underlying(ctype) {
            Kind::Pointer(_) if levels > 0 => None,
            Kind::Pointer(inner) | Kind::Array(inner, _) if levels < REACH => {
                self.compared_tag(inner, levels + 1)
            }
            Kind::Tagged(_, tag) => Some((tag.clone(), levels > 0)),
            _ => None,
        }
    }

    /// What it takes for the mock of a function at `place` to see the definition behind one of its types.
    pub fn need_of(&mut self, ctype: &CType, place: BranchId) -> Need {
        let Some((tag, is_behind_pointer)) = self.compared_tag(ctype, 0) else { return Need::NOTHING };
        let Some(key) = self.key_if_defined(&tag) else { return Need::NOTHING };
        let branches = &self.unit.branches;
        let covered = self.defined_in(key);
        if let Some(branch) = branches.outermost_in(&covered, place) {
            return Need::Branch(branch);
        }
        let anchors = || covered.iter().copied().take(REACH);
        let is_own = covered.len() < REACH && anchors().all(|anchor| branches[anchor].is_own);
        if !is_behind_pointer || self.is_defined_at(key, place) {
            Need::Branch(place)
        } else if self.is_defined_wherever_named(key) {
            Need::NOTHING
        } else if is_own {
            let mut anchors: Vec<_> = anchors().collect();
            anchors.sort();
            Need::OneOf(anchors)
        } else {
            // An include's conditions cannot be repeated, so they are taken to go the likely way.
            self.switched_off.extend(anchors().all(|anchor| !branches.is_likely(anchor)).then_some(tag));
            Need::NOTHING
        }
    }

    /// The same type, spelled so that the struct which it points to counts as incomplete.
    pub fn without_definition(&mut self, ctype: &CType) -> CType {
        let mut ctype = ctype.clone();
        for _ in 0..REACH {
            let Kind::Named(name) = &ctype.kind else { break };
            let Some(Meaning::Alias(next)) = self.meaning(name) else { break };
            ctype.skip_to(next);
        }
        match &mut ctype.kind {
            Kind::Pointer(target) => **target = self.without_definition(target),
            Kind::Tagged(..) => {
                let spelling = ctype.unqualified().spelling();
                let opaque = self.made_up_struct(TagDefinition::Incomplete);
                self.meanings.insert(spelling.clone(), Some(Meaning::Alias(opaque)));
                ctype.kind = Kind::Named(spelling);
            }
            _ => {}
        }
        ctype
    }
}
