//! Lists: included files whose entries the header's own macros turn into declarations, which are then the header's.

use rustc_hash::FxHashSet;

use crate::c::conditionals::is_include_guard;
use crate::c::directive::Directive;
use crate::c::token::Tokenizer;
use crate::header::lexeme::{Lexeme, Role, Symbol, Symbols};

/// The function-like macros that the header has defined.
#[derive(Default)]
pub struct OwnMacros(FxHashSet<Symbol>);

impl OwnMacros {
    /// Takes in a `#define`, from the macro's name on.
    pub fn note(&mut self, line: &[Lexeme]) {
        if let [name, open, ..] = line
            && open.role == Role::OpenParen
            && !open.after_space
        {
            self.0.insert(name.symbol);
        }
    }

    /// Whether a file starts with one of them, and has no guard as a header in its own right does.
    pub fn is_list(&self, bytes: &[u8], symbols: &Symbols) -> bool {
        if self.0.is_empty() {
            return false;
        }
        for (number, line) in Tokenizer::new(bytes).lines().enumerate() {
            let Some(directive) = Directive::read(&line) else {
                return symbols.find(&line[0].text).is_some_and(|name| self.0.contains(&name));
            };
            if directive.is_pragma(&["once"]) || is_include_guard(bytes, line[0].span.start, number == 0) {
                return false;
            }
        }
        false
    }
}
