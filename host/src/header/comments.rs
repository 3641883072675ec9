//! Finds the comment that belongs to a declaration, in the header as it is written.

use std::ops::Range;

use crate::base::source::Source;
use crate::c::MAX_NESTING;
use crate::c::brackets::{closing_bracket, outer_indices, role_at, step_over};
use crate::c::role::Role;
use crate::c::token::{Token, tokenize};

/// A header's tokens. Comments are what lies between them.
pub struct Written<'s> {
    source: &'s Source,
    pub tokens: Vec<Token<'s>>,
}

impl<'s> Written<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self { source, tokens: tokenize(&source.bytes) }
    }

    /// The index of the word that starts at an offset.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        let at = self.tokens.binary_search_by_key(&offset, |token| token.span.start).ok()?;
        (self.tokens[at].is_word() && !self.tokens[at].in_directive).then_some(at)
    }

    /// The tokens of a declaration, from any before `first` that belong to it, up to its `;` or body after `name`.
    pub fn declaration(&self, first: usize, name: usize) -> Range<usize> {
        let starts = |at: &usize| {
            *at == 0
                || self.tokens[at - 1].in_directive
                || matches!(
                    role_at(&self.tokens, at - 1),
                    Some(Role::Semicolon | Role::OpenBrace | Role::CloseBrace)
                )
                || self.line(self.tokens[*at].span.start) > self.line(self.tokens[at - 1].span.end) + 1
        };
        let ends = |at: &usize| {
            !self.tokens[*at].in_directive
                && matches!(role_at(&self.tokens, *at), Some(Role::Semicolon | Role::OpenBrace))
        };
        // Without a limit, each name of a long list would search all of it.
        let end = outer_indices(&self.tokens[name..]).map(|at| name + at).take(MAX_NESTING).find(ends);
        let start = (0..=first).rev().take(MAX_NESTING).find(starts);
        start.unwrap_or(first)..end.unwrap_or_else(|| step_over(&self.tokens, name + 1))
    }

    /// The same for a call of a macro that has its lines to itself and no `;`, up to its `)`.
    pub fn macro_call(&self, name: usize) -> Option<Range<usize>> {
        let is_call =
            self.tokens[name].starts_line && role_at(&self.tokens, name + 1) == Some(Role::OpenParen);
        let close = is_call.then(|| closing_bracket(&self.tokens, name + 1))??;
        let is_apart = |next: &Token<'_>| next.starts_line && !next.is("(");
        self.tokens.get(close + 1).is_none_or(is_apart).then_some(name..close)
    }

    /// The comment right above a declaration, or else the one after it on its line.
    pub fn doc(&self, declaration: &Range<usize>) -> Option<String> {
        self.above(declaration.start).or_else(|| self.beside(declaration.end + 1))
    }

    /// The same for a parameter, whose comment may also stand on either side of it within a line.
    pub fn parameter_doc(&self, parameter: &Range<usize>) -> Option<String> {
        let ends_line = self.tokens.get(parameter.end + 1).is_some_and(|next| next.starts_line);
        let is_last = role_at(&self.tokens, parameter.end) == Some(Role::CloseParen);
        let before = || match self.tokens[parameter.start].starts_line {
            true => self.above(parameter.start),
            false => self.text(&self.comments_before(parameter.start)),
        };
        let after_comma = || self.beside(parameter.end + 1).filter(|_| ends_line && !is_last);
        self.text(&self.comments_before(parameter.end)).or_else(after_comma).or_else(before)
    }

    fn line(&self, offset: usize) -> usize {
        self.source.line_of(offset)
    }

    /// The comments between the token at `at` and the one before it.
    fn comments_before(&self, at: usize) -> Vec<Range<usize>> {
        let bytes = &self.source.bytes;
        let mut start =
            at.checked_sub(1).map_or(0, |at| self.tokens.get(at).map_or(bytes.len(), |token| token.span.end));
        let gap = &bytes[..self.tokens.get(at).map_or(bytes.len(), |token| token.span.start)];
        let mut comments = Vec::new();
        while start < gap.len() {
            let length = match &gap[start..] {
                [b'/', b'*', rest @ ..] => {
                    rest.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |end| end + 2)
                }
                [b'/', b'/', rest @ ..] => rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                _ => {
                    start += 1;
                    continue;
                }
            };
            comments.push(start..start + 2 + length);
            start += 2 + length;
        }
        comments
    }

    /// How many of the comments before a token are about what came before them.
    fn count_trailing(&self, at: usize, comments: &[Range<usize>]) -> usize {
        let previous = at.checked_sub(1).and_then(|at| self.tokens.get(at));
        let line = previous.map(|token| self.line(token.span.end));
        let trails = |comment: &&Range<usize>| {
            Some(self.line(comment.start)) == line
                || matches!(self.source.bytes[(*comment).clone()], [_, _, b'*' | b'/' | b'!', b'<', ..])
        };
        comments.iter().take_while(trails).count()
    }

    fn beside(&self, at: usize) -> Option<String> {
        let comments = self.comments_before(at);
        self.text(&comments[..self.count_trailing(at, &comments)])
    }

    /// One block comment, or a run of `//` lines, with no empty line after it.
    fn above(&self, at: usize) -> Option<String> {
        let comments = self.comments_before(at);
        let comments = &comments[self.count_trailing(at, &comments)..];
        let is_line = |comment: &Range<usize>| self.source.bytes[comment.start + 1] == b'/';
        let (mut first, mut next_start) = (comments.len(), self.tokens.get(at)?.span.start);
        while let Some(comment) = comments[..first].last()
            && self.line(comment.end) + 1 >= self.line(next_start)
            && comments.get(first).is_none_or(|next| is_line(next) && is_line(comment))
        {
            (first, next_start) = (first - 1, comment.start);
        }
        self.text(&comments[first..])
    }

    fn text(&self, comments: &[Range<usize>]) -> Option<String> {
        let each = comments
            .iter()
            .map(|comment| bare(&String::from_utf8_lossy(&self.source.bytes[comment.clone()])));
        Some(each.collect::<Vec<_>>().join("\n").trim().to_owned()).filter(|text| !text.is_empty())
    }
}

/// A comment without what opens and closes it, and without the star or the indent at the start of each line.
fn bare(comment: &str) -> String {
    let (opening, rest) = comment.split_at(2);
    let rest =
        if opening == "/*" { rest.strip_suffix("*/").unwrap_or(rest).trim_end_matches('*') } else { rest };
    let inside = rest.trim_start_matches(['*', '/', '!']);
    let inside = inside.strip_prefix('<').filter(|_| inside.len() < rest.len()).unwrap_or(inside);
    let inside = inside.replace("\r\n", "\n");
    let lines = inside.split(['\n', '\r']).map(|line| line.trim().trim_start_matches('*').trim_start());
    lines.collect::<Vec<_>>().join("\n")
}
