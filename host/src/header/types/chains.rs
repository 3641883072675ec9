//! Bounds how far a typedef leads, so that later stages can follow names without a care for time or stack.

use rustc_hash::FxHashMap;

use super::base_of;
use crate::header::ctype::{CType, Kind};
use crate::header::interface::{Definitions, Meaning};
use crate::header::lexeme::MAX_NESTING;
use crate::header::preprocess::branches::REACH;

/// How far it is from a name to the end of its definitions.
#[derive(Clone, Copy, Default)]
struct Distance {
    /// How many names in a row stand for just another name.
    renames: usize,
    /// How many pointers and arrays there are on the whole way.
    levels: usize,
}

/// Lets names skip links of a very long chain, and forgets those that nest too deeply. There must be no cycle.
pub fn shorten(definitions: &mut Definitions) {
    let names = &mut definitions.names;
    let mut distances: FxHashMap<String, Distance> = FxHashMap::default();
    // The order decides nothing, as each name is settled after the one that it leads to.
    for first in names.keys().cloned().collect::<Vec<_>>() {
        let next = |name: &String| match &base_of(alias(names.get(name)?)?).kind {
            Kind::Named(next) => Some(next.clone()),
            _ => None,
        };
        let links = std::iter::successors(Some(first), next).take_while(|link| !distances.contains_key(link));
        let chain: Vec<_> = links.map(|name| (next(&name), name)).collect();
        for (next, name) in chain.into_iter().rev() {
            let beyond = next.as_ref().map(|next| distances[next]).unwrap_or_default();
            let levels = names.get(&name).and_then(alias).map_or(0, levels_of);
            let renames = if levels == 0 { beyond.renames + 1 } else { 0 };
            let mut distance = Distance { renames: renames.min(REACH), levels: beyond.levels + levels };
            if distance.levels > MAX_NESTING {
                names.remove(&name);
                distance = Distance::default();
            } else if renames > REACH
                && let Some(meaning) = next.and_then(|next| alias(names.get(&next)?).cloned())
                && let Some(Meaning::Alias(link)) = names.get_mut(&name)
            {
                link.skip_to(meaning);
            }
            distances.insert(name, distance);
        }
    }
}

fn alias(meaning: &Meaning) -> Option<&CType> {
    if let Meaning::Alias(ctype) = meaning { Some(ctype) } else { None }
}

fn levels_of(ctype: &CType) -> usize {
    match &ctype.kind {
        Kind::Pointer(inner) | Kind::Array(inner, _) => 1 + levels_of(inner),
        _ => 0,
    }
}
