//! Finds statements at the end of a test that can have no effect.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::Diagnostic;
use crate::c::brackets::{closing_bracket, outer_indices, step_over};
use crate::c::outline::Outline;
use crate::c::token::Token;
use crate::test_file::Conventions;

const BRACKETED_KEYWORDS: [&str; 5] = ["for", "if", "sizeof", "switch", "while"];
const TYPE_ENDINGS: [&str; 10] =
    ["*", "bool", "char", "double", "float", "int", "long", "short", "signed", "unsigned"];

/// A statement that stands directly in a function's body. A block counts as part of the statement that opens it.
type Statement<'t> = &'t [Token<'t>];

/// The expectations that have to be met, and then end their test. For the offset of each, the offset up to which it
/// is compiled together with the code after it.
pub type Endings = FxHashMap<usize, usize>;

pub fn review<'t>(
    outline: &'t Outline<'t>,
    endings: &Endings,
    conventions: &Conventions,
) -> Vec<(Diagnostic, &'t Token<'t>)> {
    let functions: Vec<_> = outline.bodies().map(|(name, body)| (&*name.text, statements(body))).collect();
    let statements = functions.iter().flat_map(|(_, statements)| statements);
    let calls = statements.flat_map(|statement| statement.windows(2)).filter(|pair| pair[1].is("("));
    let called: FxHashSet<_> = calls.map(|pair| &*pair[0].text).collect();

    let can_leave = outline.bodies().flat_map(|(_, body)| body).any(|token| token.is("MOCK_LEAVE"));

    let test_names = LazyCell::new(|| conventions.test_names());
    let is_test = |name| test_names.as_ref().is_ok_and(|names| names.is_found_in(name) == Ok(true));

    let mut found = Vec::new();
    for (name, statements) in &functions {
        if can_leave {
            found.extend(statements.iter().flat_map(|statement| assertions_that_leaving_skips(statement)));
        }
        let idle = [assertion_after_the_end(statements, endings), order_after_the_expectations(statements)];
        // What a helper sets up may be met after it has returned.
        found.extend(idle.into_iter().flatten().filter(|_| !called.contains(name) && is_test(name)));
    }
    found
}

fn assertion_after_the_end<'t>(
    statements: &[Statement<'t>],
    endings: &Endings,
) -> Option<(Diagnostic, &'t Token<'t>)> {
    let ending = statements.iter().position(|statement| endings.contains_key(&statement[0].span.start))?;
    let is_idle = |statement: &Statement<'_>| statement.iter().any(is_unity_macro) && !has_call(statement);
    let last_busy = statements.iter().rposition(|statement| !is_idle(statement))?;
    // With nothing in between that could meet it, the expectation is for tearDown.
    let could_meet = |statement: &Statement<'_>| !is_set_up(statement) && has_call(statement);
    if !statements[ending..=last_busy].iter().any(could_meet) {
        return None;
    }
    let assertion =
        statements[last_busy + 1..].iter().copied().flatten().find(|token| is_assertion(token))?;
    let error = Diagnostic::error(
        "this assertion can never run, as the test has to meet a MOCK_END_TEST first. Use MOCK_LEAVE() in its place, \
         and call the code in MOCK_RUN(...)",
    );
    (assertion.span.start < endings[&statements[ending][0].span.start]).then_some((error, assertion))
}

/// Wherever `MOCK_LEAVE` strikes in a `MOCK_RUN`, an assertion at its end does not run.
fn assertions_that_leaving_skips<'t>(
    tokens: Statement<'t>,
) -> impl Iterator<Item = (Diagnostic, &'t Token<'t>)> {
    let runs = (0..tokens.len()).filter(move |&at| tokens[at].is("MOCK_RUN"));
    runs.filter_map(move |at| {
        let mut inside = tokens.get(at + 2..closing_bracket(tokens, at + 1)?)?;
        if inside.first()?.is("{") && step_over(inside, 0) == inside.len() {
            inside = inside.get(1..inside.len() - 1)?;
        }
        let last = *statements(inside).last()?;
        let assertion = last.iter().find(|token| is_assertion(token))?;
        let message = "MOCK_LEAVE() would skip this assertion. Move it after the MOCK_RUN(...)";
        (is_assertion(&last[0]) || !has_call(last)).then(|| (Diagnostic::error(message), assertion))
    })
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

fn is_unity_macro(token: &Token<'_>) -> bool {
    token.text.starts_with("TEST_")
}

fn is_assertion(token: &Token<'_>) -> bool {
    token.text.starts_with("TEST_ASSERT")
}

/// Whether the tokens may call code other than Unity's. A cast to a type that does not look like one counts as a call.
fn has_call(tokens: &[Token<'_>]) -> bool {
    let is_constant = |word: &str| word.trim_start_matches('U').starts_with("INT") && word.ends_with("_C");
    let ends_type = |token: &Token<'_>| token.text.ends_with("_t") || TYPE_ENDINGS.contains(&&*token.text);
    let is_callee = |at: usize| match &*tokens[at].text {
        ")" => !tokens[..at].last().is_some_and(ends_type),
        "]" => true,
        word => {
            tokens[at].is_word()
                && !(is_unity_macro(&tokens[at]) || is_constant(word) || BRACKETED_KEYWORDS.contains(&word))
        }
    };
    (1..tokens.len()).any(|at| tokens[at].is("(") && is_callee(at - 1))
}

fn statements<'t>(body: &'t [Token<'t>]) -> Vec<Statement<'t>> {
    let (mut statements, mut start) = (Vec::new(), 0);
    for at in outer_indices(body).filter(|&at| body[at].is(";") || body[at].is("{")) {
        let end = step_over(body, at);
        statements.push(&body[start..end]);
        start = end;
    }
    // In a macro's argument, the last one needs no semicolon.
    if start < body.len() {
        statements.push(&body[start..]);
    }
    statements
}
