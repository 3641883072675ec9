//! Gives each YAML anchor a name of its own. serde_yaml mixes up anchors once a name has been defined twice.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// The text with each redefinition, and the aliases that mean it, renamed. Names keep their lengths, so that places
/// stay as they are. `None` if the names run out.
pub(super) fn renamed_apart(text: &str) -> Option<String> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let name_at = |at: usize| text[at + 1..].split(|letter| !is_in_name(letter)).next().unwrap_or_default();
    let mut definitions: HashMap<_, usize> = HashMap::new();
    text.match_indices('&').for_each(|(at, _)| *definitions.entry(name_at(at)).or_default() += 1);
    definitions.retain(|name, count| *count > 1 && !name.is_empty());

    let mut renamed = text.to_owned();
    if definitions.is_empty() || !is_valid(text) {
        return Some(renamed);
    }
    let mut latest: HashMap<&str, String> = HashMap::new();
    for (at, sign) in text.match_indices(['&', '*']) {
        let name = name_at(at);
        // YAML reserves `@`: it is harmless in a comment or a text, and an error where an anchor can stand.
        if !definitions.contains_key(name) || is_valid(&[&text[..at], "@", &text[at + 1..]].concat()) {
            continue;
        }
        if sign == "&" {
            let mut names =
                ('0'..='z').filter(|first| is_in_name(*first)).map(|first| format!("{first}{}", &name[1..]));
            latest.insert(name, names.find(|new| !renamed.contains(&format!("&{new}")))?);
        }
        renamed.replace_range(at + 1..=at + name.len(), latest.get(name)?);
    }
    Some(renamed)
}

fn is_valid(text: &str) -> bool {
    serde_yaml::Deserializer::from_str(text).all(|document| IgnoredAny::deserialize(document).is_ok())
}
