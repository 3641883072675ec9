//! What each macro meant at each point of a translation unit.

use rustc_hash::FxHashMap;

use crate::c::directive::{Definition, Directive};

/// An alias that goes through more macros than this is treated like any complicated macro.
const LONGEST_CHAIN: usize = 32;

/// A point of the translation unit: how many `#define` and `#undef` lines came before it.
pub type Time = usize;

#[derive(Debug)]
pub enum Meaning {
    Object(Vec<String>),
    Function,
    /// Not as sure as a word that never was a macro, as `#pragma pop_macro` leaves no trace.
    Removed,
}

#[derive(Debug, Default)]
pub struct Macros {
    histories: FxHashMap<String, Vec<(Time, Meaning)>>,
    now: Time,
}

impl Macros {
    pub fn now(&self) -> Time {
        self.now
    }

    /// Takes note of a `#define` or `#undef` line.
    pub fn record(&mut self, directive: &Directive<'_>) {
        let (name, meaning) = match directive {
            Directive::Undef(name) => (name, Meaning::Removed),
            Directive::Define(Definition { name, parameters: Some(_), .. }) => (name, Meaning::Function),
            Directive::Define(Definition { name, body, .. }) => {
                (name, Meaning::Object(body.iter().map(|token| token.text.to_string()).collect()))
            }
            _ => return,
        };
        self.now += 1;
        self.histories.entry(name.text.to_string()).or_default().push((self.now, meaning));
    }

    pub fn meaning(&self, name: &str, time: Time) -> Option<&Meaning> {
        let history = self.histories.get(name)?;
        history[..history.partition_point(|(since, _)| *since <= time)].last().map(|(_, meaning)| meaning)
    }

    /// What a word turns into, if that takes only object-like macros, as with `STATIC` or `bool`.
    pub fn alias<'a>(&'a self, name: &'a str, time: Time) -> Option<Vec<&'a str>> {
        let mut text = Vec::new();
        self.follow(name, time, &mut Vec::new(), &mut text).then_some(text)
    }

    fn follow<'a>(
        &'a self,
        word: &'a str,
        time: Time,
        open: &mut Vec<&'a str>,
        text: &mut Vec<&'a str>,
    ) -> bool {
        match self.meaning(word, time).filter(|_| !open.contains(&word)) {
            None => {
                text.push(word);
                !matches!(word, "##" | "_Pragma")
            }
            Some(Meaning::Object(body)) if open.len() < LONGEST_CHAIN => {
                open.push(word);
                let is_plain = body.iter().all(|inner| self.follow(inner, time, open, text));
                open.pop();
                is_plain
            }
            Some(_) => false,
        }
    }

    /// Whether a word that came out of the preprocessor would be changed by going through it again.
    pub fn would_expand(&self, word: &str, is_called: bool, time: Time) -> bool {
        match self.meaning(word, time) {
            Some(Meaning::Object(body)) => body[..] != [word],
            Some(Meaning::Function) => is_called,
            Some(Meaning::Removed) | None => false,
        }
    }
}
