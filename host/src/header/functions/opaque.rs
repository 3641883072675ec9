//! Structs that the functions name, but that have no definition or no declaration outside a parameter list.

use std::collections::BTreeSet;

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::header::catalog::Catalog;
use crate::header::ctype::{Kind, Signature, Tag, TagKind};
use crate::header::interface::{Definitions, TagDefinition};
use crate::header::preprocess::Unit;
use crate::header::types::base_of;

/// The tags, such as `struct x`, that one of these parameter lists is the first to name.
pub fn tags_to_declare(mut open: Vec<&Signature>, unit: &Unit, catalog: &Catalog) -> Vec<String> {
    let mut tags = BTreeSet::new();
    while let Some(signature) = open.pop().filter(|_| !catalog.tags_met_in_lists.is_empty()) {
        for ctype in signature.parameters.iter().map(|parameter| base_of(&parameter.ctype)) {
            match &ctype.kind {
                Kind::Function(inner) => open.push(inner),
                Kind::Tagged(TagKind::Struct | TagKind::Union, Tag::Name(name))
                    if unit
                        .symbols
                        .find(name)
                        .is_some_and(|tag| catalog.tags_met_in_lists.contains(&tag)) =>
                {
                    tags.insert(ctype.unqualified().spelling());
                }
                _ => {}
            }
        }
    }
    tags.into_iter().collect()
}

/// Says so if a type was taken for opaque although an include that was not found might define it.
pub fn doubt_about_opaque_types(
    definitions: &Definitions,
    compared: &[Tag],
    catalog: &Catalog,
) -> Option<Diagnostic> {
    let gap = catalog.last_gap.as_ref()?;
    let opaque = compared.iter().filter_map(|tag| match (tag, definitions.tags.get(tag)) {
        (Tag::Name(name), Some(TagDefinition::Incomplete)) => Some(name),
        _ => None,
    });
    let message =
        format!("`struct {}` is taken for opaque, so pointers to it compare by address", opaque.min()?);
    let help = format!("if `{gap}` defines it, add that file's folder with `-I`");
    Some(Diagnostic::new(Severity::Note, message).with_help(help))
}
