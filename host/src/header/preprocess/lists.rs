//! Lists: included files whose entries the header's own macros turn into declarations, which are then the header's.

use rustc_hash::FxHashSet;

use crate::c::conditionals::is_include_guard;
use crate::c::directive::{Definition, Directive};
use crate::c::token::Tokenizer;

/// The function-like macros that the header has defined.
#[derive(Default)]
pub struct OwnMacros(FxHashSet<String>);

impl OwnMacros {
    /// Takes in a directive of the header.
    pub fn note(&mut self, directive: Directive<'_>) {
        if let Directive::Define(Definition { name, parameters: Some(_), .. }) = directive {
            self.0.insert(name.text.to_string());
        }
    }

    /// Whether a file starts with one of them, and has no guard as a header in its own right does.
    pub fn is_list(&self, bytes: &[u8]) -> bool {
        if self.0.is_empty() {
            return false;
        }
        for (number, line) in Tokenizer::new(bytes).lines().enumerate() {
            let Some(directive) = Directive::read(&line) else {
                return self.0.contains(&*line[0].text);
            };
            if directive.is_pragma(&["once"]) || is_include_guard(bytes, line[0].span.start, number == 0) {
                return false;
            }
        }
        false
    }
}
