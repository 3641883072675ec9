//! Which set-ups of a mocked function may run before and after each of them, in one test.
//!
//! Functions and macros are followed through their calls. Every branch counts as taken, and all in a loop may come
//! before and after all else in it. A function that we cannot see called, such as a callback, may run at any time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::effects::Effects;
use super::verbs::FunctionId;
use crate::c::brackets::{outer_indices, step_over};
use crate::c::role::{HasRole, Role, looks_like_macro};
use crate::c::token::Token;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    SetUp,
    Test,
    TearDown,
    /// It runs only where it is called.
    Helper,
    /// It may run at any time.
    Escaping,
}

/// A function's or a macro's body.
pub struct Routine<'t> {
    pub name: &'t str,
    pub body: &'t [Token<'t>],
    pub part: Part,
    pub is_macro: bool,
    pub is_in_test_file: bool,
}

/// When something runs within its routine. In a loop that is all of the loop, and otherwise an empty range.
#[derive(Clone)]
struct Moment {
    routine: usize,
    tokens: Range<usize>,
}

struct SetUp {
    moment: Moment,
    effects: Effects,
    /// Of its name, if that is in the test file.
    offset: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Around {
    pub before: Effects,
    pub after: Effects,
}

impl Around {
    fn with(self, other: Self) -> Self {
        Self { before: self.before.with(other.before), after: self.after.with(other.after) }
    }

    fn both(effects: Effects) -> Self {
        Self { before: effects, after: effects }
    }
}

pub struct Flow<'t> {
    routines: &'t [Routine<'t>],
    /// For each routine's name, where it is called.
    callers: FxHashMap<&'t str, Vec<Moment>>,
    /// For each name, the routines that have it.
    namesakes: FxHashMap<&'t str, Vec<usize>>,
    set_ups: FxHashMap<FunctionId, Vec<SetUp>>,
}

/// What happens at a moment: a set-up, or a call of the routines with this name.
enum Event<'f> {
    SetUp(&'f SetUp),
    Call(&'f str),
}

impl<'t> Flow<'t> {
    /// `effects_at` says which set-up starts at a token of a routine.
    pub fn new(
        routines: &'t [Routine<'t>],
        effects_at: impl Fn(&Routine<'t>, usize) -> Option<(FunctionId, Effects)>,
    ) -> Self {
        let mut flow = Self {
            routines,
            callers: Default::default(),
            namesakes: Default::default(),
            set_ups: Default::default(),
        };
        for (index, routine) in routines.iter().enumerate() {
            flow.namesakes.entry(routine.name).or_default().push(index);
        }
        for (index, routine) in routines.iter().enumerate() {
            let loops = repeated_parts(routine.body);
            for (at, word) in routine.body.iter().enumerate().filter(|(_, token)| token.is_word()) {
                let around = loops.get(loops.partition_point(|part| part.end <= at));
                let tokens = around.filter(|part| part.start <= at).cloned().unwrap_or(at..at);
                let moment = Moment { routine: index, tokens };
                if let Some((function, effects)) = effects_at(routine, at) {
                    let offset = routine.is_in_test_file.then_some(word.span.start);
                    flow.set_ups.entry(function).or_default().push(SetUp { moment, effects, offset });
                } else if flow.namesakes.contains_key(&*word.text) && !is_run_by_unity(routine.body, at) {
                    flow.callers.entry(&word.text).or_default().push(moment);
                }
            }
        }
        flow
    }

    /// For the offset of each set-up in the test file. `anywhere` is what a function may meet besides.
    pub fn surroundings(&self, anywhere: impl Fn(FunctionId) -> Effects) -> FxHashMap<usize, Around> {
        let mut found = FxHashMap::default();
        for (function, set_ups) in &self.set_ups {
            self.follow(set_ups, anywhere(*function), &mut found);
        }
        found
    }

    /// Adds the surroundings of one function's set-ups to `found`. It visits only the routines that lead to one.
    fn follow(&self, set_ups: &[SetUp], anywhere: Effects, found: &mut FxHashMap<usize, Around>) {
        let totals = self.totals(set_ups);
        let mut events: FxHashMap<usize, Vec<(&Moment, Effects, Event<'_>)>> = FxHashMap::default();
        for set_up in set_ups {
            events.entry(set_up.moment.routine).or_default().push((
                &set_up.moment,
                set_up.effects,
                Event::SetUp(set_up),
            ));
        }
        for (name, total) in &totals {
            for call in self.callers.get(name).into_iter().flatten() {
                events.entry(call.routine).or_default().push((call, *total, Event::Call(name)));
            }
        }
        events
            .values_mut()
            .for_each(|list| list.sort_by_key(|(moment, ..)| (moment.tokens.start, moment.tokens.end)));

        let total_of = |wanted: &dyn Fn(Part) -> bool| {
            let routines =
                events.keys().map(|&index| &self.routines[index]).filter(|routine| wanted(routine.part));
            routines.fold(Effects::default(), |all, routine| all.with(totals[routine.name]))
        };
        let [set_up, tests, tear_down, escaping] = [Part::SetUp, Part::Test, Part::TearDown, Part::Escaping]
            .map(|one| total_of(&|part| part == one));
        let (anywhere, everything) = (Around::both(anywhere.with(escaping)), total_of(&|_| true));
        let start_of = |part| match part {
            Part::SetUp => Around { before: Effects::default(), after: tests.with(tear_down) },
            Part::Test => Around { before: set_up, after: tear_down },
            Part::TearDown => Around { before: set_up.with(tests), after: Effects::default() },
            Part::Helper => Around::default(),
            Part::Escaping => Around::both(everything),
        };

        // What the callers of each name add. It only grows, and can do so only a few times.
        let mut inherited: FxHashMap<&str, Around> = FxHashMap::default();
        let mut pending: indexmap::IndexSet<_> = events.keys().copied().collect();
        while let Some(index) = pending.pop() {
            let (routine, Some(list)) = (&self.routines[index], events.get(&index)) else { continue };
            let outer = start_of(routine.part).with(inherited.get(routine.name).copied().unwrap_or_default());
            for (around, (.., event)) in within(list).zip(list) {
                let around = around.with(outer).with(anywhere);
                match event {
                    Event::SetUp(set_up) => found.extend(set_up.offset.map(|offset| (offset, around))),
                    Event::Call(name) => {
                        let known = inherited.entry(name).or_default();
                        if std::mem::replace(known, known.with(around)) != *known {
                            pending.extend(&self.namesakes[name]);
                        }
                    }
                }
            }
        }
    }

    /// What the routines of each name may do, with all that they call.
    fn totals(&self, set_ups: &[SetUp]) -> FxHashMap<&'t str, Effects> {
        let mut totals: FxHashMap<&str, Effects> = FxHashMap::default();
        let mut pending: Vec<_> =
            set_ups.iter().map(|set_up| (set_up.moment.routine, set_up.effects)).collect();
        while let Some((index, effects)) = pending.pop() {
            let name = self.routines[index].name;
            let earlier = totals.get(name).copied();
            let total = earlier.unwrap_or_default().with(effects);
            if earlier != Some(total) {
                totals.insert(name, total);
                pending
                    .extend(self.callers.get(name).into_iter().flatten().map(|call| (call.routine, total)));
            }
        }
        totals
    }
}

/// For each of a routine's events, which are in order, what its other events may do before and after it.
fn within<T>(events: &[(&Moment, Effects, T)]) -> impl Iterator<Item = Around> {
    let sums = |all: &mut dyn Iterator<Item = Effects>| {
        let mut sums = vec![Effects::default()];
        all.for_each(|effects| sums.push(sums[sums.len() - 1].with(effects)));
        sums
    };
    let of_first = sums(&mut events.iter().map(|event| event.1));
    let of_last = sums(&mut events.iter().rev().map(|event| event.1));
    events.iter().map(move |(moment, ..)| {
        let earlier = events.partition_point(|(other, ..)| other.tokens.start < moment.tokens.end);
        let later =
            events.len() - events.partition_point(|(other, ..)| other.tokens.end <= moment.tokens.start);
        Around { before: of_first[earlier], after: of_last[later] }
    })
}

/// Whether the name at `at` is the operand of a `RUN_TEST`.
pub fn is_run_by_unity(tokens: &[Token<'_>], at: usize) -> bool {
    matches!(&tokens[..at], [.., runner, open] if runner.is("RUN_TEST") && open.is("("))
}

/// The outermost parts of a body that may run more than once. A macro may do that with its arguments.
fn repeated_parts(body: &[Token<'_>]) -> Vec<Range<usize>> {
    let count = |text| body.iter().filter(|token| token.is(text)).count();
    if count("goto") + count("setjmp") > 0 || count("{") != count("}") {
        return std::iter::once(0..body.len()).collect();
    }
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < body.len() {
        let end = match () {
            () if starts_loop(body, at) => at + length_of_statement(&body[at..]),
            () if body[at].is("(") => step_over(body, at),
            () => at,
        };
        if end > at {
            parts.push(at..end);
        }
        at = end.max(at + 1);
    }
    parts
}

/// Any macro that stands before a block or a statement may be one.
fn starts_loop(body: &[Token<'_>], at: usize) -> bool {
    let word = &*body[at].text;
    let starts_statement = at == 0 || [";", "{", "}", ")", ":", "else"].contains(&&*body[at - 1].text);
    if !starts_statement
        || body[at].role() != Role::Name
        || ["if", "else", "switch", "Try", "Catch"].contains(&word)
    {
        return false;
    }
    let has_arguments = body.get(at + 1).is_some_and(|next| next.is("("));
    let next = body.get(if has_arguments { step_over(body, at + 1) } else { at + 1 });
    ["for", "while", "do"].contains(&word)
        || next
            .is_some_and(|next| next.is("{") || (next.is_word() && (has_arguments || looks_like_macro(word))))
}

/// How many tokens the first statement has. It may take in more than the statement, but never less.
fn length_of_statement(tokens: &[Token<'_>]) -> usize {
    let goes_on = |end: usize| {
        tokens.get(end).is_some_and(|next| ["else", "while", "Catch", ",", ";"].contains(&&*next.text))
    };
    let ends = outer_indices(tokens).filter(|&at| tokens[at].is(";") || tokens[at].is("{"));
    ends.map(|at| step_over(tokens, at)).find(|&end| !goes_on(end)).unwrap_or(tokens.len())
}
