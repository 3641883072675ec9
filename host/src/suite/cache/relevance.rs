//! Tells whether a define can matter to a source, so that tests with different defines still share objects.
//!
//! A macro has no effect unless the preprocessor meets its name. That name is either written in one of the files that
//! were read, or pasted together with `##` from words that are.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::base::c_text::words_of_text;
use crate::c::flags::Define;
use crate::c::token::{TokenKind, Tokenizer};

/// Pieces that the compiler's own macros supply, such as `__LINE__` and `__INT64_C`.
const BUILT_IN_WORDS: &str = "0 1 2 3 4 5 6 7 8 9 _ F L U char short int long signed unsigned";

/// The identifiers and numbers of some C text.
pub type Words = Arc<HashSet<String>>;

pub fn words_in(bytes: &[u8]) -> Words {
    let mut words = HashSet::new();
    for token in Tokenizer::new(bytes) {
        if token.is_word() {
            words.insert(token.text.into_owned());
        } else if token.kind != TokenKind::Punctuator {
            // A pragma names a macro in a string, and a macro may spell part of an included name.
            words.extend(words_of_text(&token.text).map(String::from));
        }
    }
    Arc::new(words)
}

pub fn words_in_file(path: &Path) -> Words {
    words_in(&std::fs::read(path).unwrap_or_default())
}

/// Whether two lists of `-D` and `-U` flags give the same result for the files whose words `read` gives.
pub fn are_equivalent(one: &[Define], other: &[Define], read: impl FnOnce() -> Vec<Words>) -> bool {
    let (by_one, by_other) = (by_name(one), by_name(other));
    let differing: Vec<_> = by_one
        .keys()
        .chain(by_other.keys())
        .filter(|name| by_one.get(*name) != by_other.get(*name))
        .collect();
    if differing.is_empty() {
        return true;
    }
    let values = one.iter().chain(other).map(|define| split(define).1);
    let mut sets = read();
    sets.extend(values.chain([BUILT_IN_WORDS]).map(|text| words_in(text.as_bytes())));
    !differing.iter().any(|name| can_be_spelt(name, &|piece| sets.iter().any(|words| words.contains(piece))))
}

/// For `NAME(x)=text`, `NAME` and the rest.
fn split(define: &Define) -> (&str, &str) {
    let (Define::Set(text) | Define::Unset(text)) = define;
    text.split_at(text.find(['=', '(', ' ']).unwrap_or(text.len()))
}

/// For each macro, the define that has the last word.
fn by_name(defines: &[Define]) -> BTreeMap<&str, &Define> {
    defines.iter().map(|define| (split(define).0, define)).collect()
}

fn can_be_spelt(name: &str, is_word: &dyn Fn(&str) -> bool) -> bool {
    let mut reached = vec![0];
    for end in 1..=name.len() {
        if reached.iter().any(|&start| name.get(start..end).is_some_and(is_word)) {
            reached.push(end);
        }
    }
    reached.last() == Some(&name.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::c::flags::{defines, read_flags};

    fn matters(flags: &[&str], text: &str) -> bool {
        let words: Vec<_> = flags.iter().map(|flag| flag.to_string()).collect();
        let flags: Vec<_> = defines(&read_flags(&words).unwrap()).cloned().collect();
        !are_equivalent(&flags[1..], &flags, || vec![words_in(text.as_bytes())])
    }

    #[test]
    fn a_define_matters_only_if_its_name_can_be_spelt() {
        assert!(!matters(&["-DPORT_A=1"], "int PORT_AB, PORT; /* PORT_A */"));
        assert!(!matters(&["-DSAME", "-DSAME"], "SAME"));
        assert!(matters(&["-DPORT_A(x)=1"], "#ifdef PORT\\\n_A"));
        assert!(matters(&["-UPORT_A"], "#define PORT(x) PORT_##x\nPORT(A)"));
        assert!(matters(&["-DLINE_12"], "JOIN(LINE_, __LINE__)"));
        assert!(matters(&["-DINNER=1", "-DOUTER=INNER"], "OUTER"));
    }
}
