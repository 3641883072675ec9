//! Pairs pointers with the parameters that give their length: by CMock's rule, and by that of the fluent syntax.

use super::assertions::lookup_key;
use super::types::TypeList;
use super::{Parameter, TypeKind};
use crate::base::diagnostic::Result;
use crate::config::{Options, Pattern};

const DEFAULT_WORDS: [&str; 2] = ["size", "len"];

/// The fluent syntax's rule, which looks only at the parameter right after a pointer.
pub struct SizeNames {
    /// `:array_size_name`, in any letter case.
    pattern: Option<Pattern>,
}

impl SizeNames {
    pub fn new(options: &Options) -> Result<Self> {
        let in_any_case = |pattern: &Pattern| Pattern::new(&format!("(?i){}", pattern.as_str()));
        Ok(Self { pattern: options.array_size_name.as_ref().map(in_any_case).transpose()? })
    }

    pub fn mark_neighbours(&self, parameters: &mut [Parameter], types: &TypeList<'_>) -> Result<()> {
        let kind = |parameter: &Parameter| types.entry(parameter.type_id).model.kind;
        // What was never seen is taken at its name.
        let integer_name = |parameter: &Parameter| {
            let is_integer =
                matches!(kind(parameter), TypeKind::Signed | TypeKind::Unsigned | TypeKind::Unknown);
            is_integer.then(|| parameter.name.trim_matches('_').to_lowercase())
        };
        for at in 0..parameters.len() {
            if kind(&parameters[at]) != TypeKind::Pointer {
                continue;
            }
            let Some(next) = parameters.get(at + 1).and_then(integer_name) else { continue };
            // As in `fwrite`, neither number alone is the length.
            let factor = parameters.get(at + 2).and_then(integer_name).filter(|_| next == "size");
            let pointer = &mut parameters[at];
            if matches!(factor.as_deref(), Some("count" | "n" | "nmemb" | "nitems"))
                && types.entry(pointer.type_id).model.is_void_pointer
            {
                continue;
            }
            let own_count = format!("{}_count", pointer.name.trim_matches('_').to_lowercase());
            pointer.has_count_after = next == "count" || next == "n" || next == own_count;
            pointer.has_size_after = match &self.pattern {
                Some(pattern) => pattern.is_found_in(&next)?,
                None => DEFAULT_WORDS.iter().any(|word| next.contains(word)),
            };
        }
        Ok(())
    }
}

/// CMock's rule: each size goes to the pointer whose name is most like its own, or else to the one right before it.
pub fn pair_sizes(parameters: &mut [Parameter], types: &TypeList<'_>, options: &Options) -> Result<()> {
    if !parameters.iter().any(|parameter| parameter.has_depth) {
        return Ok(());
    }
    for at in 0..parameters.len() {
        let size = &parameters[at];
        if !is_size(size, &types.entry(size.type_id).model.spelling, options)? {
            continue;
        }
        let stem = stem_of(&size.name.to_lowercase(), options);
        let score = |pointer: &Parameter| {
            likeness(&pointer.name.to_lowercase(), stem.as_deref())
                + if pointer.index + 1 == size.index { 2 } else { 0 }
        };
        // Backwards, as the last of equals wins.
        let pointers = parameters.iter().rev().filter(|pointer| pointer.has_depth && score(pointer) > 0);
        let best = pointers.max_by_key(|pointer| score(pointer));
        if let Some(best) = best.map(|pointer| pointer.index as usize) {
            parameters[best].sized_by = Some(at as u32);
        }
    }
    Ok(())
}

fn is_size(parameter: &Parameter, spelling: &str, options: &Options) -> Result<bool> {
    let has_type = || {
        let key = lookup_key(spelling);
        key == "int"
            || key == "size_t"
            || options.array_size_type.iter().any(|given| lookup_key(given) == key)
    };
    match &options.array_size_name {
        _ if parameter.has_depth => Ok(false),
        Some(pattern) => Ok(has_type() && pattern.is_found_in(&parameter.name)?),
        None => Ok(DEFAULT_WORDS.iter().any(|word| parameter.name.contains(word)) && has_type()),
    }
}

/// `buf` for `buf_len` and for `len_buf`.
fn stem_of(name: &str, options: &Options) -> Option<String> {
    let words: Vec<_> = match &options.array_size_name {
        Some(pattern) => pattern.as_str().split('|').map(str::to_lowercase).collect(),
        None => DEFAULT_WORDS.map(String::from).into(),
    };
    let plain =
        words.iter().filter(|word| word.chars().all(|letter| letter.is_alphanumeric() || letter == '_'));
    let before = plain.clone().find_map(|word| name.strip_suffix(word.as_str())?.strip_suffix('_'));
    let after = plain.clone().find_map(|word| name.strip_prefix(word.as_str())?.strip_prefix('_'));
    before.or(after).filter(|stem| !stem.is_empty()).map(str::to_owned)
}

fn likeness(name: &str, stem: Option<&str>) -> u32 {
    match stem {
        Some(stem) if name == stem => 10,
        Some(stem) if name.starts_with(stem) || stem.starts_with(name) => 7,
        Some(stem) if name.contains(stem) || stem.contains(name) => 5,
        _ => 0,
    }
}
