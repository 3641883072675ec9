//! Parses the header's own declarations, and keeps those of functions.

use std::rc::Rc;
use std::sync::Arc;

use super::classes::{self, Method};
use super::labels::{self, Sharing};
use super::unreadable::HOW_TO_READ;
use super::{Candidate, Selector};
use crate::base::diagnostic::Result;
use crate::header::ctype::{CType, Kind, Signature, Tag};
use crate::header::declaration::{Declared, Fault, Marks};
use crate::header::interface::{Place, Prototype};
use crate::header::lexeme::{Lexeme, MAX_NESTING, Role, has_outer};
use crate::header::split::Declaration;
use crate::header::standard;
use crate::header::types::base_of;
use crate::header::variants::{MAX_VARIANTS, variants};

impl Selector<'_> {
    pub(super) fn collect(&mut self) -> Result<Vec<Candidate>> {
        if let Some(place) = self.catalog.too_deep {
            return Err(self.too_deep(&place));
        }
        let mut candidates = Vec::with_capacity(self.catalog.own.len());
        for declaration in &self.catalog.own {
            if declaration.namespaces.iter().any(String::is_empty)
                || classes::is_never_mocked(&declaration.lexemes, self.unit)
            {
                continue;
            }
            self.report_leading_macro(declaration);
            if let Some(methods) = classes::static_methods(declaration, self.unit) {
                for Method { declaration, classes } in methods {
                    self.read(&Rc::new(declaration), &classes, &mut candidates)?;
                }
            } else if may_declare_function(declaration) {
                self.read(declaration, &[], &mut candidates)?;
            }
        }
        Ok(candidates)
    }

    fn read(
        &mut self,
        declaration: &Rc<Declaration>,
        classes: &[classes::Class],
        all: &mut Vec<Candidate>,
    ) -> Result<()> {
        let variants = variants(declaration, &self.unit.branches);
        let (count, first) = (variants.len(), all.len());
        for variant in variants {
            let code = variant.code();
            let parsed = match self.resolver.parser.parse(code, &variant.places) {
                Ok(parsed) => parsed,
                Err(Fault::TooDeep(place)) => return Err(self.too_deep(&place)),
                // Not every mix of conditions is meant to compile.
                Err(_) if all.len() > first => continue,
                Err(fault) => {
                    self.report(fault, declaration);
                    continue;
                }
            };
            let labels = labels::read(code, self.unit);
            let is_in_scope = declaration.namespaces.is_empty() || parsed.marks.is_static;
            for mut declared in
                parsed.declared.into_iter().filter(|_| is_in_scope && !parsed.marks.is_typedef)
            {
                let Declared { name, real_name: symbol, .. } = declared;
                if let Some(model) = function_of_typeof(&declared.ctype, all) {
                    declared.ctype = Kind::Function(Box::new(model.clone())).into();
                }
                let mut marks = parsed.marks.clone();
                if marks.has_extern && classes.is_empty() {
                    self.note_variable(&declared, code, &variant.places);
                }
                let Some(mut prototype) = self.prototype(declared, &mut marks) else { continue };
                prototype.namespaces = declaration.namespaces.to_vec();
                classes::move_out_of(classes, &mut prototype);
                let declaration = Rc::clone(declaration);
                prototype.renamed_to = (symbol != name.symbol).then(|| self.unit.symbols.text(symbol).into());
                prototype.is_noreturn |= prototype.signature.result.kind == Kind::Void
                    && standard::never_returns(self.unit.symbols.text(symbol))
                    && prototype.namespaces.is_empty()
                    && classes.is_empty();
                let places = variant.places.clone();
                let label = labels.get(&name.start).cloned();
                all.push(Candidate {
                    prototype,
                    name,
                    symbol,
                    label,
                    sharing: Sharing::None,
                    marks,
                    declaration,
                    places,
                    order: all.len(),
                });
            }
        }
        let differ = |pair: &[Candidate]| pair[0].prototype.signature != pair[1].prototype.signature;
        if count == MAX_VARIANTS && all[first..].windows(2).any(differ) {
            let message =
                format!("this declaration has over {MAX_VARIANTS} forms, and only the likeliest are mocked");
            self.warn(
                &all[first].name,
                message,
                "settle its conditions with `-D` and `-U`, or use `--preprocess`",
            );
        }
        Ok(())
    }

    /// `None` for a variable.
    fn prototype(&mut self, declared: Declared, marks: &mut Marks) -> Option<Prototype> {
        let Declared { name, ctype, .. } = declared;
        let text = self.unit.text(&name);
        let kind = if matches!(ctype.kind, Kind::Named(_)) {
            self.resolver.underlying(&ctype).into_owned()
        } else {
            ctype.kind
        };
        let Kind::Function(signature) = kind else {
            self.resolver.parser.variables.insert(name.symbol);
            if matches!(&kind, Kind::Named(named) if !standard::is_type(named) && !self.is_known(named))
                && marks.is_bare()
            {
                let message =
                    format!("`{text}` is not mocked: its type is unknown, so it is taken for a variable");
                self.warn(&name, message, HOW_TO_READ);
            }
            return None;
        };
        marks.is_unprototyped = signature.is_unprototyped;
        let signature = self.with_plain_void(*signature);
        if signature.types().map(base_of).any(|base| matches!(base.kind, Kind::Tagged(_, Tag::Unnamed(_)))) {
            self.warn(
                &name,
                format!("`{text}` is not mocked: one of its types has no name"),
                "give it a typedef",
            );
            return None;
        }
        let place = |word: &Lexeme| Place { source: Arc::clone(self.header), span: word.span() };
        // Those that come from a typedef stand elsewhere.
        let parameter_place = |index| place(declared.parameter_places.get(index).unwrap_or(&name));
        let mut macros = self.unit.macros.changes(declared.real_name).iter();
        Some(Prototype {
            is_also_macro: macros.any(|change| {
                change.definition.as_ref().is_some_and(|definition| definition.parameters.is_some())
            }),
            attributes: marks.attributes.clone(),
            suffix: declared.suffix,
            is_noreturn: declared.is_noreturn,
            parameter_places: (0..signature.parameters.len()).map(parameter_place).collect(),
            ..Prototype::new(text, signature, place(&name))
        })
    }

    fn is_known(&self, type_name: &str) -> bool {
        self.unit.symbols.find(type_name).is_some_and(|symbol| self.resolver.parser.is_type(symbol))
    }

    fn with_plain_void(&mut self, mut signature: Signature) -> Signature {
        let mut is_void = |ctype: &CType| *self.resolver.underlying(ctype) == Kind::Void;
        if is_void(&signature.result) {
            signature.result.kind = Kind::Void;
        }
        if matches!(&signature.parameters[..], [only] if is_void(&only.ctype)) {
            signature.parameters.clear();
        }
        signature.is_unprototyped = false;
        signature
    }
}

/// The signature that a type such as `typeof(function)` stands for.
fn function_of_typeof<'c>(ctype: &CType, earlier: &'c [Candidate]) -> Option<&'c Signature> {
    let Kind::Named(text) = &ctype.kind else { return None };
    let (operator, name) = text.strip_suffix(')')?.split_once('(')?;
    let mut recent = earlier.iter().rev().take(MAX_NESTING).filter(|_| operator.contains("typeof"));
    recent.find(|model| model.name() == name.trim()).map(|model| &model.prototype.signature)
}

/// A quick look, which spares the parsing of typedefs and of structs that stand alone.
fn may_declare_function(declaration: &Declaration) -> bool {
    let has = |role| has_outer(&declaration.lexemes, role);
    !declaration.is_closed
        || (!has(Role::Typedef)
            && (declaration.has_body || !has(Role::OpenBrace) || has(Role::OpenParen) || has(Role::Extern)))
}
