//! Finds the legacy calls of a test file, and joins each expectation with the calls that add to it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::names::Names;
use super::values::{Expression, Values};
use super::verbs::{FunctionId, Mocks, Verb};
use crate::c::CFile;
use crate::c::brackets::macro_arguments;
use crate::c::outline::{Outline, Scope};
use crate::c::token::Token;

#[derive(Clone)]
pub struct Argument<'t> {
    /// At least one.
    pub tokens: Expression<'t>,
    /// Its bytes from the `(` or `,` before it to the `,` or `)` after it, without those.
    pub outer: Range<usize>,
}

impl Argument<'_> {
    pub fn span(&self) -> Range<usize> {
        self.tokens[0].span.start..self.tokens[self.tokens.len() - 1].span.end
    }
}

pub struct Call<'t> {
    pub function: FunctionId,
    pub verb: Verb<'t>,
    /// From its name to its `)`.
    pub tokens: &'t [Token<'t>],
    pub arguments: Vec<Argument<'t>>,
    /// Where its function starts.
    pub scope_start: usize,
    /// If it is a statement that runs whenever its neighbours do, the bytes between the tokens around that.
    pub surroundings: Option<Range<usize>>,
    /// Where its statement ends, or else the call itself.
    pub end: usize,
}

impl Call<'_> {
    pub fn name(&self) -> &Token<'_> {
        &self.tokens[0]
    }

    pub fn span(&self) -> Range<usize> {
        self.name().span.start..self.tokens[self.tokens.len() - 1].span.end
    }

    pub fn values<'n>(&self, names: &'n Names) -> Values<'n> {
        Values { names, scope: self.scope_start..self.name().span.start }
    }
}

/// Calls that become one statement.
pub struct Group<'t> {
    pub head: Call<'t>,
    /// An expectation's waivers and outputs, or the further results of ignoring.
    pub followers: Vec<Call<'t>>,
    /// It is a `_StopIgnore` right before an expectation, which ends ignoring anyway.
    pub is_needless: bool,
}

impl<'t> Group<'t> {
    pub fn calls(&self) -> impl Iterator<Item = &Call<'t>> {
        [&self.head].into_iter().chain(&self.followers)
    }
}

struct Reader<'t> {
    code: &'t [Token<'t>],
    mocks: &'t Mocks<'t>,
    names: &'t Names,
    /// Where each directive starts.
    directives: Vec<usize>,
    scope_start: usize,
    groups: Vec<Group<'t>>,
    /// For each function, the group that a call could still join.
    open: FxHashMap<FunctionId, usize>,
    /// Where the last assignment starts.
    assignment: usize,
}

/// A call is in no group if it stands outside a function, among another's arguments, or around a directive.
pub fn groups<'t>(
    file: &CFile<'_>,
    outline: &'t Outline<'t>,
    mocks: &'t Mocks<'t>,
    names: &'t Names,
) -> Vec<Group<'t>> {
    let directives = file.tokens.iter().filter(|token| token.starts_directive());
    let mut reader = Reader {
        code: &outline.code,
        mocks,
        names,
        directives: directives.map(|hash| hash.span.start).collect(),
        scope_start: 0,
        groups: Vec::new(),
        open: FxHashMap::default(),
        assignment: 0,
    };
    for statement in &outline.statements {
        if statement.scope == Scope::File {
            reader.scope_start = outline.code[statement.tokens.start].span.start;
            reader.close_all();
        } else {
            reader.read(statement.tokens.clone());
        }
    }
    reader.groups
}

impl<'t> Reader<'t> {
    fn close_all(&mut self) {
        // Clearing would take as long as the map was ever large.
        self.open = FxHashMap::default();
    }

    fn has_directive(&self, bytes: Range<usize>) -> bool {
        let next = self.directives.partition_point(|&start| start < bytes.start);
        self.directives.get(next).is_some_and(|&start| start < bytes.end)
    }

    fn read(&mut self, statement: Range<usize>) {
        let tokens = &self.code[statement.clone()];
        let previous_end = self.code[..statement.start].last().map_or(0, |last| last.span.end);
        if self.has_directive(previous_end..tokens[tokens.len() - 1].span.end) {
            self.close_all();
        }
        let label = match tokens {
            [case, _, colon, ..] if case.is("case") && colon.is(":") => 3,
            [word, colon, ..] if word.is_word() && colon.is(":") => 2,
            _ => 0,
        };
        if label > 0 {
            self.close_all();
        }
        let (mut at, mut is_set_up) = (statement.start, false);
        while at < statement.end {
            let (word, rest) = (&self.code[at], &self.code[at..statement.end]);
            at += 1;
            let Some((function, verb)) = self.mocks.read(&word.text).filter(|_| word.is_word()) else {
                continue;
            };
            let Some((parts, close)) = macro_arguments(rest) else {
                if rest.get(1).is_some_and(|open| open.is("(")) {
                    // All that follows is among its arguments.
                    break;
                }
                continue;
            };
            let start = at - 1;
            at += close;
            let Some(mut call) = self.call(function, verb, &rest[..=close], &parts) else { continue };
            is_set_up = start == statement.start + label && at + 1 == statement.end && self.code[at].is(";");
            if is_set_up {
                let next = self.code.get(at + 1).map_or(self.code[at].span.end, |next| next.span.start);
                call.surroundings = Some(self.code[start - 1].span.end..next);
                call.end = self.code[at].span.end;
            }
            self.add(call);
        }
        if !is_set_up {
            self.pass_over(tokens);
        }
    }

    fn call(
        &self,
        function: FunctionId,
        verb: Verb<'t>,
        tokens: &'t [Token<'t>],
        parts: &[Expression<'t>],
    ) -> Option<Call<'t>> {
        let (mut arguments, mut separator) = (Vec::new(), 1);
        for part in parts.iter().filter(|_| tokens.len() > 3) {
            let next = separator + part.len() + 1;
            let outer = tokens[separator].span.end..tokens[next].span.start;
            arguments.push(part.first().map(|_| Argument { tokens: part, outer })?);
            separator = next;
        }
        let end = tokens[tokens.len() - 1].span.end;
        let call = Call {
            function,
            verb,
            tokens,
            arguments,
            scope_start: self.scope_start,
            surroundings: None,
            end,
        };
        Some(call).filter(|call| !self.has_directive(call.span()))
    }

    fn add(&mut self, call: Call<'t>) {
        let values = call.values(self.names);
        let all =
            |holds: &dyn Fn(Expression<'_>) -> bool| call.arguments.iter().all(|value| holds(value.tokens));
        // What an argument calls may call the mock, or set it up.
        if call.surroundings.is_none() || !all(&|value| !values.has_effects(value)) {
            self.close_all();
        }
        let open = self.open.remove(&call.function);
        let is_last = open == self.groups.len().checked_sub(1);
        if let Some(group) = open.map(|index| &mut self.groups[index]) {
            let can_move = self.assignment < group.head.span().start || all(&|value| values.is_fixed(value));
            match (group.head.verb, call.verb) {
                (Verb::Expect { .. }, Verb::IgnoreArg(_) | Verb::Output(..))
                | (Verb::Ignore { has_result: true }, Verb::Ignore { has_result: true })
                    if can_move =>
                {
                    self.open.extend(open.map(|index| (call.function, index)));
                    return group.followers.push(call);
                }
                (Verb::StopIgnore, Verb::Expect { .. }) => group.is_needless = is_last,
                _ => {}
            }
        }
        if call.surroundings.is_some() {
            self.open.insert(call.function, self.groups.len());
        }
        self.groups.push(Group { head: call, followers: Vec::new(), is_needless: false });
    }

    /// Of other statements, a call may move up only past a plain assignment.
    fn pass_over(&mut self, statement: &[Token<'_>]) {
        let values = Values { names: self.names, scope: self.scope_start..statement[0].span.start };
        let is_harmless = |tokens: Expression<'_>| !values.has_effects(tokens);
        let equals = statement.iter().position(|token| token.is("="));
        match (statement, equals) {
            ([name, next, .., last], Some(equals))
                if name.is_word()
                    && ["=", ".", "->", "["].contains(&&*next.text)
                    && last.is(";")
                    && is_harmless(&statement[..equals])
                    && is_harmless(&statement[equals + 1..]) =>
            {
                self.assignment = name.span.start;
            }
            _ => self.close_all(),
        }
    }
}
