//! Has lang-c parse a cleaned declaration, and turns its tree into types.
//!
//! In a cleaned declaration every base type is `int` and every name is `n`, as in `int *n(int n,int (*n)[]);`. So
//! lang-c needs no typedefs, and declarations of one shape are parsed once.

use lang_c::ast::{Declaration, Declarator, DeclaratorKind, DerivedDeclarator, ExternalDeclaration};
use lang_c::driver::{Config, Flavor, parse_preprocessed};
use rustc_hash::FxHashMap;

use crate::parse::ctype::{Bound, CType, Kind, Parameter, Qualifiers, Signature};
use crate::parse::lexeme::Lexeme;

/// What a part of the cleaned text stands for.
#[derive(Debug)]
pub enum Piece {
    /// With the first lexeme of its declaration.
    Base(CType, Lexeme),
    Pointer(Qualifiers),
    Name(Option<(Lexeme, String)>),
    Bound(Bound),
    List {
        convention: Option<String>,
        is_variadic: bool,
    },
}

/// A declaration in plain C, and its pieces in the order of the text.
#[derive(Debug, Default)]
pub struct Clean {
    text: String,
    pieces: Vec<Piece>,
}

impl Clean {
    pub fn add(&mut self, text: &str, piece: Piece) {
        self.text.push_str(text);
        self.pieces.push(piece);
    }

    pub fn punctuate(&mut self, text: &str) {
        self.text.push_str(text);
    }
}

/// What one declarator declares.
#[derive(Debug)]
pub struct Built {
    pub name: Option<Lexeme>,
    pub ctype: CType,
    pub parameter_places: Vec<Lexeme>,
}

/// One step from the base type towards the name.
enum Step {
    Pointer(Qualifiers),
    Array(Bound),
    Function(Signature, Vec<Lexeme>),
}

#[derive(Debug, Default)]
pub struct Grammar {
    trees: FxHashMap<String, Option<Declaration>>,
}

impl Grammar {
    /// `None` if it is not C.
    pub fn build(&mut self, clean: Clean) -> Option<Vec<Built>> {
        let tree = self.trees.entry(clean.text).or_insert_with_key(|text| parse(text)).as_ref()?;
        let mut pieces = Pieces(clean.pieces.into_iter());
        let Piece::Base(base, _) = pieces.0.next()? else { return None };
        let declarators = tree.declarators.iter().map(|it| &it.node.declarator.node);
        declarators.map(|it| Some(pieces.build(base.clone(), it)?.0)).collect()
    }
}

fn parse(text: &str) -> Option<Declaration> {
    let config = Config { cpp_command: String::new(), cpp_options: Vec::new(), flavor: Flavor::StdC11 };
    match parse_preprocessed(&config, format!("{text};")).ok()?.unit.0.pop()?.node {
        ExternalDeclaration::Declaration(declaration) => Some(declaration.node),
        _ => None,
    }
}

struct Pieces(std::vec::IntoIter<Piece>);

impl Pieces {
    /// Also gives the spelling of the name.
    fn build(&mut self, base: CType, declarator: &Declarator) -> Option<(Built, Option<String>)> {
        let mut name = None;
        let mut parameter_places = Vec::new();
        let mut ctype = base;
        for step in self.steps(declarator, &mut name)? {
            ctype = match (step, &ctype.kind) {
                (Step::Pointer(qualifiers), _) => CType { qualifiers, ..CType::pointer_to(ctype) },
                (_, Kind::Function(_)) | (Step::Function(..), Kind::Array(..)) => return None,
                (Step::Array(bound), _) => Kind::Array(Box::new(ctype), bound).into(),
                (Step::Function(signature, places), _) => {
                    parameter_places = places;
                    Kind::Function(Box::new(Signature { result: ctype, ..signature })).into()
                }
            };
        }
        let (name, spelling) = name.unzip();
        Some((Built { name, ctype, parameter_places }, spelling))
    }

    /// The stars apply first, then the suffixes from the right, then what is in brackets (C11 6.7.6).
    fn steps(&mut self, declarator: &Declarator, name: &mut Option<(Lexeme, String)>) -> Option<Vec<Step>> {
        let derived = || declarator.derived.iter().map(|it| &it.node);
        let is_pointer = |it: &&DerivedDeclarator| matches!(it, DerivedDeclarator::Pointer(_));
        let mut steps: Vec<Step> =
            derived().filter(is_pointer).map(|it| self.step(it)).collect::<Option<_>>()?;
        let inner = if let DeclaratorKind::Declarator(inner) = &declarator.kind.node {
            self.steps(&inner.node, name)?
        } else {
            let Piece::Name(found) = self.0.next()? else { return None };
            *name = found;
            Vec::new()
        };
        let suffixes: Vec<Step> =
            derived().filter(|it| !is_pointer(it)).map(|it| self.step(it)).collect::<Option<_>>()?;
        steps.extend(suffixes.into_iter().rev().chain(inner));
        Some(steps)
    }

    fn step(&mut self, derived: &DerivedDeclarator) -> Option<Step> {
        let (calling_convention, is_variadic) = match self.0.next()? {
            Piece::Pointer(qualifiers) => return Some(Step::Pointer(qualifiers)),
            Piece::Bound(bound) => return Some(Step::Array(bound)),
            Piece::List { convention, is_variadic } => (convention, is_variadic),
            Piece::Base(..) | Piece::Name(_) => return None,
        };
        let declarations =
            if let DerivedDeclarator::Function(list) = derived { &list.node.parameters[..] } else { &[] };
        let (mut parameters, mut places) = (Vec::new(), Vec::new());
        for declaration in declarations {
            let Piece::Base(base, first) = self.0.next()? else { return None };
            let (built, name) = self.build(base, &declaration.node.declarator.as_ref()?.node)?;
            places.push(built.name.unwrap_or(first));
            parameters.push(Parameter { name, ctype: built.ctype });
        }
        let is_unprototyped = parameters.is_empty() && !is_variadic;
        if matches!(&parameters[..], [only] if only.ctype.kind == Kind::Void) {
            (parameters, places) = (Vec::new(), Vec::new());
        } else if parameters.iter().any(|it| it.ctype.kind == Kind::Void) {
            return None;
        }
        let result = Kind::Void.into();
        Some(Step::Function(
            Signature { result, parameters, is_variadic, is_unprototyped, calling_convention },
            places,
        ))
    }
}
