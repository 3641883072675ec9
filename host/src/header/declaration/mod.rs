//! Parses one declaration.
//!
//! Real declarations are full of words that are not C. So this module decides what each word is, and takes the
//! declaration apart. lang-c sees only the skeleton of each declarator, and says how its parts nest: see `grammar`.

mod annotations;
mod declarator;
mod grammar;
mod members;
mod respell;
mod specifiers;
mod words;

use rustc_hash::{FxHashMap, FxHashSet};

pub use annotations::{annotation_end, is_convention, names_noreturn, spells_noreturn};
use grammar::{Clean, Grammar};
use specifiers::Specifiers;
pub use words::is_grouping;

use super::catalog::Catalog;
use super::ctype::{CType, Kind, Qualifiers, Tag, TagKind};
use super::interface::TagDefinition;
use super::lexeme::{Lexeme, MAX_NESTING, Role, Symbol, first_too_deep, role_at, split_outer};
use super::preprocess::Unit;
use super::preprocess::branches::BranchId;

/// Why a declaration gives nothing.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Unreadable(Lexeme),
    /// It is nothing but the use of a macro whose definition was not seen.
    UnseenMacro(Lexeme),
    /// It has a C++ reference.
    Reference(Lexeme),
    TooDeep(Lexeme),
}

type Parse<T> = Result<T, Fault>;

/// What a declaration says of all that it declares.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub is_typedef: bool,
    /// `extern` is written out, and does not come from a macro.
    pub is_extern: bool,
    /// It is there, written out or not.
    pub has_extern: bool,
    pub is_static: bool,
    pub is_inline: bool,
    pub has_inline_match: bool,
    pub is_noreturn: bool,
    /// A function's list is `()`.
    pub is_unprototyped: bool,
    /// The words of `:attributes`.
    pub attributes: Vec<String>,
    /// Unseen macros before the name, which were taken for no part of the type.
    pub dropped: Vec<Lexeme>,
}

impl Marks {
    /// Whether it has no storage class, which in a header is rare for a variable.
    pub fn is_bare(&self) -> bool {
        !self.has_extern && !self.is_static && self.dropped.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Declared {
    /// As it is written.
    pub name: Lexeme,
    /// What macros make of it.
    pub real_name: Symbol,
    pub ctype: CType,
    pub is_noreturn: bool,
    /// C++'s promise not to throw.
    pub suffix: Option<String>,
    /// For a function, a lexeme of each parameter.
    pub parameter_places: Vec<Lexeme>,
}

#[derive(Debug, Default)]
pub struct Parsed {
    pub marks: Marks,
    pub declared: Vec<Declared>,
    /// The structs, unions and enums that get a body in it.
    pub tags: Vec<(TagKind, Tag, TagDefinition)>,
    /// The compiler may read its types otherwise.
    pub is_guessed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Context {
    File,
    Member,
    Parameter,
}

/// What a declarator declares if it has a name, and whether that is a bit-field.
type Outcome = (Option<Declared>, bool);

pub struct Parser<'a> {
    unit: &'a Unit,
    catalog: &'a Catalog,
    grammar: Grammar,
    /// The variables that the header has declared so far.
    pub variables: FxHashSet<Symbol>,
    unnamed_tags: usize,

    /// The branch of the declaration at hand, and those that its variant takes.
    home: Vec<BranchId>,
    parameters: FxHashSet<Symbol>,
    /// The text of its attributes that are calling conventions.
    conventions: Vec<String>,
    tags: Vec<(TagKind, Tag, TagDefinition)>,
    is_guessed: bool,
}

impl<'a> Parser<'a> {
    pub fn new(unit: &'a Unit, catalog: &'a Catalog) -> Self {
        Self {
            unit,
            catalog,
            grammar: Grammar::default(),
            variables: FxHashSet::default(),
            unnamed_tags: 0,
            home: Vec::new(),
            parameters: FxHashSet::default(),
            conventions: Vec::new(),
            tags: Vec::new(),
            is_guessed: false,
        }
    }

    pub fn new_tag(&mut self) -> Tag {
        self.unnamed_tags += 1;
        Tag::Unnamed(self.unnamed_tags)
    }

    /// Parses a declaration without its `;` or body, as the compiler sees it within all of `home`.
    pub fn parse(&mut self, lexemes: &[Lexeme], home: &[BranchId]) -> Parse<Parsed> {
        let prepared = self.prepare(lexemes, home)?;
        let (marks, declared) = self.declaration(&prepared, Context::File)?;
        let expansions: FxHashMap<_, _> =
            lexemes.iter().filter(|word| word.origin != 0).map(|word| (word.origin, word.symbol)).collect();
        let is_restored =
            |name: &Lexeme| self.unit.macros.lasting_origin(name, &self.unit.branches) == Some(name.symbol);
        let with_real_name =
            |one: Declared| match expansions.get(&one.name.origin).filter(|_| is_restored(&one.name)) {
                Some(&real_name) => Declared { real_name, ..one },
                None => one,
            };
        let declared = declared.into_iter().filter_map(|(named, _)| named).map(with_real_name).collect();
        Ok(Parsed { marks, declared, tags: std::mem::take(&mut self.tags), is_guessed: self.is_guessed })
    }

    /// Parses the body of a macro that stands for a type.
    pub fn parse_type(&mut self, lexemes: &[Lexeme]) -> Option<CType> {
        let lexemes = self.prepare(lexemes, &[]).ok()?;
        let built = self.parameter(&lexemes).ok()??;
        (built.name.is_none() && !self.is_guessed).then_some(built.ctype)
    }

    fn prepare(&mut self, lexemes: &[Lexeme], home: &[BranchId]) -> Parse<Vec<Lexeme>> {
        if let Some(place) = first_too_deep(lexemes) {
            return Err(Fault::TooDeep(*place));
        }
        let is_open = lexemes.iter().filter(|lexeme| lexeme.opens()).count()
            > lexemes.iter().filter(|lexeme| lexeme.closes()).count();
        if let Some(open) = lexemes.iter().find(|lexeme| is_open && lexeme.opens()) {
            return Err(Fault::Unreadable(*open));
        }
        home.clone_into(&mut self.home);
        self.parameters = FxHashSet::default();
        self.tags.clear();
        self.conventions.clear();
        self.is_guessed = false;
        Ok(annotations::strip(&respell::restore_macros(lexemes, self.unit), self.unit, &mut self.conventions))
    }

    fn text(&self, lexeme: &Lexeme) -> &'a str {
        self.unit.text(lexeme)
    }

    /// declaration: specifiers (declarator (`=` value | `:` width)? `,`)*
    fn declaration(&mut self, lexemes: &[Lexeme], context: Context) -> Parse<(Marks, Vec<Outcome>)> {
        let Some(&first) = lexemes.first() else { return Ok(Default::default()) };
        let Some(Specifiers { base, mut marks, convention, end }) = self.specifiers(lexemes, context)? else {
            return Ok(Default::default());
        };
        if end == lexemes.len() {
            // `struct { ... };` among members is an anonymous one.
            let is_anonymous =
                context == Context::Member && matches!(base.kind, Kind::Tagged(_, Tag::Unnamed(_)));
            self.is_guessed |= context == Context::Member && !is_anonymous;
            let name = first.mark(Role::Doubt);
            let member = Declared {
                name,
                real_name: name.symbol,
                ctype: base,
                is_noreturn: false,
                suffix: None,
                parameter_places: Vec::new(),
            };
            return Ok((marks, if is_anonymous { vec![(Some(member), false)] } else { Vec::new() }));
        }
        let mut parts = Vec::new();
        for part in split_outer(&lexemes[end..], Role::Comma) {
            let mut clean = Clean::default();
            let mut declarator = self.start_declarator(part, convention.clone());
            let end = self.declarator(part, context, &mut declarator, &mut clean)?;
            let is_bit_field = context == Context::Member && role_at(part, end) == Some(Role::Colon);
            if end < part.len() && !is_bit_field && part[end].role != Role::Equals {
                return Err(Fault::Unreadable(part[end]));
            }
            marks.attributes.append(&mut declarator.attributes);
            parts.push((clean, declarator, is_bit_field));
        }
        let mut outcomes = Vec::with_capacity(parts.len());
        for (clean, declarator, is_bit_field) in parts {
            let built = self.grammar.build(base.clone(), clean).ok_or(Fault::Unreadable(first))?;
            if context == Context::File
                && built.name.is_none()
                && matches!(built.ctype.kind, Kind::Function(_))
            {
                return Err(Fault::Unreadable(first));
            }
            let declared = built.name.map(|name| Declared {
                name,
                real_name: name.symbol,
                ctype: built.ctype,
                is_noreturn: declarator.is_noreturn || marks.is_noreturn,
                suffix: declarator.suffix,
                parameter_places: built.parameter_places,
            });
            outcomes.push((declared, is_bit_field));
        }
        Ok((marks, outcomes))
    }

    fn is_noreturn(&self, word: &Lexeme) -> bool {
        word.role == Role::Noreturn || names_noreturn(word.symbol, self.unit)
    }

    /// Adds a keyword or an attribute to the convention so far.
    fn add_convention(&self, convention: &mut Option<String>, word: &Lexeme) {
        let is_attribute = annotations::marks_convention(word);
        let text = if is_attribute { &self.conventions[word.origin as usize] } else { self.text(word) };
        *convention =
            Some(convention.take().map_or_else(|| text.into(), |earlier| format!("{earlier} {text}")));
    }

    fn qualify(&self, qualifiers: &mut Qualifiers, word: &Lexeme) {
        let text = self.text(word);
        match word.role {
            Role::Const => qualifiers.is_const = true,
            Role::Volatile => qualifiers.is_volatile = true,
            // A macro that may mean `const` can be repeated only while it exists.
            _ if word.is_painted && self.unit.look_up(word).definition().is_none() => {}
            _ if qualifiers.others.iter().take(MAX_NESTING).any(|known| known == text) => {}
            _ => qualifiers.others.push(text.into()),
        }
    }
}
