//! The functions that a test file sets up, as far as its text tells before any mock exists.

use std::collections::HashMap;
use std::ops::Range;

use super::expectations::KEYWORDS;
use crate::c::CFile;
use crate::c::brackets::macro_arguments;
use crate::c::token::Token;

/// How the legacy verbs start with which a function's set-up can begin. `_ReturnThruPtr` only adds to one.
const VERBS: [&str; 6] = ["_Expect", "_Ignore", "_Stub", "_AddCallback", "_CMockExpect", "_CMockIgnore"];

/// The macros that need a function's mock, mostly of fff's interface, each with the index of that argument.
const USING_MACROS: [(&str, usize); 8] = [
    ("MOCK_CALL_COUNT", 0),
    ("RESET_FAKE", 0),
    ("SET_RETURN_SEQ", 0),
    ("SET_CUSTOM_FAKE_SEQ", 0),
    ("TEST_ASSERT_CALLED", 0),
    ("TEST_ASSERT_NOT_CALLED", 0),
    ("TEST_ASSERT_CALLED_TIMES", 1),
    ("TEST_ASSERT_CALLED_IN_ORDER", 1),
];

/// Each name, with the place of its first set-up.
pub fn set_ups(file: &CFile<'_>) -> HashMap<String, Range<usize>> {
    let mut found = HashMap::new();
    let passing_on = macros_that_set_up(file);
    for (at, word) in file.tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
        let is_fluent = matches!(&file.tokens[..at], [.., keyword, open] if open.is("(")
            && (KEYWORDS.contains(&&*keyword.text) || passing_on.contains(&&*keyword.text)));
        let is_called = file.tokens.get(at + 1).is_some_and(|next| next.is("("));
        let legacy =
            VERBS.iter().filter(|_| is_called).filter_map(|verb| Some(word.text.rsplit_once(verb)?.0));
        for name in legacy.chain(is_fluent.then_some(&*word.text)).chain(used(&file.tokens[at..])) {
            found.entry(name.to_owned()).or_insert_with(|| word.span.clone());
        }
    }
    found
}

/// For `adc_read_IgnoreArg_pin`, `adc_read` and `_IgnoreArg_pin`. The verb may be misspelt after its first word.
pub fn split_legacy(name: &str) -> Option<(&str, &str)> {
    let starts = VERBS.iter().chain(&["_Return", "_StopIgnore"]).filter_map(|verb| name.rfind(verb));
    starts.max().filter(|&at| at > 0).map(|at| name.split_at(at))
}

/// The function whose mock these tokens start by using, as in `f_fake.call_count` or `RESET_FAKE(f)`.
fn used<'t>(tokens: &'t [Token<'t>]) -> Option<&'t str> {
    let [word, next, ..] = tokens else { return None };
    if next.is(".") {
        return word.text.strip_suffix("_fake");
    }
    let (_, index) = USING_MACROS.iter().find(|(name, _)| word.is(name))?;
    let (arguments, _) = macro_arguments(tokens)?;
    Some(&arguments.get(*index)?.first()?.text)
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
