//! Has lang-c parse the skeleton of a declarator, and turns its tree into a type.
//!
//! In a skeleton the base type is `int`, the name is `n` and all bounds and lists are empty, as in
//! `int *(*n[])();`. Each parameter is a declaration of its own. So lang-c needs no typedefs, and a header has only a
//! few shapes, each of which is parsed once.

use lang_c::ast::{Declarator, DeclaratorKind, DerivedDeclarator, ExternalDeclaration};
use lang_c::driver::{Config, Flavor, parse_preprocessed};
use rustc_hash::FxHashMap;

use crate::header::ctype::{Bound, CType, Kind, Parameter, Qualifiers, Signature};
use crate::header::lexeme::Lexeme;

/// What a part of the cleaned text stands for.
#[derive(Debug)]
pub enum Placeholder {
    Pointer(Qualifiers),
    Name(Option<Lexeme>),
    Bound(Bound),
    /// `None` if one of its parameters is not C.
    List(Option<List>),
}

#[derive(Debug)]
pub struct List {
    pub parameters: Vec<Parameter>,
    /// A lexeme of each parameter.
    pub places: Vec<Lexeme>,
    pub is_variadic: bool,
    pub convention: Option<String>,
}

/// A declarator in plain C, and its pieces in the order of the text.
#[derive(Debug, Default)]
pub struct Clean {
    text: String,
    pieces: Vec<Placeholder>,
}

impl Clean {
    pub fn add(&mut self, piece: Placeholder) {
        self.text.push_str(match piece {
            Placeholder::Pointer(_) => "*",
            Placeholder::Name(_) => "n",
            Placeholder::Bound(_) => "[]",
            Placeholder::List(_) => "()",
        });
        self.pieces.push(piece);
    }

    pub fn punctuate(&mut self, bracket: char) {
        self.text.push(bracket);
    }
}

/// What one declarator declares.
#[derive(Debug)]
pub struct Built {
    pub name: Option<Lexeme>,
    pub ctype: CType,
    pub parameter_places: Vec<Lexeme>,
}

#[derive(Debug, Default)]
pub struct Grammar {
    trees: FxHashMap<String, Option<Declarator>>,
}

impl Grammar {
    /// `None` if it is not C.
    pub fn build(&mut self, base: CType, clean: Clean) -> Option<Built> {
        let mut level = self.trees.entry(clean.text).or_insert_with_key(|text| parse(text)).as_ref()?;
        let mut pieces = clean.pieces.into_iter();
        let mut built = Built { name: None, ctype: base, parameter_places: Vec::new() };
        // The stars apply first, then the suffixes from the right, then what is in brackets (C11 6.7.6).
        loop {
            for derived in &level.derived {
                let is_star = matches!(derived.node, DerivedDeclarator::Pointer(_));
                built = built.with(if is_star { pieces.next() } else { pieces.next_back() }?)?;
            }
            let DeclaratorKind::Declarator(inner) = &level.kind.node else {
                return built.with(pieces.next()?);
            };
            level = &inner.node;
        }
    }
}

fn parse(text: &str) -> Option<Declarator> {
    let config = Config { cpp_command: String::new(), cpp_options: Vec::new(), flavor: Flavor::StdC11 };
    match parse_preprocessed(&config, format!("int {text};")).ok()?.unit.0.pop()?.node {
        ExternalDeclaration::Declaration(mut tree) => Some(tree.node.declarators.pop()?.node.declarator.node),
        _ => None,
    }
}

impl Built {
    /// Takes one step from the base type towards the name.
    fn with(mut self, piece: Placeholder) -> Option<Self> {
        match (piece, &self.ctype.kind) {
            (Placeholder::Name(name), _) => self.name = name,
            (Placeholder::Pointer(qualifiers), _) => {
                self.ctype = CType { qualifiers, ..CType::pointer_to(self.ctype) }
            }
            (_, Kind::Function(_)) | (Placeholder::List(_), Kind::Array(..)) => return None,
            (Placeholder::Bound(bound), _) => self.ctype = Kind::Array(Box::new(self.ctype), bound).into(),
            (Placeholder::List(list), _) => return list?.returning(self.ctype),
        }
        Some(self)
    }
}

impl List {
    fn returning(self, result: CType) -> Option<Built> {
        let Self { mut parameters, mut places, is_variadic, convention: calling_convention } = self;
        let is_unprototyped = parameters.is_empty() && !is_variadic;
        if parameters.iter().any(|parameter| parameter.ctype.kind == Kind::Void) {
            if parameters.len() > 1 {
                return None;
            }
            parameters.clear();
            places.clear();
        }
        let signature = Signature { result, parameters, is_variadic, is_unprototyped, calling_convention };
        Some(Built {
            name: None,
            ctype: Kind::Function(Box::new(signature)).into(),
            parameter_places: places,
        })
    }
}
