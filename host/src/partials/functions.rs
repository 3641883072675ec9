//! The functions of a module, and their prototypes.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::attributes::{self, Purpose};
use super::edits::Edits;
use super::macros::Meaning;
use super::pieces::{Kind, Piece};
use super::syntax::{Declaration, Declarator};
use super::unit::{FileRole, Unit};
use crate::base::diagnostic::Result;

/// glibc's way to write `_Static_assert` before C11.
const ASSERTION: &str = "__Static_assert_function";

#[derive(Debug)]
pub struct Function {
    /// As the user writes it.
    pub name: String,
    /// As the compiler sees it, which differs if a macro renames it.
    pub symbol: String,
    pub is_private: bool,
    pub is_defined: bool,
    /// Its last definition, or else its first prototype, among [`Unit::declarations`].
    pub declaration: usize,
    /// Whether some declaration says so.
    pub is_noreturn: bool,
}

#[derive(Debug, Default)]
pub struct Functions {
    by_symbol: IndexMap<String, Function>,
    symbols: FxHashMap<String, String>,
}

impl Function {
    pub fn visibility(&self) -> &'static str {
        if self.is_private { "private" } else { "public" }
    }

    /// Its declaration as an ordinary external function.
    pub fn prototype(&self, unit: &Unit) -> Result<String> {
        let declaration = &unit.declarations[self.declaration];
        let declarator = declaration.functions().find(|found| unit.word(found.name) == self.symbol);
        prototype(unit, declaration, declarator.expect("it was found there"))
    }
}

impl Functions {
    pub fn of(unit: &Unit) -> Result<Self> {
        let mut functions = Self::default();
        for (index, declaration) in unit.declarations.iter().enumerate() {
            let is_own = matches!(unit.role_of(declaration), FileRole::Source | FileRole::Header);
            for declarator in
                declaration.functions().filter(|found| is_own && unit.word(found.name) != ASSERTION)
            {
                let symbol = unit.word(declarator.name);
                let name = alias_at(unit, declarator.name)?.filter(|(_, piece)| piece.tokens.len() == 1);
                let function = functions.by_symbol.entry(symbol.into()).or_insert_with(|| Function {
                    name: name.map_or(symbol.into(), |(name, _)| name),
                    symbol: symbol.into(),
                    is_private: false,
                    is_defined: false,
                    declaration: index,
                    is_noreturn: false,
                });
                if declaration.body.is_some() || attributes::makes_alias(unit, declaration) {
                    (function.is_defined, function.declaration) = (true, index);
                }
            }
        }
        // A private header may be the one that says `static`.
        for declaration in unit
            .declarations
            .iter()
            .filter(|found| !unit.is_in_system_header(found) || unit.role_of(found) != FileRole::Other)
        {
            for declarator in declaration.functions() {
                if let Some(function) = functions.by_symbol.get_mut(unit.word(declarator.name)) {
                    function.is_private |= declaration.is_private();
                    function.is_noreturn |= attributes::says_noreturn(unit, declaration, declarator);
                }
            }
        }
        functions.symbols =
            functions.iter().map(|function| (function.name.clone(), function.symbol.clone())).collect();
        Ok(functions)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Function> {
        self.by_symbol.values()
    }

    /// By its symbol, or by its name.
    pub fn find(&self, name: &str) -> Option<&Function> {
        self.by_symbol.get(name).or_else(|| self.by_symbol.get(self.symbols.get(name)?))
    }
}

/// The plain macro whose expansion starts with a token.
fn alias_at(unit: &Unit, token: usize) -> Result<Option<(String, &Piece)>> {
    let text = unit.text(unit.expanded.places[token].visit)?;
    let is_it =
        |piece: &&Piece| piece.kind == Kind::Alias && piece.tokens.start == token && !piece.tokens.is_empty();
    let piece = text.pieces_around(&(token..token)).iter().find(is_it);
    Ok(piece.map(|piece| (String::from_utf8_lossy(text.written(piece)).into_owned(), piece)))
}

/// A declaration of one function that means the same at the end of the module, whatever became of its macros.
pub fn prototype(unit: &Unit, declaration: &Declaration, declarator: &Declarator) -> Result<String> {
    let mut edits = Edits::default();
    attributes::remove_decorators(declaration, &mut edits);
    match &declaration.type_body {
        // It has no name to go by, but the size of one.
        Some(braces) if unit.word(braces.start - 1) == "enum" => {
            edits.replace(braces.start - 1..braces.end, "unsigned")
        }
        Some(braces) => edits.remove(braces.clone()),
        None => {}
    }
    attributes::strip(unit, declaration, Purpose::Declaration, &mut edits);

    let (macros, name) = (&unit.expanded.macros, unit.word(declarator.name));
    if matches!(macros.meaning(name, macros.now()), Some(Meaning::Function)) {
        edits.replace(declarator.name..declarator.name + 1, format!("({name})"));
    }
    let old_style = declaration.body.as_ref().and_then(|body| body.old_style_parameters.as_ref());
    if let (Some(declarations), Some(list)) = (old_style, &declarator.parameters) {
        let names = (list.start + 1..list.end - 1).step_by(2);
        let parameters = names.map(|name| old_style_parameter(unit, declarations, unit.word(name)));
        edits.replace(list.clone(), format!("({})", parameters.collect::<Result<Vec<_>>>()?.join(", ")));
    }
    Ok(spell(unit, [declaration.specifiers.clone(), declarator.tokens.clone()], &edits)? + ";")
}

/// The type in which an old-style definition receives a parameter, and its name.
fn old_style_parameter(unit: &Unit, declarations: &[Declaration], name: &str) -> Result<String> {
    let declared = declarations.iter().find_map(|declaration| {
        Some((declaration, declaration.declarators.iter().find(|found| unit.word(found.name) == name)?))
    });
    let Some((declaration, declarator)) = declared else { return Ok(format!("int {name}")) };
    let says = |words: &[&str]| {
        declarator.tokens.len() == 1
            && declaration.specifiers.clone().any(|token| words.contains(&unit.word(token)))
    };
    if says(&["char", "short", "_Bool"]) {
        Ok(format!("int {name}"))
    } else if says(&["float"]) {
        Ok(format!("double {name}"))
    } else {
        spell(unit, [declaration.specifiers.clone(), declarator.tokens.clone()], &Edits::default())
    }
}

/// Expanded tokens, but with the user's own spelling of a type such as `bool`, which `:treat_as` may name.
fn spell(unit: &Unit, parts: [Range<usize>; 2], edits: &Edits) -> Result<String> {
    let (macros, mut text) = (&unit.expanded.macros, String::new());
    for part in parts {
        let mut at = part.start;
        while at < part.end {
            let is_lasting = |(name, piece): &(String, &Piece)| {
                let words = piece.tokens.clone().map(|token| unit.word(token));
                piece.tokens.end <= part.end
                    && !edits.start_in(&piece.tokens)
                    && unit.expanded.tokens[piece.tokens.clone()].iter().all(|token| token.is_word())
                    && macros.alias(name, macros.now()).is_some_and(|last| words.eq(last))
            };
            let (word, end) = match edits.replacement(at) {
                Some((end, replacement)) => (replacement.to_owned(), end),
                None => alias_at(unit, at)?
                    .filter(is_lasting)
                    .map_or((unit.word(at).to_owned(), at + 1), |(name, piece)| (name, piece.tokens.end)),
            };
            let joins = |letter: char| letter.is_alphanumeric() || letter == '_';
            let is_spaced =
                unit.expanded.tokens[at].after_space && !text.ends_with('(') && !word.starts_with([')', ',']);
            if !text.is_empty()
                && !word.is_empty()
                && (is_spaced || (text.ends_with(joins) && word.starts_with(joins)))
            {
                text.push(' ');
            }
            text += &word;
            at = end;
        }
    }
    Ok(text)
}
