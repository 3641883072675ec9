//! Follows `#if` and its kin through one file, and knows an include guard.

use super::MAX_NESTING;
use super::directive::Directive;
use super::token::Tokenizer;

/// An `#if` with its other branches.
#[derive(Clone, Debug)]
pub struct Conditional {
    /// The lines of the `#if`, each `#elif` and `#else`, and the `#endif`, as they were numbered for `follow`.
    pub lines: Vec<usize>,
    /// It is an `#ifndef` whose branch defines that macro, as an include guard is.
    pub runs_once: bool,
}

impl Conditional {
    /// Whether a line comes after its `#if` and before its `#endif`.
    pub fn encloses(&self, line: usize) -> bool {
        self.lines[0] < line && self.lines[1..].last().is_none_or(|&end| line < end)
    }
}

/// What the conditionals around a line say of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// No compiler reads it, as under `#if 0`.
    pub is_ruled_out: bool,
    /// How many of the branches around it depend on macros.
    pub open_conditions: usize,
}

#[derive(Debug)]
struct Unclosed {
    index: usize,
    outer: Standing,
    /// Whether one of its branches so far is taken, if that is certain.
    is_decided: Option<bool>,
    unless_defined: Option<String>,
}

#[derive(Debug, Default)]
pub struct Conditionals {
    /// In the order in which they open.
    pub all: Vec<Conditional>,
    /// Of the code after the last directive.
    pub standing: Standing,
    unclosed: Vec<Unclosed>,
}

impl Conditionals {
    pub fn depth(&self) -> usize {
        self.unclosed.len()
    }

    /// Takes in the next directive, and returns its own standing. An `#else` stands outside its branches.
    pub fn follow(&mut self, directive: &Directive<'_>, line: usize) -> Standing {
        if let Directive::If(condition) = directive {
            let unless_defined = condition.unless_defined().map(String::from);
            let (index, outer) = (self.all.len(), self.standing);
            self.unclosed.push(Unclosed { index, outer, is_decided: Some(false), unless_defined });
            self.all.push(Conditional { lines: Vec::new(), runs_once: false });
        }
        let Some(innermost) = self.unclosed.last_mut() else { return self.standing };
        let (index, outer) = (innermost.index, innermost.outer);
        self.standing = match directive {
            Directive::If(condition) | Directive::Elif(condition) => innermost.enter(condition.constant()),
            Directive::Else => innermost.enter(Some(true)),
            Directive::Endif => self.unclosed.pop().map_or(outer, |closed| closed.outer),
            Directive::Define(definition) => {
                self.note_definition(&definition.name.text);
                return self.standing;
            }
            _ => return self.standing,
        };
        self.all[index].lines.push(line);
        outer
    }

    fn note_definition(&mut self, name: &str) {
        let around = self.unclosed.iter().rev().take(MAX_NESTING);
        for tested in around.filter(|unclosed| unclosed.unless_defined.as_deref() == Some(name)) {
            let conditional = &mut self.all[tested.index];
            conditional.runs_once |= conditional.lines.len() == 1;
        }
    }
}

impl Unclosed {
    /// The standing within the next branch. `holds` is the value of its test, if that is certain.
    fn enter(&mut self, holds: Option<bool>) -> Standing {
        let mut standing = self.outer;
        match (self.is_decided, holds) {
            (Some(true), _) | (_, Some(false)) => standing.is_ruled_out = true,
            (Some(false), Some(true)) => self.is_decided = holds,
            _ => {
                standing.open_conditions += 1;
                self.is_decided = holds;
            }
        }
        standing
    }
}

/// Whether the line at `offset` opens an include guard, and not a default for a setting.
///
/// Either its macro is named and defined as a guard's is, or it stands around all of the file.
pub fn is_include_guard(bytes: &[u8], offset: usize, is_first_in_file: bool) -> bool {
    let mut lines = Tokenizer::starting_at(bytes, offset).lines();
    let first = lines.next().unwrap_or_default();
    let Some(opening @ Directive::If(condition)) = Directive::read(&first) else { return false };
    let Some(name) = condition.unless_defined() else { return false };
    let stem = name.trim_end_matches('_').to_ascii_uppercase();
    let has_guard_name = ["_H", "_HPP", "_INCLUDED", "_GUARD"].iter().any(|end| stem.ends_with(end));

    let mut conditionals = Conditionals::default();
    conditionals.follow(&opening, 0);
    let reach = if is_first_in_file { usize::MAX } else { 2 };
    for (number, line) in (1..).zip(lines.by_ref().take(reach)) {
        let Some(directive) = Directive::read(&line) else { continue };
        conditionals.follow(&directive, number);
        if let Directive::Define(definition) = directive
            && has_guard_name
            && definition.name.is(name)
            && conditionals.depth() == 1
            // `#define PANEL_H 240` is a height.
            && definition.body.first().is_none_or(|value| value.is("1") || value.is(name))
        {
            return true;
        }
        if conditionals.depth() == 0 {
            return conditionals.all[0].runs_once && number > 2 && lines.next().is_none();
        }
    }
    false
}
