//! Cleans a declarator: its stars, its name, its bounds and its parameters.

use super::annotations::marks_convention;
use super::grammar::{Built, Clean, List, Placeholder};
use super::words::{self, Item, Word};
use super::{Context, Fault, Parse, Parser, names_noreturn};
use crate::header::ctype::{Bound, Kind, Parameter, Qualifiers};
use crate::header::lexeme::{
    Lexeme, MAX_NESTING, Role, Symbol, inside, outer_indices, role_at, split_outer, step_over,
};

/// What the levels of one declarator share.
#[derive(Default)]
pub struct Declarator {
    pub convention: Option<String>,
    pub is_noreturn: bool,
    pub suffix: Option<String>,
    pub attributes: Vec<String>,
    pub steps: usize,
}

impl Parser<'_> {
    /// An attribute after a declarator counts as if it stood among the specifiers, which gave `convention`.
    pub(super) fn start_declarator(&self, lexemes: &[Lexeme], mut convention: Option<String>) -> Declarator {
        if !self.conventions.is_empty() {
            let outer = outer_indices(lexemes).map(|at| &lexemes[at]);
            for word in outer.skip_while(|word| !word.opens()).filter(|word| marks_convention(word)) {
                self.add_convention(&mut convention, word);
            }
        }
        Declarator { convention, ..Declarator::default() }
    }

    /// declarator: (`*` qualifiers)* (name | `(` declarator `)`)? (bound | parameters)* trailer
    ///
    /// Gives the index after it.
    pub(super) fn declarator(
        &mut self,
        lexemes: &[Lexeme],
        context: Context,
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<usize> {
        // In `(CALL *name)(int)`, the convention is that of the list outside the brackets.
        let mut outer_convention = None;
        let mut at = 0;
        let mut is_after_star = false;
        let name = loop {
            let (items, end) = self.items(lexemes, at)?;
            let name = self.choose_name(&items, lexemes, end, true, context);
            let before = &items[..name.unwrap_or(items.len())];
            let is_before_star = name.is_none() && role_at(lexemes, end) == Some(Role::Star);
            let (qualifiers, convention) =
                self.pointer_words(before, context, is_before_star && !is_after_star, shared)?;
            if is_after_star {
                clean.add(Placeholder::Pointer(qualifiers));
            }
            let slot =
                if is_before_star && !is_after_star { &mut outer_convention } else { &mut shared.convention };
            *slot = convention.or(slot.take());
            at = end;
            if !is_before_star {
                break name.and_then(|index| items[index].word().cloned());
            }
            Self::count_step(shared, lexemes[at])?;
            (at, is_after_star) = (at + 1, true);
        };
        at = self.direct_declarator(lexemes, at, name, context, shared, clean)?;
        at = self.suffixes(lexemes, at, shared, clean)?;
        shared.convention = outer_convention.or(shared.convention.take());
        Ok(self.trailer(lexemes, at, shared))
    }

    fn count_step(shared: &mut Declarator, place: Lexeme) -> Parse<()> {
        shared.steps += 1;
        if shared.steps > MAX_NESTING { Err(Fault::TooDeep(place)) } else { Ok(()) }
    }

    /// The name, or the brackets around it. `at` is where the words that were looked at end.
    fn direct_declarator(
        &mut self,
        lexemes: &[Lexeme],
        at: usize,
        name: Option<Word>,
        context: Context,
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<usize> {
        if let Some(name) = name {
            if name.is_qualified() {
                return Err(Fault::Unreadable(name.lexeme));
            }
            self.is_guessed |= name.lexeme.is_doubtful;
            if context == Context::Parameter {
                self.parameters.insert(name.lexeme.symbol);
            }
            let is_usable = context != Context::Parameter || !self.is_hidden_by_macro(&name.lexeme);
            clean.add(Placeholder::Name(is_usable.then_some(name.lexeme)));
            return Ok(name.span.end);
        }
        if let Some(sign) = lexemes.get(at).filter(|next| matches!(self.text(next), "&" | "&&")) {
            return Err(Fault::Reference(*sign));
        }
        if role_at(lexemes, at) != Some(Role::OpenParen) || !self.encloses_declarator(lexemes, at, context) {
            clean.add(Placeholder::Name(None));
            return Ok(at);
        }
        let inner = inside(lexemes, at);
        clean.punctuate('(');
        let end = self.declarator(inner, context, shared, clean)?;
        clean.punctuate(')');
        inner.get(end).map_or(Ok(step_over(lexemes, at)), |rest| Err(Fault::Unreadable(*rest)))
    }

    /// Whether a name cannot be written after the header, because a macro has taken it since.
    fn is_hidden_by_macro(&self, name: &Lexeme) -> bool {
        let found = self.unit.look_up(name);
        found
            .definition()
            .is_some_and(|definition| definition.parameters.is_none() && definition.renames_to().is_none())
    }

    fn suffixes(
        &mut self,
        lexemes: &[Lexeme],
        mut at: usize,
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<usize> {
        let start = at;
        loop {
            match role_at(lexemes, at) {
                Some(Role::OpenBracket) => clean.add(Placeholder::Bound(self.bound(inside(lexemes, at)))),
                Some(Role::OpenParen) => clean.add(self.parameter_list(inside(lexemes, at), shared)?),
                Some(Role::Name) if at == start && self.wraps_parameters(lexemes, at + 1) => {
                    at += 1;
                    clean.add(self.parameter_list(inside(lexemes, at + 1), shared)?);
                }
                _ => return Ok(at),
            }
            Self::count_step(shared, lexemes[at])?;
            at = step_over(lexemes, at);
        }
    }

    fn bound(&self, lexemes: &[Lexeme]) -> Bound {
        let written: Vec<_> = lexemes.iter().filter(|word| !word.is_mark()).collect();
        let is_variable =
            |word: &&Lexeme| self.parameters.contains(&word.symbol) || self.variables.contains(&word.symbol);
        Bound {
            words: written.iter().map(|word| self.text(word).into()).collect(),
            is_variable: written.last().is_some_and(|last| last.role == Role::Star)
                || written.iter().any(is_variable),
        }
    }

    fn parameter_list(&mut self, lexemes: &[Lexeme], shared: &mut Declarator) -> Parse<Placeholder> {
        let is_empty = lexemes.iter().all(Lexeme::is_mark);
        let is_variadic = lexemes.last().is_some_and(|last| last.role == Role::Ellipsis);
        let fixed = &lexemes[..lexemes.len() - usize::from(is_variadic)];
        let parts =
            split_outer(fixed, Role::Comma).filter(|part| !(is_empty || (is_variadic && part.is_empty())));
        let (mut parameters, mut places, mut is_c) = (Vec::new(), Vec::new(), true);
        for part in parts {
            let first = *part.first().ok_or(Fault::Unreadable(lexemes[0]))?;
            // A later parameter may have a more telling fault.
            let Some(Built { name, ctype, .. }) = self.parameter(part)? else {
                is_c = false;
                continue;
            };
            parameters.push(Parameter { name: name.map(|name| self.text(&name).into()), ctype });
            places.push(name.unwrap_or(first));
        }
        let list = List { parameters, places, is_variadic, convention: shared.convention.take() };
        Ok(Placeholder::List(is_c.then_some(list)))
    }

    /// `None` if its words can be read, but make no type of C.
    pub(super) fn parameter(&mut self, lexemes: &[Lexeme]) -> Parse<Option<Built>> {
        let first = lexemes.first().copied().ok_or(Fault::Unreadable(Lexeme::NOWHERE))?;
        let mut specifiers = self.specifiers(lexemes, Context::Parameter)?.ok_or(Fault::Unreadable(first))?;
        // To GCC, a pointer to a function that does not return is of another type.
        if outer_indices(lexemes)
            .any(|at| lexemes[at].role == Role::Noreturn && lexemes[at].symbol == Symbol::default())
        {
            specifiers.base.qualifiers.others.push("__attribute__((__noreturn__))".into());
        }
        let rest = &lexemes[specifiers.end..];
        // In `MACRO(void, name)(int)`, the unseen macro holds the declarator.
        if matches!(specifiers.base.kind, Kind::Named(_))
            && lexemes[..specifiers.end].last().is_some_and(|last| last.role == Role::CloseParen)
            && first.role == Role::Name
            && role_at(rest, 0) == Some(Role::OpenParen)
            && !self.encloses_declarator(rest, 0, Context::Parameter)
        {
            return Err(Fault::UnseenMacro(first));
        }
        let mut clean = Clean::default();
        let mut declarator = self.start_declarator(rest, specifiers.convention);
        let end = self.declarator(rest, Context::Parameter, &mut declarator, &mut clean)?;
        // What follows `=` is a default argument of C++.
        match rest.get(end).filter(|next| next.role != Role::Equals) {
            Some(stray) => Err(Fault::Unreadable(*stray)),
            None => Ok(self.grammar.build(specifiers.base, clean)),
        }
    }

    /// Passes over the macros and vendors' words after a declarator, such as `interrupt 1` or `@ "section"`.
    fn trailer(&mut self, lexemes: &[Lexeme], mut at: usize, shared: &mut Declarator) -> usize {
        while let Some(lexeme) = lexemes.get(at) {
            let text = self.text(lexeme);
            let has_arguments = lexeme.is_word() && role_at(lexemes, at + 1) == Some(Role::OpenParen);
            let end = step_over(lexemes, at + usize::from(has_arguments));
            match lexeme.role {
                Role::Name if matches!(text, "noexcept" | "throw") => {
                    shared.suffix = Some(self.unit.symbols.spell(&lexemes[at..end]));
                }
                Role::Name if has_arguments && self.is_surely_function(lexemes, at) => break,
                Role::Name | Role::Doubt => {
                    self.is_guessed = true;
                    shared.is_noreturn |= names_noreturn(lexeme.symbol, self.unit);
                }
                Role::Noreturn | Role::Attribute => shared.is_noreturn |= self.is_noreturn(lexeme),
                Role::Convention | Role::Number | Role::Literal | Role::Const => {}
                Role::Operator if text == "@" => {}
                _ => break,
            }
            at = end;
        }
        at
    }

    /// The qualifiers and the calling convention among the words after a `*`, or with `is_first` before any.
    fn pointer_words(
        &mut self,
        items: &[Item],
        context: Context,
        is_first: bool,
        shared: &mut Declarator,
    ) -> Parse<(Qualifiers, Option<String>)> {
        let mut qualifiers = Qualifiers::default();
        let mut convention = None;
        for item in items {
            match item {
                Item::Type(_, place) => return Err(Fault::Unreadable(*place)),
                Item::Keyword(word) if word.is_type_keyword() => return Err(Fault::Unreadable(*word)),
                Item::Keyword(word) if word.role == Role::Convention => {
                    self.add_convention(&mut convention, word)
                }
                Item::Keyword(word) if word.is_qualifier() => self.qualify(&mut qualifiers, word),
                Item::Keyword(word) => {
                    shared.is_noreturn |= self.is_noreturn(word);
                    shared.attributes.extend((word.role == Role::Attribute).then(|| self.text(word).into()));
                }
                Item::Word(word) => {
                    self.is_guessed = true;
                    let text = self.text(&word.lexeme);
                    shared.is_noreturn |= self.is_noreturn(&word.lexeme);
                    if word.arguments.is_none() && (is_first || words::suggests_convention(text)) {
                        convention = Some(text.into());
                    } else if word.is_kept_as_qualifier(text, context) {
                        qualifiers.others.push(text.into());
                    }
                }
            }
        }
        Ok((qualifiers, convention))
    }
}
