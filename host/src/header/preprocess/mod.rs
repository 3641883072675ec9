//! Turns a header and its includes into one stream of lexemes, with macros expanded and every branch kept.

pub mod branches;
pub mod compiled;
mod expand;
pub mod includes;
mod lists;
pub mod macros;
pub mod patterns;
mod predefined;
pub mod reader;
mod rivals;

use std::rc::Rc;

use branches::{BranchId, Branches, REACH};
use macros::{Definition, Lookup, Macros};

use super::lexeme::{Lexeme, Symbols};
use crate::c::directive::Directive;
use crate::header::ReadOptions;

/// What the lexemes of one translation unit refer to.
#[derive(Clone, Debug)]
pub struct Unit {
    pub symbols: Symbols,
    pub macros: Macros,
    pub branches: Branches,
}

impl Unit {
    pub fn new(options: &ReadOptions) -> Self {
        Self { symbols: Symbols::new(options), macros: Macros::default(), branches: Branches::default() }
    }

    pub fn text(&self, lexeme: &Lexeme) -> &str {
        self.symbols.text(lexeme.symbol)
    }

    /// What a word is in its own branch, after all that has been read.
    pub fn look_up(&self, word: &Lexeme) -> Lookup<'_> {
        self.macros.look_up(word.symbol, word.branch, &self.branches)
    }

    /// The innermost branch around `home` that only C++ compilers take. It is the root if there is none.
    pub fn cpp_branch(&self, home: BranchId) -> BranchId {
        let branches = &self.branches;
        let asks =
            |id: &BranchId| branches[*id].test.lexemes.iter().any(|word| self.text(word) == "__cplusplus");
        let is_for_cpp = |&id: &BranchId| {
            !branches.is_likely_in(id, branches[id].parent)
                && branches.alternatives(id).iter().take(REACH).any(asks)
        };
        branches.outwards(home).take(REACH).find(is_for_cpp).unwrap_or(BranchId::ROOT)
    }

    /// Applies a `#define` or `#undef`. Any other directive changes nothing.
    fn change_macro(&mut self, directive: Directive<'_>, branch: BranchId, is_assumed: bool) {
        let (name, definition) = match directive {
            Directive::Define(written) => {
                (written.name, Some(Rc::new(Definition::new(written, branch, &mut self.symbols))))
            }
            Directive::Undef(name) if name.is_word() => (name, None),
            _ => return,
        };
        self.macros.change(self.symbols.lexeme(name, branch), definition, is_assumed, &self.branches);
    }
}
