//! Finds options that a wrong indent or a misspelt `:cmock:` would leave without effect.

use super::{Entry, Node, find_key, is_project};
use crate::base::diagnostic::{Diagnostic, nearest};

/// Options that take a map with any keys, and so would swallow an option that is indented too far.
const MAPS_OF_TYPES: [&str; 2] = ["treat_as", "treat_as_array"];

pub(super) fn warnings(document: &Node) -> Vec<Diagnostic> {
    let has_no_effect =
        |entry: &Entry| entry.key.blame(Diagnostic::warning(format!("`:{}` has no effect here", entry.name)));
    let mut warnings = Vec::new();
    for section in entries(document) {
        if is_stray(section, document) {
            warnings.push(has_no_effect(section).with_help("indent it under `:cmock:`"));
        } else if section.name == "cmock" {
            let is_map_of_types =
                |option: &&Entry| find_key(&option.name).is_some_and(|key| MAPS_OF_TYPES.contains(&key.name));
            for map in entries(&section.value).iter().filter(is_map_of_types) {
                // A type may be called `only`, but hardly `when_ptr`.
                let swallowed =
                    entries(&map.value).iter().filter(|entry| is_option(entry) && entry.name.contains('_'));
                let help = format!("indent it as far as `:{}`, and no further", map.name);
                warnings.extend(swallowed.map(|entry| has_no_effect(entry).with_help(&help)));
            }
        } else if document.get("cmock").is_none()
            && nearest(&section.name, ["cmock"]).is_some()
            && entries(&section.value).iter().any(is_option)
        {
            warnings.push(has_no_effect(section).with_help("did you mean `cmock`?"));
        }
    }
    warnings
}

/// Whether an option stands among the sections.
fn is_stray(section: &Entry, document: &Node) -> bool {
    match section.name.as_str() {
        "memory_map" => true,
        // Ceedling's mixins and Unity's targets have a section of this name.
        "defines" => false,
        // A project has `:plugins` too, and may keep lists and maps here for aliases to name.
        _ if is_project(document) => {
            is_option(section) && section.value.text().is_ok_and(|text| !text.is_empty())
        }
        _ => is_option(section),
    }
}

fn is_option(entry: &Entry) -> bool {
    find_key(&entry.name).is_some()
}

fn entries(node: &Node) -> &[Entry] {
    node.entries().unwrap_or_default()
}
