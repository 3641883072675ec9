//! A line that starts with `#`, by what it does.

use super::brackets::split_outer;
use super::expression::{Term, evaluate};
use super::role::{HasRole, Role};
use super::token::{Token, TokenKind};

#[derive(Clone, Copy, Debug)]
pub enum Directive<'t> {
    /// Also `#ifdef` and `#ifndef`.
    If(Condition<'t>),
    Elif(Condition<'t>),
    Else,
    Endif,
    Define(Definition<'t>),
    Undef(&'t Token<'t>),
    /// Also `#import`, and with `is_next` `#include_next`. The operand has at least one token.
    Include {
        operand: &'t [Token<'t>],
        is_next: bool,
    },
    Embed,
    Error,
    /// `#line`, or a line marker, from the number on.
    Line(&'t [Token<'t>]),
    Pragma(&'t [Token<'t>]),
    Other,
}

/// What an `#if` or `#elif` tests, with the rest of its line.
#[derive(Clone, Copy, Debug)]
pub enum Condition<'t> {
    Expression(&'t [Token<'t>]),
    Defined(&'t [Token<'t>]),
    NotDefined(&'t [Token<'t>]),
}

#[derive(Clone, Copy, Debug)]
pub struct Definition<'t> {
    pub name: &'t Token<'t>,
    /// What stands between the parentheses. `None` for an object-like macro.
    pub parameters: Option<&'t [Token<'t>]>,
    pub body: &'t [Token<'t>],
}

impl<'t> Directive<'t> {
    /// `None` for a line of code.
    pub fn read(line: &'t [Token<'t>]) -> Option<Self> {
        let [_, word, rest @ ..] = line.first()?.in_directive.then_some(line)? else {
            return Some(Self::Other);
        };
        Some(match (&*word.text, rest) {
            ("if", _) => Self::If(Condition::Expression(rest)),
            ("ifdef", _) => Self::If(Condition::Defined(rest)),
            ("ifndef", _) => Self::If(Condition::NotDefined(rest)),
            ("elif", _) => Self::Elif(Condition::Expression(rest)),
            ("elifdef", _) => Self::Elif(Condition::Defined(rest)),
            ("elifndef", _) => Self::Elif(Condition::NotDefined(rest)),
            ("else", _) => Self::Else,
            ("endif", _) => Self::Endif,
            ("define", [name, text @ ..]) if name.is_word() => Self::Define(Definition::read(name, text)),
            ("undef", [name, ..]) => Self::Undef(name),
            ("include" | "import", [_, ..]) => Self::Include { operand: rest, is_next: false },
            ("include_next", [_, ..]) => Self::Include { operand: rest, is_next: true },
            ("embed", _) => Self::Embed,
            ("error", _) => Self::Error,
            ("pragma", _) => Self::Pragma(rest),
            ("line", _) => Self::Line(rest),
            _ if word.kind == TokenKind::Number => Self::Line(&line[1..]),
            _ => Self::Other,
        })
    }

    /// Whether it is a `#pragma` that starts with one of these words.
    pub fn is_pragma(&self, names: &[&str]) -> bool {
        matches!(self, Self::Pragma([word, ..]) if names.contains(&&*word.text))
    }
}

impl<'t> Condition<'t> {
    /// Whether it holds, if no macro has a say in that, as in `#if 0`.
    pub fn constant(&self) -> Option<bool> {
        let Self::Expression(tokens) = self else { return None };
        if tokens.iter().any(Token::is_word) {
            return None;
        }
        let term = |token: &'t Token<'t>| Term { role: token.role(), text: &token.text, is_doubtful: false };
        let verdict = evaluate(&Vec::from_iter(tokens.iter().map(term)));
        verdict.is_sure.then_some(verdict.is_true)
    }

    /// The macro of `#ifndef NAME`, however that is spelt.
    pub fn unless_defined(&self) -> Option<&'t str> {
        let tokens = match *self {
            Self::NotDefined(tokens) => return Some(&tokens.first()?.text),
            Self::Defined(_) => return None,
            Self::Expression(tokens) => tokens,
        };
        let mut words = tokens.iter().map(|token| &*token.text).filter(|text| !matches!(*text, "(" | ")"));
        match [(); 4].map(|()| words.next()) {
            [Some("!"), Some("defined"), name, None] => name,
            _ => None,
        }
    }
}

impl<'t> Definition<'t> {
    fn read(name: &'t Token<'t>, text: &'t [Token<'t>]) -> Self {
        let has_list = text.first().is_some_and(|open| open.is("(") && !open.after_space);
        match text.iter().position(|token| has_list && token.is(")")) {
            Some(close) => Self { name, parameters: Some(&text[1..close]), body: &text[close + 1..] },
            None => Self { name, parameters: None, body: text },
        }
    }

    /// `...` counts as one.
    pub fn parameter_count(&self) -> Option<usize> {
        Some(split_outer(self.parameters?, Role::Comma).filter(|name| !name.is_empty()).count())
    }

    pub fn has_parameter(&self, word: &Token<'_>) -> bool {
        self.parameters.unwrap_or_default().iter().any(|parameter| parameter.text == word.text)
    }
}
