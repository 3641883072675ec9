//! The expectations that the calls which were let through would have met.

use serde_json::json;

use super::LetThrough;
use super::clauses::Expectation;
use super::message::Hex;
use super::scope::Scope;
use super::show::Memory;
use crate::suite::Suggestion;
use crate::suite::report::rounds;
use crate::templates::render;

/// How many calls are suggested of those that go on without end, and never repeat.
const START_OF_ENDLESS: usize = 50;

pub fn suggestions(calls: &[LetThrough], memory: &Memory<'_>, scope: &Scope<'_>) -> Vec<Suggestion> {
    let expect = |at: usize, stops_loop| {
        Expectation::of(&calls[at], stops_loop, &memory.during(&calls[at].call), scope)
    };
    let is_endless = calls.iter().any(|call| call.how.is_endless);
    let last = is_endless
        .then(|| end_of_first_round(calls, |one, other| expect(one, false) == expect(other, false)));
    let calls = last.map_or(calls, |last| &calls[..=last]);
    let place = |call: &LetThrough| (call.stage, call.how.due_line.as_ref().map(Hex::size));
    let mut expectations = (0..calls.len()).map(|at| expect(at, Some(at) == last));
    let suggest = |group: &[LetThrough]| {
        let (stage, before_line) = place(&group[0]);
        let code = code_of(&Vec::from_iter(expectations.by_ref().take(group.len())));
        Suggestion { stage, before_line, code }
    };
    calls.chunk_by(|one, next| place(one) == place(next)).map(suggest).collect()
}

/// The index of the call that begins the second round of the loop which has made the most calls.
fn end_of_first_round(calls: &[LetThrough], are_alike: impl Fn(usize, usize) -> bool) -> usize {
    let functions: Vec<_> = calls.iter().map(|call| &call.call.function).collect();
    let (mut start, mut loops) = (0, Vec::new());
    for (round, times) in rounds(&functions) {
        if times > 2 {
            loops.push((round.len() * times, start, round.len()));
        }
        start += round.len() * times;
    }
    let Some((_, start, length)) = loops.into_iter().max() else {
        return START_OF_ENDLESS.min(calls.len() - 1);
    };
    // A call before the loop may be of the function that ends each round, but hardly with the same arguments.
    (start..start + length).find(|&at| are_alike(at, at + length)).unwrap_or(start) + length
}

fn code_of(expectations: &[Expectation]) -> String {
    let mut blocks = Vec::new();
    for (round, times) in rounds(expectations) {
        // Within a loop too, a call that repeats has a count.
        let same_calls = round.chunk_by(PartialEq::eq);
        let (count, times) = if round.len() == 1 { (times, 1) } else { (1, times) };
        let statements: Vec<_> = same_calls.map(|same| same[0].statement(count * same.len())).collect();
        blocks.push(json!({ "statements": statements, "times": times, "is_loop": times > 1 }));
    }
    render("test/suggestion.c", &json!({ "blocks": blocks })).expect("a test renders this template")
}
