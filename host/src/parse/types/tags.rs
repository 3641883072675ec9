//! What is known of a struct, union or enum, and whether a mock may look behind a pointer to it.

use super::Resolver;
use crate::parse::catalog::Key;
use crate::parse::ctype::{CType, Kind, Tag};
use crate::parse::interface::TagDefinition;
use crate::parse::lexeme::Symbol;
use crate::parse::preprocess::branches::{BranchId, REACH};
use crate::parse::standard;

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
            _ => TagDefinition::Uncertain,
        })
    }

    /// Whether a tag is likely to have no definition where it is named.
    pub(super) fn may_be_incomplete(&mut self, tag: &Tag) -> bool {
        let key = if let Tag::Name(name) = tag { self.unit.symbols.find(name).map(Key::Tag) } else { None };
        let is_unlikely = |key| self.entries(key).iter().all(|it| !self.unit.branches.is_likely(it.branch));
        let unlikely = key.filter(|&key| self.catalog.types.contains_key(&key) && is_unlikely(key));
        unlikely.is_some_and(|key| !self.is_defined_wherever_named(key))
            || matches!(self.tag(tag), Some(TagDefinition::Incomplete))
    }

    /// Whether a tag without a definition in what was read is taken to have none at all.
    ///
    /// One that is announced is meant to be opaque, unless an include of the user's that was not found comes later.
    fn is_never_defined(&self, tag: Symbol) -> bool {
        let catalog = self.catalog;
        if self.unit.branches.has_gaps() && standard::is_system_tag(self.unit.symbols.text(tag)) {
            return false;
        }
        match catalog.announced_tags.get(&tag) {
            Some(&time) => catalog.last_gap.as_ref().is_none_or(|gap| gap.time < time),
            None => {
                let mut mentions = catalog.mentions.get(&Key::Tag(tag)).into_iter().flatten();
                !self.unit.branches.has_gaps()
                    && !mentions.any(|&it| self.unit.branches.is_near_missing_include(it))
            }
        }
    }

    /// The branch, from `place` outwards, that a mock must stand under to see the definition behind a type.
    pub fn branch_for_definition(&mut self, ctype: &CType, place: BranchId) -> BranchId {
        let mut kind = self.underlying(ctype);
        let mut is_behind_pointer = false;
        for _ in 0..REACH {
            let (Kind::Pointer(target) | Kind::Array(target, _)) = &kind else { break };
            if is_behind_pointer && matches!(kind, Kind::Pointer(_)) {
                return BranchId::ROOT;
            }
            is_behind_pointer = true;
            kind = self.underlying(target);
        }
        let Kind::Tagged(_, tag @ Tag::Name(name)) = &kind else { return BranchId::ROOT };
        let key = self.unit.symbols.find(name).map(Key::Tag);
        let Some(key) = key.filter(|it| self.catalog.types.contains_key(it)) else { return BranchId::ROOT };
        let branches = &self.unit.branches;
        let covered = self.defined_in(key);
        if let Some(branch) = branches.outermost_in(&covered, place) {
            return branch;
        }
        let is_likely = covered.iter().take(REACH).any(|&it| branches.is_likely_in(it, place));
        if is_behind_pointer && !is_likely && !branches[place].is_dead && !self.is_defined_wherever_named(key)
        {
            self.switched_off.insert(tag.clone());
            return BranchId::ROOT;
        }
        if covered.iter().take(REACH).any(|&it| branches.is_likely(it)) && !self.is_defined_at(key, place) {
            return BranchId::ROOT;
        }
        place
    }
}
