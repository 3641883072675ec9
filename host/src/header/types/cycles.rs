//! Drops definitions that lead back to themselves, as those from branches that exclude each other can.

use rustc_hash::FxHashMap;

use super::closure::{base_of, members_of};
use crate::header::ctype::{CType, Kind, Tag};
use crate::header::interface::{Definitions, Meaning};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    /// A name, with all that it takes to spell it out.
    Spelling(String),
    /// A name, with all that a value of it holds.
    Value(String),
    Tag(Tag),
}

pub fn remove(definitions: &mut Definitions) {
    let mut needs: Vec<(Node, Node)> = Vec::new();
    for (name, meaning) in &definitions.names {
        let Meaning::Alias(ctype) = meaning else { continue };
        if let Kind::Named(next) = &base_of(ctype).kind {
            needs.push((Node::Spelling(name.clone()), Node::Spelling(next.clone())));
        }
        needs.extend(held_by(ctype).map(|held| (Node::Value(name.clone()), held)));
    }
    for (tag, definition) in &definitions.tags {
        needs.extend(members_of(definition).filter_map(held_by).map(|held| (Node::Tag(tag.clone()), held)));
    }
    for node in endless(&needs) {
        match node {
            Node::Spelling(name) | Node::Value(name) => drop(definitions.names.remove(name)),
            Node::Tag(tag) => drop(definitions.tags.remove(tag)),
        }
    }
}

fn held_by(mut ctype: &CType) -> Option<Node> {
    while let Kind::Array(element, _) = &ctype.kind {
        ctype = element;
    }
    match &ctype.kind {
        Kind::Named(name) => Some(Node::Value(name.clone())),
        Kind::Tagged(_, tag) => Some(Node::Tag(tag.clone())),
        _ => None,
    }
}

/// The nodes that are left when those that need nothing more are taken away, one after another.
fn endless(needs: &[(Node, Node)]) -> Vec<&Node> {
    let mut open_needs: FxHashMap<&Node, usize> = FxHashMap::default();
    let mut users: FxHashMap<&Node, Vec<&Node>> = FxHashMap::default();
    for (user, needed) in needs {
        *open_needs.entry(user).or_default() += 1;
        users.entry(needed).or_default().push(user);
    }
    let mut done: Vec<&Node> = users.keys().copied().filter(|node| !open_needs.contains_key(node)).collect();
    while let Some(node) = done.pop() {
        for user in users.remove(node).unwrap_or_default() {
            let count = open_needs.entry(user).or_default();
            *count -= 1;
            done.extend((*count == 0).then_some(user));
        }
    }
    open_needs.into_iter().filter(|(_, count)| *count > 0).map(|(node, _)| node).collect()
}
