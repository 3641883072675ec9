//! The variables that a header declares, and that a mock could define.

use super::{Selector, conditions};
use crate::header::catalog::Key;
use crate::header::ctype::{CType, Kind, Tag};
use crate::header::declaration::Declared;
use crate::header::interface::{Meaning, Variable};
use crate::header::lexeme::{Lexeme, MAX_NESTING, Role, has_outer};
use crate::header::preprocess::branches::BranchId;

const THREAD_LOCAL: [&str; 3] = ["_Thread_local", "thread_local", "__thread"];

impl Selector<'_> {
    /// Takes in one name of an `extern` declaration, unless it is a function, or has no size or no one place.
    pub(super) fn note_variable(&mut self, declared: &Declared, code: &[Lexeme], places: &[BranchId]) {
        let can_be_defined = match &*self.resolver.underlying(&declared.ctype) {
            Kind::Function(_) | Kind::Void => false,
            Kind::Array(_, bound) => !bound.words.is_empty(),
            Kind::Tagged(_, Tag::Name(name)) => self.unit.symbols.find(name).is_none_or(|tag| {
                self.catalog.types.contains_key(&Key::Tag(tag))
                    || !self.catalog.announced_tags.contains_key(&tag)
            }),
            Kind::Named(name) => !name.contains("typeof"),
            _ => true,
        };
        let is_thread_local = || code.iter().any(|word| THREAD_LOCAL.contains(&self.unit.text(word)));
        if !can_be_defined || is_thread_local() || has_outer(code, Role::Equals) {
            return;
        }
        let condition = conditions::all_of(&self.conditions.terms(places));
        let variable = Variable {
            name: self.unit.symbols.text(declared.real_name).into(),
            ctype: declared.ctype.clone(),
            is_const: self.is_const(declared.ctype.clone()),
            condition: Some(condition).filter(|text| !text.is_empty()),
        };
        self.variables.push(variable);
    }

    fn is_const(&mut self, mut ctype: CType) -> bool {
        for _ in 0..MAX_NESTING {
            ctype = match ctype.kind {
                _ if ctype.qualifiers.is_const => return true,
                Kind::Array(element, _) => *element,
                Kind::Named(name) => match self.resolver.meaning(&name) {
                    Some(Meaning::Alias(next)) => next,
                    _ => break,
                },
                _ => break,
            };
        }
        false
    }
}
