//! Pairs pointers with the parameters that give their length, by CMock's rule.

use super::Parameter;
use super::assertions::lookup_key;
use super::types::TypeList;
use crate::config::Options;
use crate::diagnostic::Result;

const DEFAULT_WORDS: [&str; 2] = ["size", "len"];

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
        let best =
            parameters.iter().rev().filter(|it| it.has_depth && score(it) > 0).max_by_key(|it| score(it));
        if let Some(best) = best.map(|pointer| pointer.index as usize) {
            parameters[best].sized_by = Some(at as u32);
        }
    }
    Ok(())
}

fn is_size(parameter: &Parameter, spelling: &str, options: &Options) -> Result<bool> {
    let has_type = || {
        let key = lookup_key(spelling);
        key == "int" || key == "size_t" || options.array_size_type.iter().any(|it| lookup_key(it) == key)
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
    let plain = words.iter().filter(|word| word.chars().all(|it| it.is_alphanumeric() || it == '_'));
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
