//! Finds statements at the end of a test that can have no effect.

use rustc_hash::FxHashSet;

use crate::base::diagnostic::Diagnostic;
use crate::c::brackets::{outer_indices, step_over};
use crate::c::outline::Outline;
use crate::c::token::Token;

const TEST_PREFIXES: [&str; 3] = ["test", "spec", "should"];

/// A statement that stands directly in a function's body. A block counts as part of the statement that opens it.
type Statement<'t> = &'t [Token<'t>];

/// `endings` are the offsets of the expectations that have to be met, and then end their test.
pub fn review<'t>(outline: &'t Outline<'t>, endings: &FxHashSet<usize>) -> Vec<(Diagnostic, &'t Token<'t>)> {
    let functions = functions(outline);
    let statements = functions.iter().flat_map(|(_, statements)| statements);
    let calls = statements.flat_map(|statement| statement.windows(2)).filter(|pair| pair[1].is("("));
    let called: FxHashSet<_> = calls.map(|pair| &*pair[0].text).collect();

    let mut found = Vec::new();
    for (name, statements) in &functions {
        // What a helper sets up may be met after it has returned.
        if TEST_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !called.contains(name) {
            found.extend(assertion_after_the_end(statements, endings));
            found.extend(order_after_the_expectations(statements));
        }
    }
    found
}

fn assertion_after_the_end<'t>(
    statements: &[Statement<'t>],
    endings: &FxHashSet<usize>,
) -> Option<(Diagnostic, &'t Token<'t>)> {
    let ending = statements.iter().position(|statement| endings.contains(&statement[0].span.start))?;
    let is_idle = |statement: &Statement<'_>| {
        statement[0].text.starts_with("TEST_") && !has_call(&statement[2.min(statement.len())..])
    };
    let last_busy = statements.iter().rposition(|statement| !is_idle(statement))?;
    // With nothing in between that could meet it, the expectation is for tearDown.
    let could_meet = |statement: &Statement<'_>| !is_set_up(statement) && has_call(statement);
    if !statements[ending..=last_busy].iter().any(could_meet) {
        return None;
    }
    let assertion =
        statements[last_busy + 1..].iter().find(|statement| statement[0].text.starts_with("TEST_ASSERT"))?;
    let error = Diagnostic::error(
        "this assertion can never run, as the test has to meet a MOCK_END_TEST first. Use MOCK_LEAVE() in its place, \
         and call the code in MOCK_RUN(...)",
    );
    Some((error, &assertion[0]))
}

fn order_after_the_expectations<'t>(statements: &[Statement<'t>]) -> Option<(Diagnostic, &'t Token<'t>)> {
    let switch = statements.iter().position(|statement| statement[0].is("MOCK_ENFORCE_ORDER"))?;
    let is_expectation = |token: &&Token<'_>| token.text.to_ascii_lowercase().contains("expect");
    let count = |part: &[Statement<'_>]| part.iter().copied().flatten().filter(is_expectation).count();
    (count(&statements[..switch]) > 1 && count(&statements[switch..]) == 0).then(|| {
        let message = "MOCK_ENFORCE_ORDER() orders only the expectations that follow it. Move it above them";
        (Diagnostic::warning(message), &statements[switch][0])
    })
}

fn is_set_up(statement: Statement<'_>) -> bool {
    statement[0].text.starts_with("MOCK_") && !statement[0].is("MOCK_RUN")
}

/// A cast of a bracketed value looks like a call, and counts as one.
fn has_call(tokens: &[Token<'_>]) -> bool {
    let is_callee =
        |token: &Token<'_>| (token.is_word() && !token.is("sizeof")) || token.is(")") || token.is("]");
    tokens.windows(2).any(|pair| is_callee(&pair[0]) && pair[1].is("("))
}

/// The name and the statements of each function.
fn functions<'t>(outline: &'t Outline<'t>) -> Vec<(&'t str, Vec<Statement<'t>>)> {
    let function = |(name, body): (&'t Token<'t>, &'t [Token<'t>])| {
        let (mut statements, mut start) = (Vec::new(), 0);
        for at in outer_indices(body).filter(|&at| body[at].is(";") || body[at].is("{")) {
            let end = step_over(body, at);
            statements.push(&body[start..end]);
            start = end;
        }
        (&*name.text, statements)
    };
    outline.bodies().map(function).collect()
}
