//! What can be told of an argument from its text. In doubt, each answer is the one that rewrites less.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::names::{Declared, Names};
use crate::c::brackets::{closing_bracket, outer_indices, step_over};
use crate::c::expression::integer;
use crate::c::role::{HasRole, Role, looks_like_macro};
use crate::c::token::{Token, TokenKind};
use crate::test_file::expectations::literal_integer;

/// How far macros, typedefs and operands are followed.
const MAX_DEPTH: usize = 5;

/// What looks like a call, and changes nothing.
const HARMLESS: [&str; 7] = ["sizeof", "strlen", "offsetof", "_Alignof", "alignof", "abs", "fabs"];

const CHANGING: [&str; 13] = ["=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];

pub type Expression<'e> = &'e [Token<'e>];

/// The size of a type, where that is the same on all targets. An `int` counts as 32 bits and a `long` as 64.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Bits(u32),
    Float,
    Double,
    Void,
}

/// The names as they are at one place in the test file.
#[derive(Clone)]
pub struct Values<'n> {
    pub names: &'n Names,
    /// The bytes of the function there, up to that place.
    pub scope: Range<usize>,
}

fn without_parentheses(mut value: Expression<'_>) -> Expression<'_> {
    for _ in 0..MAX_DEPTH {
        match value {
            [open, inner @ .., _] if open.is("(") && closing_bracket(value, 0) == Some(value.len() - 1) => {
                value = inner;
            }
            _ => break,
        }
    }
    value
}

fn is_binary(token: &Token<'_>) -> bool {
    matches!(token.role(), Role::Operator | Role::Star | Role::Equals) && !token.is(".") && !token.is("->")
}

/// Whether a cast before it applies to all of it.
pub fn is_unary(value: Expression<'_>) -> bool {
    let is_prefix = |token: &&Token<'_>| ["&", "*", "-", "~", "!", "sizeof"].contains(&&*token.text);
    let rest = &value[value.iter().take_while(is_prefix).count()..];
    !outer_indices(rest).any(|at| is_binary(&rest[at]))
}

/// The type and the operand of a cast that applies to all of a value.
fn cast(value: Expression<'_>) -> Option<(Expression<'_>, Expression<'_>)> {
    let close = closing_bracket(value, 0).filter(|_| value[0].is("("))?;
    let (target, operand) = (&value[1..close], &value[close + 1..]);
    let is_type = target.first()?.is_word() && target.iter().all(|token| token.is_word() || token.is("*"));
    let starts_operand = |first: &Token<'_>| {
        first.role() != Role::Operator && first.role() != Role::Star && !first.is("{") && !first.is("[")
            || target[target.len() - 1].role() != Role::Name
            || first.is("~")
    };
    let is_whole = !operand.first()?.is("{") && starts_operand(&operand[0]) && is_unary(operand);
    (is_type && is_whole).then_some((target, operand))
}

pub fn are_alike(one: Expression<'_>, other: Expression<'_>) -> bool {
    one.iter().map(|token| &token.text).eq(other.iter().map(|token| &token.text))
}

/// For `&x`, `x`.
pub fn object_of(value: Expression<'_>) -> Option<Expression<'_>> {
    let (first, rest) = value.split_first()?;
    (first.is("&") && is_unary(rest)).then_some(rest)
}

impl<'n> Values<'n> {
    /// The one text that a macro without parameters has.
    fn expanded<'e>(&self, value: Expression<'e>) -> Expression<'e>
    where
        'n: 'e,
    {
        let mut value = without_parentheses(value);
        for _ in 0..MAX_DEPTH {
            let [name] = value else { break };
            let mut macros = self.names.macros(&name.text);
            match macros.next().filter(|first| !first.has_parameters) {
                Some(first) if macros.all(|other| are_alike(&other.body, &first.body)) => {
                    value = without_parentheses(&first.body);
                }
                _ => break,
            }
        }
        value
    }

    /// Whether `holds` is true at any token of a value, or of the macros that it uses.
    fn reaches(&self, value: Expression<'_>, holds: impl Fn(Expression<'_>, usize) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(tokens) = pending.pop() {
            let mut at = 0;
            while let Some(token) = tokens.get(at) {
                if holds(tokens, at) {
                    return true;
                }
                if token.is_word() && seen.insert(&token.text) {
                    pending.extend(self.names.macros(&token.text).map(|known| &known.body[..]));
                }
                // Its operand is not evaluated.
                at = if token.is("sizeof") { step_over(tokens, at + 1) } else { at + 1 };
            }
        }
        false
    }

    /// Whether evaluating it may change something.
    pub fn has_effects(&self, value: Expression<'_>) -> bool {
        self.reaches(value, |tokens, at| {
            let (token, is_called) = (&tokens[at], tokens.get(at + 1).is_some_and(|next| next.is("(")));
            let is_macro = || self.names.macros(&token.text).any(|known| known.has_parameters);
            let is_designated =
                at >= 3 && tokens[at - 2].is(".") && ["{", ","].contains(&&*tokens[at - 3].text);
            let calls = match token.role() {
                Role::Name => !HARMLESS.contains(&&*token.text) && !is_macro(),
                Role::CloseBracket => true,
                Role::CloseParen => is_called && !self.ends_with_cast(&tokens[..=at]),
                _ => false,
            };
            (CHANGING.contains(&&*token.text) && !is_designated) || token.is("##") || (is_called && calls)
        })
    }

    /// Whether the last parentheses surely hold a type, as in `(uint8_t)(x)` and unlike `(callback)(x)`.
    fn ends_with_cast(&self, tokens: Expression<'_>) -> bool {
        let inside = &tokens[..tokens.len() - 1];
        let length = inside.iter().rev().take_while(|token| token.is_word() || token.is("*")).count();
        let (before, target) = inside.split_at(inside.len() - length);
        let is_type = match target {
            [name] if name.role() == Role::Name => {
                name.text.ends_with("_t") || self.width_of(&name.text).is_some()
            }
            [first, ..] => first.is_word(),
            [] => false,
        };
        // In `get(int_t)(x)` they would be a macro's arguments.
        let follows_name = matches!(before, [.., name, _] if name.role() == Role::Name);
        is_type && before.last().is_some_and(|open| open.is("(")) && !follows_name
    }

    /// Whether it has the same value wherever and whenever it is evaluated.
    pub fn is_constant(&self, value: Expression<'_>) -> bool {
        let may_vary = |tokens: Expression<'_>, at: usize| {
            let (token, name) = (&tokens[at], &*tokens[at].text);
            let is_fixed = || {
                ["sizeof", "true", "false", "nullptr"].contains(&name)
                    || self.names.is_enumerator(name)
                    || self.names.macros(name).count() == 1
                    || self.width_of(name).is_some() && name.ends_with("_t")
                    || (looks_like_macro(name)
                        && !name.starts_with("__")
                        && self.declarations(name).is_empty())
                        && self.names.macros(name).next().is_none()
            };
            (token.role() == Role::Name && !is_fixed())
                || (token.is("*") && (at == 0 || tokens[at - 1].is("(")))
        };
        !self.has_effects(value) && !self.reaches(value, may_vary)
    }

    /// Whether it is constant, or the address of a variable or of one of its members.
    pub fn is_fixed(&self, value: Expression<'_>) -> bool {
        let is_path = |path: Expression<'_>| path.iter().all(|token| token.is_word() || token.is("."));
        self.is_constant(value) || object_of(value).is_some_and(is_path) || self.is_array(value)
    }

    /// Whether it starts with a macro, whose text may lack parentheses.
    pub fn is_macro(&self, value: Expression<'_>) -> bool {
        value.first().is_some_and(|first| self.names.macros(&first.text).next().is_some())
    }

    /// Whether it names a function, and so cannot be null.
    pub fn is_function(&self, value: Expression<'_>) -> bool {
        let value = object_of(value).unwrap_or(value);
        matches!(value, [name] if self.names.is_function(&name.text) && self.declarations(&name.text).is_empty())
            && !self.is_macro(value)
    }

    pub fn number(&self, value: Expression<'_>) -> Option<i128> {
        literal_integer(self.expanded(value))
    }

    /// Whether it is a count that is sure to be above zero.
    pub fn is_positive(&self, value: Expression<'_>) -> bool {
        let is_size =
            matches!(self.expanded(value), [first, rest @ ..] if first.is("sizeof") && is_unary(rest));
        is_size || self.number(value).is_some_and(|number| number > 0)
    }

    pub fn is_null(&self, value: Expression<'_>) -> bool {
        let is_spelt =
            |value: Expression<'_>| matches!(value, [word] if word.is("NULL") || word.is("nullptr"));
        let inner = self.expanded(value);
        let inner = cast(inner).map_or(inner, |(_, operand)| operand);
        is_spelt(value) || is_spelt(inner) || self.number(inner) == Some(0)
    }

    /// Whether it is a string literal, which nothing can change after set-up.
    pub fn is_literal_text(&self, value: Expression<'_>) -> bool {
        let value = self.expanded(value);
        let value = cast(value).map_or(value, |(_, operand)| self.expanded(operand));
        !value.is_empty() && value.iter().all(|token| token.kind == TokenKind::String)
    }

    fn declarations(&self, name: &str) -> Vec<&'n Declared> {
        self.names.declarations(name, &self.scope)
    }

    /// Whether it is a variable or a member of which every declaration is so.
    fn is_declared(&self, value: Expression<'_>, is_so: impl Fn(&Declared) -> bool) -> bool {
        let found = match value {
            [name] => self.declarations(&name.text),
            [first, .., dot, name] if first.is_word() && (dot.is(".") || dot.is("->")) && is_unary(value) => {
                self.names.declarations(&name.text, &(0..0))
            }
            _ => Vec::new(),
        };
        !found.is_empty() && found.into_iter().all(is_so)
    }

    pub fn is_array(&self, value: Expression<'_>) -> bool {
        value.len() == 1 && self.is_declared(value, |declared| declared.is_array)
    }

    /// Whether it is sure to be a pointer, and no array.
    pub fn is_pointer(&self, value: Expression<'_>) -> bool {
        let value = self.expanded(value);
        object_of(value).is_some()
            || cast(value).is_some()
            || self.is_declared(value, |declared| declared.is_pointer && !declared.is_array)
    }

    /// Whether it is an array of, or a pointer to, elements that surely have another size.
    pub fn has_other_elements(&self, value: Expression<'_>, wanted: Option<Width>) -> bool {
        let differs = |word: &str| {
            self.width_of(word)
                .is_some_and(|own| own == Width::Void || wanted.is_some_and(|wanted| wanted != own))
        };
        match cast(value) {
            Some(([.., word, star], _)) if star.is("*") => differs(&word.text),
            _ => self.is_declared(value, |declared| {
                declared.is_array != declared.is_pointer && differs(&declared.type_word)
            }),
        }
    }

    /// Whether it is an array of, or a pointer to, single bytes.
    pub fn has_byte_elements(&self, value: Expression<'_>) -> bool {
        let has_bytes = |declared: &Declared| {
            declared.is_array != declared.is_pointer
                && self.width_of(&declared.type_word) == Some(Width::Bits(8))
        };
        value.iter().all(|token| token.kind == TokenKind::String) || self.is_declared(value, has_bytes)
    }

    /// The width of a type, by its spelling.
    pub fn width_of(&self, spelling: &str) -> Option<Width> {
        let is_size = |word: &&str| !["const", "volatile", "int", "signed", "unsigned"].contains(word);
        let mut word = spelling.split(' ').rfind(is_size).unwrap_or("int");
        for _ in 0..MAX_DEPTH {
            let digits =
                word.trim_start_matches('u').strip_prefix("int").and_then(|rest| rest.strip_suffix("_t"));
            return Some(match word {
                "char" | "bool" | "_Bool" => Width::Bits(8),
                "short" => Width::Bits(16),
                "int" | "unsigned" | "signed" => Width::Bits(32),
                "long" | "size_t" | "ssize_t" | "intptr_t" | "uintptr_t" | "ptrdiff_t" => Width::Bits(64),
                "float" => Width::Float,
                "double" => Width::Double,
                "void" => Width::Void,
                _ if let Some(bits @ (8 | 16 | 32 | 64)) = digits.and_then(|bits| bits.parse().ok()) => {
                    Width::Bits(bits)
                }
                _ => {
                    let all = self.names.declarations(word, &(0..0));
                    let is_plain = |first: &&&Declared| all.iter().all(|other| other == *first);
                    word = &all
                        .first()
                        .filter(is_plain)
                        .filter(|only| !only.is_pointer && !only.is_array)?
                        .type_word;
                    continue;
                }
            });
        }
        None
    }

    /// Whether it is sure to be 0 or 1.
    pub fn is_truth(&self, value: Expression<'_>) -> bool {
        matches!(self.number(value), Some(0 | 1))
            || matches!(self.expanded(value), [word] if word.is("true") || word.is("false"))
            || self.is_declared(value, |declared| ["bool", "_Bool"].contains(&&*declared.type_word))
    }

    /// Whether an integer parameter of this many bits holds it unchanged, as signed or as unsigned.
    pub fn fits(&self, value: Expression<'_>, bits: u32) -> bool {
        if let Some(number) = self.number(value) {
            return (-(1 << (bits - 1))..1 << bits).contains(&number);
        }
        let is_too_wide = |word: &str| match self.width_of(word) {
            Some(Width::Float | Width::Double) => true,
            // A `size_t` or a `long` would not fit only if it were huge.
            Some(Width::Bits(own)) => own > bits.max(32) && !word.ends_with("size_t") && word != "long",
            _ => false,
        };
        let may_be_too_wide = |tokens: Expression<'_>, at: usize| match &tokens[at] {
            number if number.kind == TokenKind::Number => {
                integer(&number.text).is_none_or(|number| bits < 64 && number > u64::from(u32::MAX))
            }
            word => {
                word.is_word() && self.declarations(&word.text).iter().any(|own| is_too_wide(&own.type_word))
            }
        };
        self.is_cast_to(value, bits)
            || (!self.reaches(value, may_be_too_wide)
                && (bits >= 32 || self.is_narrow(value, bits, MAX_DEPTH)))
    }

    fn is_cast_to(&self, value: Expression<'_>, bits: u32) -> bool {
        cast(self.expanded(value)).is_some_and(|(target, _)| {
            let words: Vec<_> = target.iter().map(|word| &*word.text).collect();
            matches!(self.width_of(&words.join(" ")), Some(Width::Bits(own)) if own <= bits)
        })
    }

    /// Whether it fits a parameter that is narrower than `int`.
    fn is_narrow(&self, value: Expression<'_>, bits: u32, depth: usize) -> bool {
        let value = self.expanded(value);
        if self.number(value).is_some() || self.is_cast_to(value, bits) {
            return self.fits(value, bits);
        }
        let operators: Vec<_> = outer_indices(value).filter(|&at| at > 0 && is_binary(&value[at])).collect();
        if let [first, ..] = operators[..] {
            let bounds: Vec<_> = [0].into_iter().chain(operators.iter().map(|at| at + 1)).collect();
            let ends = operators.iter().copied().chain([value.len()]);
            let mut operands = bounds.iter().zip(ends).map(|(&start, end)| &value[start..end]);
            let is_uniform = operators.iter().all(|&at| value[at].text == value[first].text);
            return is_uniform
                && depth > 0
                && match &*value[first].text {
                    "|" => operands.all(|operand| self.is_narrow(operand, bits, depth - 1)),
                    "&" => operands
                        .any(|mask| self.number(mask).is_some_and(|mask| (0..1 << bits).contains(&mask))),
                    _ => false,
                };
        }
        let is_small = |declared: &Declared| matches!(self.width_of(&declared.type_word), Some(Width::Bits(own)) if own <= bits);
        match value {
            [only] if only.kind == TokenKind::Character => true,
            [first, ..] if first.is("sizeof") || first.is("strlen") => true,
            // An enumerator, or a constant of the system's.
            [name] if self.names.macros(&name.text).next().is_none() && self.is_constant(value) => true,
            [first, ..] if !first.is_word() => false,
            _ => {
                let index = outer_indices(value).last().filter(|&at| value[at].is("["));
                self.is_declared(&value[..index.unwrap_or(value.len())], is_small)
            }
        }
    }
}
