//! The functions that a test file sets up, as far as its text tells before any mock exists.

use std::collections::HashMap;
use std::ops::Range;

use super::expectations::KEYWORDS;
use crate::c::CFile;
use crate::c::token::Token;

/// What follows a function's name in the first set-up of it in the legacy syntax.
const VERBS: [&str; 6] = ["_Expect", "_Ignore", "_Stub", "_AddCallback", "_CMockExpect", "_CMockIgnore"];

/// Each name, with the place of its first set-up.
pub fn set_ups(file: &CFile<'_>) -> HashMap<String, Range<usize>> {
    let mut found = HashMap::new();
    let passing_on = macros_that_set_up(file);
    for (at, word) in file.tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
        let is_fluent = matches!(&file.tokens[..at], [.., keyword, open] if open.is("(")
            && (KEYWORDS.contains(&&*keyword.text) || passing_on.contains(&&*keyword.text)));
        let legacy = VERBS.iter().filter_map(|verb| Some(word.text.rsplit_once(verb)?.0));
        for name in legacy.chain(is_fluent.then_some(&*word.text)) {
            found.entry(name.to_owned()).or_insert_with(|| word.span.clone());
        }
    }
    found
}

/// The file's macros that set up the function which is their first argument.
fn macros_that_set_up<'f>(file: &'f CFile<'_>) -> Vec<&'f str> {
    let sets_up = |parameter: &Token<'_>, body: &[Token<'_>]| {
        body.array_windows().any(|[first, second, third]| {
            (KEYWORDS.contains(&&*first.text) && third.is(&parameter.text))
                || (first.is(&parameter.text)
                    && second.is("##")
                    && VERBS.iter().any(|verb| third.text.starts_with(verb)))
        })
    };
    let found = file.macros().filter(|known| {
        known.parameters.and_then(<[_]>::first).is_some_and(|first| sets_up(first, known.body))
    });
    found.map(|known| &*known.name.text).collect()
}
