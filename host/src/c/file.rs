//! A C file as it is written.

use std::ops::Range;

use super::conditionals::{Conditional, Conditionals, Standing};
use super::directive::{Definition, Directive};
use super::includes::Include;
use super::token::{self, Token, tokenize};
use crate::base::source::Source;

pub struct CFile<'a> {
    /// What the tokens' spans point into.
    pub source: &'a Source,
    pub tokens: Vec<Token<'a>>,
    /// Outer ones first. Their lines count as in [`CFile::lines`].
    pub conditionals: Vec<Conditional>,
    /// The tokens of each line, and its standing.
    lines: Vec<(Range<usize>, Standing)>,
}

/// A directive or a line of code, once spliced lines are joined.
#[derive(Clone, Copy)]
pub struct Line<'t> {
    /// At least one.
    pub tokens: &'t [Token<'t>],
    /// The index of the first of them in [`CFile::tokens`].
    pub start: usize,
    pub directive: Option<Directive<'t>>,
    pub standing: Standing,
}

impl Line<'_> {
    /// Its bytes in the file.
    pub fn span(&self) -> Range<usize> {
        self.tokens[0].span.start..self.tokens[self.tokens.len() - 1].span.end
    }
}

impl<'a> CFile<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self::of_tokens(source, tokenize(&source.bytes))
    }

    /// A file that is made of only some of a source's lines.
    pub fn of_tokens(source: &'a Source, tokens: Vec<Token<'a>>) -> Self {
        let (mut conditionals, mut lines, mut start) = (Conditionals::default(), Vec::new(), 0);
        for line in token::lines(&tokens) {
            let standing = match Directive::read(line) {
                Some(directive) => conditionals.follow(&directive, lines.len()),
                None => conditionals.standing,
            };
            lines.push((start..start + line.len(), standing));
            start += line.len();
        }
        Self { source, tokens, conditionals: conditionals.all, lines }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines.iter().map(|(range, standing)| {
            let tokens = &self.tokens[range.clone()];
            Line { tokens, start: range.start, directive: Directive::read(tokens), standing: *standing }
        })
    }

    /// Whatever their condition, as are the macros and the includes.
    pub fn directives(&self) -> impl Iterator<Item = Directive<'_>> {
        self.lines().filter_map(|line| line.directive)
    }

    pub fn macros(&self) -> impl Iterator<Item = Definition<'_>> {
        self.directives().filter_map(|directive| match directive {
            Directive::Define(definition) => Some(definition),
            _ => None,
        })
    }

    /// Each with the token of its name. One that a macro names is left out.
    pub fn includes(&self) -> impl Iterator<Item = (Include, &Token<'_>)> {
        self.directives().filter_map(|directive| match directive {
            Directive::Include { operand: [name, ..], .. } => Some((Include::read(&name.text)?, name)),
            _ => None,
        })
    }

    /// Whether a macro keeps code of the file from being read twice.
    pub fn has_guard(&self) -> bool {
        let code: Vec<_> =
            self.lines().enumerate().filter(|(_, line)| line.directive.is_none()).map(|(at, _)| at).collect();
        let code_before = |line: &usize| code.partition_point(|at| at < line);
        let mut guards = self.conditionals.iter().filter(|conditional| conditional.runs_once);
        guards.any(|guard| guard.lines.get(1).map(code_before) > Some(code_before(&guard.lines[0])))
    }
}
