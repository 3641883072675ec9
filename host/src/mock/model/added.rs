//! Turns the prototypes that plugins ask for into functions of the header.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::shape::plain;
use super::{Lowered, TypeId};
use crate::base::c_text::is_identifier;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::header::ctype::{CType, Kind, Signature, Tag};
use crate::header::interface::{Inventory, Place, Prototype, Remarks};
use crate::header::{Interface, base_of};

/// A function that a plugin asks to have declared and mocked.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddedPrototype {
    pub name: String,
    /// A type that has a signature.
    #[serde(rename = "type")]
    pub type_id: TypeId,
    pub condition: Option<String>,
    pub doc: Option<String>,
    /// The line of the header that messages about it show.
    pub line: Option<u32>,
}

/// The prototypes that have been asked for so far.
#[derive(Default)]
pub struct Additions {
    prototypes: Vec<Prototype>,
    /// For each name, its places among those.
    places: FxHashMap<String, Vec<usize>>,
    notices: Vec<Diagnostic>,
}

impl Additions {
    pub fn add(&mut self, asked: AddedPrototype, interface: &Interface, lowered: &Lowered<'_>) -> Result<()> {
        let AddedPrototype { name, type_id, condition, doc, line } = asked;
        let refuse = |problem: &str| Err(Diagnostic::error(format!("its prototype `{name}` {problem}")));
        if !is_identifier(&name) {
            return refuse("has no name that C allows");
        }
        if condition.as_ref().is_some_and(|text| text.trim().is_empty() || text.contains(['\n', '\r'])) {
            return refuse("needs a condition of one line, or none");
        }
        let (Some(signature), Some(Inventory { header: source, .. })) =
            (lowered.signatures.get(&type_id), &interface.inventory)
        else {
            return refuse(&format!("has the type {type_id}, which has no signature"));
        };
        let start = source.start_of_line(line.unwrap_or(1) as usize);
        let place = Place { source: Arc::clone(source), span: start..start };
        if signature.types().any(|ctype| matches!(base_of(ctype).kind, Kind::Tagged(_, Tag::Unnamed(_)))) {
            let warning =
                Diagnostic::warning(format!("`{name}` is not mocked: one of its types has no name"));
            self.notices.push(warning.at(place.locate()).with_help("give it a typedef"));
            return Ok(());
        }
        // One mock serves for all that have the same name and types.
        let namesakes = self.places.entry(name.clone()).or_default();
        if let Some(&at) = namesakes.iter().find(|&&at| are_alike(&self.prototypes[at].signature, signature))
        {
            let known = &mut self.prototypes[at].condition;
            if *known != condition {
                *known = known.take().zip(condition).map(|(one, other)| format!("({one}) || ({other})"));
            }
            return Ok(());
        }
        namesakes.push(self.prototypes.len());
        let remarks = vec![Remarks { doc, ..Remarks::default() }];
        self.prototypes.push(Prototype {
            condition,
            remarks,
            is_added: true,
            ..Prototype::new(&name, signature.clone(), place)
        });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.prototypes.is_empty() && self.notices.is_empty()
    }

    pub fn move_to(mut self, interface: &mut Interface) {
        interface.functions.append(&mut self.prototypes);
        interface.notices.append(&mut self.notices);
        interface
            .tags_to_declare
            .extend(interface.inventory.iter().flat_map(|own| own.tags_to_declare.clone()));
        interface.tags_to_declare.sort();
        interface.tags_to_declare.dedup();
    }
}

fn are_alike(one: &Signature, other: &Signature) -> bool {
    let types = |signature: &Signature| signature.types().map(plain).collect::<Vec<CType>>();
    types(one) == types(other)
        && one.is_variadic == other.is_variadic
        && one.calling_convention == other.calling_convention
}

/// Refuses an added function that is sure to exist beside another of its name.
pub fn refuse_namesakes<'p>(prototypes: impl Iterator<Item = (&'p Prototype, &'p String)>) -> Result<()> {
    let mut conditions: FxHashMap<&String, Vec<&Option<String>>> = FxHashMap::default();
    for (prototype, name) in prototypes {
        let earlier = conditions.entry(name).or_default();
        let overlaps = |other: &&Option<String>| {
            other.is_none() || prototype.condition.is_none() || **other == prototype.condition
        };
        if prototype.is_added && earlier.iter().any(overlaps) {
            let error =
                Diagnostic::error(format!("a plugin adds `{name}`, but another function has that name"));
            return Err(error
                .at(prototype.place.locate())
                .with_help("rename one of them, or leave both out with `:skip`"));
        }
        earlier.push(&prototype.condition);
    }
    Ok(())
}
