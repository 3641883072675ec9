//! Lists: included files whose entries the header's own macros turn into declarations, which are then the header's.

use rustc_hash::FxHashSet;

use super::includes::is_guard;
use crate::parse::lexeme::{Lexeme, Role, Symbol, Symbols};
use crate::parse::token::Tokenizer;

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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a file starts with one of them, and has no guard as a header in its own right does.
    pub fn is_list(&self, bytes: &[u8], symbols: &Symbols) -> bool {
        if self.is_empty() {
            return false;
        }
        let mut tokens = Tokenizer::new(bytes).peekable();
        let mut is_first = true;
        while let Some(token) = tokens.next() {
            if !token.in_directive {
                return symbols.find(&token.text).is_some_and(|it| self.0.contains(&it));
            }
            let line: Vec<_> = std::iter::from_fn(|| tokens.next_if(|next| !next.starts_line)).collect();
            let is_once = match &line[..] {
                [pragma, once] if pragma.is("pragma") => once.is("once"),
                [test, .., last] if test.is("ifndef") || (test.is("if") && line[1].is("!")) => {
                    let name = line.iter().rfind(|it| it.is_word()).unwrap_or(last);
                    is_guard(&name.text, is_first, Tokenizer::starting_at(bytes, last.span.end))
                }
                _ => false,
            };
            if is_once {
                return false;
            }
            is_first = false;
        }
        false
    }
}
