//! Static variables and helpers that the inline copy would leave unused, which compilers warn of.

use rustc_hash::FxHashSet;

use crate::c::token::Tokenizer;
use crate::header::catalog::Catalog;
use crate::header::ctype::Kind;
use crate::header::declaration::Parser;
use crate::header::lexeme::{Role, Symbol, has_outer};
use crate::header::preprocess::Unit;
use crate::header::split::Declaration;
use crate::header::variants::variants;

/// A use that costs no code, and fits on the line of the definition.
const USE: &str = include_str!("orphans.c.in");

pub struct Orphans<'a> {
    unit: &'a Unit,
    parser: Parser<'a>,
    /// The words of the text that the copy lacks.
    words: FxHashSet<Symbol>,
}

impl<'a> Orphans<'a> {
    pub fn new<'t>(removed: impl Iterator<Item = &'t [u8]>, unit: &'a Unit, catalog: &'a Catalog) -> Self {
        let written: FxHashSet<_> =
            removed.flat_map(Tokenizer::new).filter_map(|token| unit.symbols.find(&token.text)).collect();
        let words = written.into_iter().flat_map(|word| unit.macros.words_behind(word)).collect();
        Self { unit, parser: Parser::new(unit, catalog), words }
    }

    /// The text to put after a declaration, for all that it defines to be used.
    pub fn uses(&mut self, declaration: &Declaration) -> String {
        if !has_outer(&declaration.lexemes, Role::Static) {
            return String::new();
        }
        let variants = variants(declaration, &self.unit.branches);
        let parsed =
            variants.first().and_then(|variant| self.parser.parse(variant.code(), &variant.places).ok());
        let declared =
            parsed.filter(|parsed| !parsed.marks.is_inline).into_iter().flat_map(|parsed| parsed.declared);
        declared
            .filter(|object| declaration.has_body || !matches!(object.ctype.kind, Kind::Function(_)))
            .filter(|object| self.words.contains(&object.real_name))
            .map(|object| {
                let text = USE.trim_end().replace("PLACE", &declaration.end.to_string());
                text.replace("NAME", self.unit.symbols.text(object.real_name))
            })
            .collect()
    }
}
