//! Finds the uses of `MOCK_EXPECT`, `MOCK_DEFAULT` and `MOCK_NEVER` in a test file, without preprocessing it.

use rustc_hash::FxHashSet;

use crate::c::brackets::macro_arguments;
use crate::c::directive::Directive;
use crate::c::expression::integer;
use crate::c::token::Token;
use crate::c::{CFile, Include, IncludePath};

/// The macros that take a function and clauses.
pub const KEYWORDS: [&str; 3] = ["MOCK_EXPECT", "MOCK_DEFAULT", "MOCK_NEVER"];

pub struct Expectation<'t> {
    /// One of the [`KEYWORDS`].
    pub keyword: &'t Token<'t>,
    /// `None` unless it is one plain word.
    pub function: Option<&'t Token<'t>>,
    pub clauses: Vec<ClauseUse<'t>>,
    /// As they are written: the function, and then the clauses.
    pub arguments: Vec<&'t [Token<'t>]>,
    /// A macro or a directive may add or remove clauses.
    pub is_partial: bool,
    /// It stands under an `#if` that may be false, or in a macro that may not be used.
    pub is_conditional: bool,
}

pub struct ClauseUse<'t> {
    pub name: &'t Token<'t>,
    pub arguments: Vec<&'t [Token<'t>]>,
}

/// Whether a file's own text has one of the [`KEYWORDS`], and does not define it.
pub fn uses_fluent_syntax(file: &CFile<'_>) -> bool {
    let is_keyword = |token: &Token<'_>| KEYWORDS.contains(&&*token.text);
    file.tokens.iter().any(is_keyword) && !file.macros().any(|own| is_keyword(own.name))
}

/// The test's includes are followed, as their macros may stand for functions and clauses.
pub fn expectations<'t>(file: &'t CFile<'t>, include_path: &IncludePath) -> Vec<Expectation<'t>> {
    let (tokens, macros, mut found) = (&file.tokens, macros_of(file, include_path), Vec::new());
    // A condition around Unity itself, as in Ceedling's `#ifdef TEST`, holds whenever the file is a test.
    let mut conditions_around_unity = 0;
    // Whatever starts inside an unclosed bracket is unclosed too, and need not be searched again.
    let mut searched_to = 0;
    for line in file.lines().filter(|line| !line.standing.is_ruled_out) {
        let conditions = line.standing.open_conditions;
        let is_unity =
            |name: &Token<'_>| Include::read(&name.text).is_some_and(|file| file.name == "unity.h");
        conditions_around_unity = match line.directive {
            Some(Directive::Include { operand, .. }) if is_unity(&operand[0]) => conditions,
            _ => conditions.min(conditions_around_unity),
        };
        let is_macro = |token: &Token<'_>| {
            macros.contains(&*token.text)
                || matches!(line.directive, Some(Directive::Define(around)) if around.has_parameter(token))
        };
        for (at, token) in (line.start..).zip(line.tokens) {
            let is_use =
                KEYWORDS.contains(&&*token.text) && tokens.get(at + 1).is_some_and(|open| open.is("("));
            if at < searched_to || !is_use || is_macro(token) {
                continue;
            }
            let Some((arguments, close)) = macro_arguments(&tokens[at..]) else {
                searched_to = if token.in_directive { line.start + line.tokens.len() } else { tokens.len() };
                continue;
            };
            searched_to = at + close;
            let is_conditional = token.in_directive || conditions > conditions_around_unity;
            found.push(read_expectation(token, &arguments, is_conditional, is_macro));
        }
    }
    found
}

fn read_expectation<'t>(
    keyword: &'t Token<'t>,
    arguments: &[&'t [Token<'t>]],
    is_conditional: bool,
    is_macro: impl Fn(&Token<'_>) -> bool,
) -> Expectation<'t> {
    let function = match arguments[0] {
        [word] if word.is_word() && !is_macro(word) && !word.is("__VA_ARGS__") => Some(word),
        _ => None,
    };
    let has_directive = arguments.iter().copied().flatten().any(Token::starts_directive);
    let mut expectation = Expectation {
        keyword,
        function,
        clauses: Vec::new(),
        arguments: arguments.into(),
        is_partial: has_directive,
        is_conditional,
    };
    for argument in arguments[1..].iter().filter(|argument| !argument.is_empty() && !has_directive) {
        match macro_arguments(argument) {
            Some((mut inner, _)) if argument[0].is_word() && !is_macro(&argument[0]) => {
                // A macro says nothing certain of a name or a count.
                for value in inner.iter_mut().filter(|value| value.iter().any(&is_macro)) {
                    *value = &[];
                }
                expectation.clauses.push(ClauseUse { name: &argument[0], arguments: inner });
            }
            _ => expectation.is_partial = true,
        }
    }
    expectation
}

/// The value of a whole number as it is written, such as `3`, `-1` or `(0x10u)`.
pub fn literal_integer(tokens: &[Token<'_>]) -> Option<i128> {
    let mut inner = tokens;
    while let [open, rest @ .., close] = inner
        && open.is("(")
        && close.is(")")
    {
        inner = rest;
    }
    let (sign, number) = match inner {
        [minus, number] if minus.is("-") => (-1, number),
        [number] => (1, number),
        _ => return None,
    };
    Some(sign * i128::from(integer(&number.text)?))
}

/// The macros of a test file and of all that it includes, as far as that is found. The engine's own do not count.
fn macros_of(test: &CFile<'_>, include_path: &IncludePath) -> FxHashSet<String> {
    let mut macros: FxHashSet<_> = test.macros().map(|definition| definition.name.text.to_string()).collect();
    let includes = test.includes().map(|(include, _)| include);
    for file in include_path.reach_from(&test.source.path, includes, |_| true) {
        macros.extend(file.macros.iter().cloned());
    }
    macros.retain(|name| !KEYWORDS.contains(&name.as_str()));
    macros
}
