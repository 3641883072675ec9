//! Applies the user's regular expressions: `:strippables`, `:inline_function_patterns` and `:ct_assert_patterns`.

use std::ops::Range;

use fancy_regex::Regex;

use super::Unit;
use crate::base::diagnostic::Result;
use crate::base::pattern::Pattern;
use crate::c::token::{TokenKind, Tokenizer};
use crate::header::ReadOptions;
use crate::header::declaration::names_noreturn;
use crate::header::lexeme::{Lexeme, Role};

/// The names that CMock takes for compile-time assertions, when they are lower-cased and lack a leading `_`.
const USUAL_ASSERTIONS: [&str; 4] = ["ct_assert", "static_assert", "build_assert", "ctassert"];

/// Where the patterns match in one file. Each list is in reverse, so that the next match is the last.
#[derive(Debug, Default)]
pub struct Matches {
    stripped: Vec<Range<usize>>,
    inline: Vec<Range<usize>>,
}

impl Matches {
    pub fn find(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        let inline_patterns = options.inline_function_patterns.as_deref().unwrap_or_default();
        if options.strippables.is_empty() && inline_patterns.is_empty() {
            return Ok(Self::default());
        }
        let code = code_only(bytes);
        Ok(Self {
            stripped: find_all(&options.strippables, &code)?,
            inline: find_all(inline_patterns, &code)?,
        })
    }

    /// What stands in for a lexeme, if anything does. Lexemes must come in the order of the file.
    pub fn apply(&mut self, lexeme: Lexeme, unit: &mut Unit) -> Option<Lexeme> {
        if let Some(found) = covering(&mut self.inline, &lexeme) {
            let place = Lexeme { end: found.end as u32, is_inline_match: true, ..lexeme };
            let word = unit.symbols.respell(place, "inline", TokenKind::Word);
            return (found.start == lexeme.span().start).then_some(Lexeme { is_painted: true, ..word });
        }
        if covering(&mut self.stripped, &lexeme).is_none() {
            return Some(lexeme);
        }
        let is_noreturn = lexeme.is_word() && names_noreturn(lexeme.symbol, unit);
        is_noreturn.then_some(Lexeme { role: Role::Noreturn, is_painted: true, ..lexeme })
    }
}

fn covering(matches: &mut Vec<Range<usize>>, lexeme: &Lexeme) -> Option<Range<usize>> {
    let start = lexeme.span().start;
    while matches.pop_if(|next| next.end <= start).is_some() {}
    matches.last().filter(|next| next.start <= start).cloned()
}

/// The text with blanks for its comments and directives, and every byte still in its place.
fn code_only(bytes: &[u8]) -> String {
    let mut code: Vec<u8> = bytes.iter().map(|&byte| if byte == b'\n' { byte } else { b' ' }).collect();
    for token in Tokenizer::new(bytes).filter(|token| !token.in_directive) {
        if std::str::from_utf8(&bytes[token.span.clone()]).is_ok() {
            code[token.span.clone()].copy_from_slice(&bytes[token.span]);
        }
    }
    String::from_utf8_lossy(&code).into_owned()
}

/// The matches that split no word, last first.
fn find_all(patterns: &[Pattern], text: &str) -> Result<Vec<Range<usize>>> {
    let is_word_byte =
        |at: usize| text.as_bytes().get(at).is_some_and(|&byte| byte == b'_' || byte.is_ascii_alphanumeric());
    let splits_word = |at: usize| at > 0 && is_word_byte(at - 1) && is_word_byte(at);
    let mut all = Vec::new();
    for pattern in patterns {
        let failure = |cause| pattern.failure(cause);
        // A group before or around the user's own would change what their `\1` means.
        let compile = |after| Regex::new(&format!("(?m)(?:{})({after})", pattern.as_str())).map_err(failure);
        let search = |regex: &Regex, at| {
            let groups = regex.captures_from_pos(text, at).map_err(failure)?;
            Ok(groups.and_then(|groups| Some(groups.get(0)?.start()..groups.get(groups.len() - 1)?.start())))
        };
        let (plain, mut to_word_end) = (compile("")?, None);
        let mut at = 0;
        while at < text.len() {
            let Some(mut found) = search(&plain, at)? else { break };
            if splits_word(found.end) {
                // `API|API_CALL` is meant to find the longer word too.
                let regex = to_word_end.take().map_or_else(|| compile(r"[^0-9A-Za-z_]|\z"), Ok)?;
                let Some(longer) = search(to_word_end.insert(regex), found.start)? else { break };
                found = longer;
            }
            let is_whole = !found.is_empty() && !splits_word(found.start) && !splits_word(found.end);
            at = if is_whole { found.end } else { text.ceil_char_boundary(found.start + 1) };
            let blanks = text[found.clone()].len() - text[found.clone()].trim_start().len();
            if is_whole {
                all.push(found.start + blanks..found.end);
            }
        }
    }
    all.sort_by_key(|found| (std::cmp::Reverse(found.start), found.end));
    Ok(all)
}

/// Whether one of the patterns matches all of a word.
pub fn matches_word(patterns: &[Pattern], word: &str) -> Result<bool> {
    for pattern in patterns {
        if pattern.is_found_in(word)? && !find_all(std::slice::from_ref(pattern), word)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a macro of this name checks something at compile time, and so declares no function.
pub fn is_assertion(name: &str, options: &ReadOptions) -> Result<bool> {
    match &options.ct_assert_patterns {
        Some(patterns) => matches_word(patterns, name),
        None => {
            Ok(USUAL_ASSERTIONS.iter().any(|usual| name.trim_start_matches('_').eq_ignore_ascii_case(usual)))
        }
    }
}
