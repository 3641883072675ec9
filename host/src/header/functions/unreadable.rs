//! Tells the user of declarations that cannot be read, so that no function is dropped in silence.

use super::Selector;
use crate::base::diagnostic::Diagnostic;
use crate::header::declaration::Fault;
use crate::header::lexeme::{Lexeme, MAX_NESTING, Role, has_outer, step_over};
use crate::header::split::Declaration;

pub const HOW_TO_READ: &str = "if it needs a macro or type from another header, add that header's folder with `-I` or use \
    `--preprocess`; to leave it out, add it to `:strippables`";

impl Selector<'_> {
    pub(super) fn too_deep(&self, place: &Lexeme) -> Diagnostic {
        Diagnostic::error(format!("this declaration is nested deeper than the limit of {MAX_NESTING} levels"))
            .at(self.header.locate(place.span()))
            .with_help("name its inner parts with typedefs")
    }

    /// An unseen macro before a declaration is taken to decorate it, unless it stands apart or is repeated.
    pub(super) fn report_leading_macro(&mut self, declaration: &Declaration) {
        let lexemes = &declaration.lexemes;
        let [name, open, ..] = &lexemes[..] else { return };
        if (name.role, open.role) != (Role::Name, Role::OpenParen) || name.is_from_macro {
            return;
        }
        let end = step_over(lexemes, 1);
        let Some(next) = lexemes.get(end) else { return };
        let after = self.header.bytes[lexemes[end - 1].span().end..]
            .iter()
            .take_while(|byte| byte.is_ascii_whitespace());
        let stands_apart = after.filter(|&&byte| byte == b'\n').count() > 1 || next.symbol == name.symbol;
        if stands_apart && next.is_word() && lexemes[2..end].iter().any(Lexeme::is_word) {
            self.report_unseen_macro(name);
        }
    }

    fn report_unseen_macro(&mut self, name: &Lexeme) {
        // A macro that is used only if it is defined, and is not, declares nothing.
        if self.unit.branches[name.branch].test.if_defined != Some(name.symbol) {
            let message = format!(
                "`{}` is an unknown macro, so nothing that it declares is mocked",
                self.unit.text(name)
            );
            self.warn(name, message, HOW_TO_READ);
        }
    }

    pub(super) fn report(&mut self, fault: Fault, declaration: &Declaration) {
        let has = |role| has_outer(&declaration.lexemes, role);
        let is_unwanted = (declaration.has_body && !self.options.mocks_inlines)
            || (!declaration.namespaces.is_empty() && !has(Role::Static));
        // A body that nothing precedes, or a bracket that is never closed, may have swallowed functions.
        if is_unwanted && declaration.is_closed {
            return;
        }
        match fault {
            Fault::UnseenMacro(name) => self.report_unseen_macro(&name),
            Fault::Reference(sign) if has(Role::OpenParen) => {
                let message = "a function with a C++ reference is not mocked".into();
                self.warn(&sign, message, "define it in the test, or hide it with `:strippables`");
            }
            Fault::Unreadable(place) if !declaration.is_closed => {
                self.warn(
                    &place,
                    "this declaration never ends, so nothing in it is mocked".into(),
                    HOW_TO_READ,
                );
            }
            Fault::Unreadable(place) if has(Role::OpenParen) => {
                self.warn(&place, "cannot read this declaration, so it is not mocked".into(), HOW_TO_READ);
            }
            _ => {}
        }
    }
}
