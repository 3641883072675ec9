//! The set-ups whose moment is not known: those outside any function, and those whose names a macro makes.

use rustc_hash::FxHashSet;

use super::effects::{Effects, Kind};
use super::routines::{Executable, outside_functions};
use super::verbs::{FunctionId, Mocks, Verb, subject_of};
use crate::c::token::Token;
use crate::test_file::expectations::KEYWORDS;

/// The set-up that some tokens start with.
pub fn set_up_at(mocks: &Mocks<'_>, tokens: &[Token<'_>]) -> Option<(FunctionId, Effects)> {
    match tokens {
        [keyword, _, function, ..] if KEYWORDS.contains(&&*keyword.text) => {
            Some((mocks.named(&function.text)?, Kind::Fluent.into()))
        }
        [word, ..] => mocks.read(&word.text).map(|(function, verb)| (function, Effects::of(verb))),
        [] => None,
    }
}

/// For each mocked function, what may be done to it at any time.
pub fn unplaced(executable: &Executable<'_>) -> Vec<Effects> {
    let Executable { mocks, files, .. } = executable;
    let mut pasting = Pasting::default();
    for tokens in files.iter().map(|(file, _)| &file.tokens) {
        (0..tokens.len()).filter(|&at| tokens[at].is_word()).for_each(|at| pasting.add(mocks, tokens, at));
    }
    let mut all = vec![pasting.for_any; mocks.functions.len()];
    for function in pasting.named {
        all[function] = all[function].with(pasting.for_named);
    }
    for tokens in files.iter().flat_map(|(_, outline)| outside_functions(outline)) {
        for (function, effects) in (0..tokens.len()).filter_map(|at| set_up_at(mocks, &tokens[at..])) {
            all[function] = all[function].with(effects);
        }
    }
    all
}

#[derive(Default)]
struct Pasting {
    /// The functions whose names stand somewhere without being called, as among a macro's arguments.
    named: FxHashSet<FunctionId>,
    for_named: Effects,
    /// Of the macros that make a function's name of pieces too.
    for_any: Effects,
}

impl Pasting {
    fn add(&mut self, mocks: &Mocks<'_>, tokens: &[Token<'_>], at: usize) {
        let word = &*tokens[at].text;
        let is = |distance: isize, text| {
            tokens.get(at.wrapping_add_signed(distance)).is_some_and(|near| near.is(text))
        };
        // `_IgnoreArg_` waits for a parameter's name, and `Expect` for an underscore.
        let subject = subject_of(word).or_else(|| Verb::read(word).filter(|_| is(-1, "##")).map(|_| ""));
        let function = mocks.named(word).or_else(|| mocks.named(word.strip_suffix('_')?));
        match subject {
            Some(start) if is(-1, "##") && (is(-3, "##") || !start.is_empty()) => {
                self.for_any = Kind::Unknown.into()
            }
            Some("") => self.for_named = self.for_named.with(Kind::Unknown.into()),
            _ if function.is_some() && is(1, "##") => {
                self.for_named = self.for_named.with(Kind::Unknown.into())
            }
            _ if KEYWORDS.contains(&word) && set_up_at(mocks, &tokens[at..]).is_none() => {
                self.for_named = self.for_named.with(Kind::Fluent.into());
            }
            _ => {}
        }
        let is_in_fluent_call = KEYWORDS.iter().any(|keyword| is(-2, keyword));
        self.named.extend(function.filter(|_| !is(1, "(") && !is_in_fluent_call));
    }
}
