//! Finds the uses of `MOCK_EXPECT`, `MOCK_DEFAULT` and `MOCK_NEVER` in a test file, without preprocessing it.

use rustc_hash::FxHashSet;

use crate::c::token::{Token, included, lines};
use crate::c::{CFile, IncludePath};

/// The macros that take a function and clauses.
pub const KEYWORDS: [&str; 3] = ["MOCK_EXPECT", "MOCK_DEFAULT", "MOCK_NEVER"];

pub struct Expectation<'t> {
    /// One of the [`KEYWORDS`].
    pub keyword: &'t Token<'t>,
    /// `None` unless it is one plain word.
    pub function: Option<&'t Token<'t>>,
    pub clauses: Vec<ClauseUse<'t>>,
    /// A macro or a directive may add or remove clauses.
    pub is_partial: bool,
    /// It stands under an `#if` that may be false, or in a macro that may not be used.
    pub is_conditional: bool,
}

pub struct ClauseUse<'t> {
    pub name: &'t Token<'t>,
    pub arguments: Vec<&'t [Token<'t>]>,
}

/// `macros` are the words that stand for something else.
pub fn expectations<'t>(tokens: &'t [Token<'t>], macros: &FxHashSet<String>) -> Vec<Expectation<'t>> {
    let mut found = Vec::new();
    // For each open conditional, whether its current branch is taken, if that is certain.
    let mut branches: Vec<Option<bool>> = Vec::new();
    let mut start = 0;
    // Whatever starts inside an unclosed bracket is unclosed too, and need not be searched again.
    let mut searched_to = 0;
    for line in lines(tokens) {
        follow_conditionals(line, &mut branches);
        let own_parameters = macro_parameters(line);
        let is_macro = |token: &Token<'_>| {
            macros.contains(&*token.text) || own_parameters.iter().any(|it| it.text == token.text)
        };
        for (at, token) in (start..).zip(line) {
            if at < searched_to || !KEYWORDS.contains(&&*token.text) || branches.contains(&Some(false)) {
                continue;
            }
            let rest =
                if token.in_directive { &tokens[at + 1..start + line.len()] } else { &tokens[at + 1..] };
            let (arguments, length) = split_arguments(rest);
            searched_to = at + length;
            if let Some(arguments) = arguments.filter(|_| !is_macro(token)) {
                let is_conditional = token.in_directive || branches.contains(&None);
                found.push(read_expectation(token, &arguments, is_conditional, is_macro));
            }
        }
        start += line.len();
    }
    found
}

fn follow_conditionals(line: &[Token<'_>], branches: &mut Vec<Option<bool>>) {
    let [hash, directive, rest @ ..] = line else { return };
    let literal =
        || if let [only] = rest { only.text.parse::<u32>().ok().map(|value| value != 0) } else { None };
    match &*directive.text {
        _ if !hash.starts_directive() => {}
        "if" => branches.push(literal()),
        "ifdef" | "ifndef" => branches.push(None),
        "else" | "elif" | "elifdef" | "elifndef" => {
            if let Some(branch) = branches.last_mut() {
                *branch = branch.filter(|_| directive.is("else")).map(|was_taken| !was_taken);
            }
        }
        // A condition around Unity itself, as in Ceedling's `#ifdef TEST`, holds whenever the file is a test.
        "include" if included(line).is_some_and(|(name, _)| name == "unity.h") => {
            branches.iter_mut().for_each(|branch| *branch = branch.or(Some(true)));
        }
        "endif" => drop(branches.pop()),
        _ => {}
    }
}

fn macro_parameters<'t>(line: &'t [Token<'t>]) -> &'t [Token<'t>] {
    match line {
        [hash, define, _, open, rest @ ..]
            if hash.starts_directive() && define.is("define") && open.is("(") && !open.after_space =>
        {
            rest.split(|token| token.is(")")).next().unwrap_or_default()
        }
        _ => &[],
    }
}

/// The arguments of the call that starts `tokens`, split as the preprocessor does, and how many tokens were read.
fn split_arguments<'t>(tokens: &'t [Token<'t>]) -> (Option<Vec<&'t [Token<'t>]>>, usize) {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0_usize);
    for (at, token) in tokens.iter().enumerate() {
        match &*token.text {
            "(" => depth += 1,
            _ if depth == 0 => return (None, 0),
            ")" | "," if depth == 1 => {
                arguments.push(&tokens[start..at]);
                start = at + 1;
                if token.is(")") {
                    return (Some(arguments), start);
                }
            }
            ")" => depth -= 1,
            _ => {}
        }
    }
    (None, tokens.len())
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
    let mut expectation =
        Expectation { keyword, function, clauses: Vec::new(), is_partial: has_directive, is_conditional };
    for argument in arguments[1..].iter().filter(|argument| !argument.is_empty() && !has_directive) {
        match split_arguments(&argument[1..]) {
            (Some(mut inner), _) if argument[0].is_word() && !is_macro(&argument[0]) => {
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
pub fn literal_count(tokens: &[Token<'_>]) -> Option<i128> {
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
    let digits = number.text.trim_end_matches(['u', 'U', 'l', 'L']).to_ascii_lowercase();
    let (radix, digits) = match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
        (Some(digits), _) => (16, digits),
        (_, Some(digits)) => (2, digits),
        _ => (if digits.starts_with('0') { 8 } else { 10 }, digits.as_str()),
    };
    i128::from_str_radix(digits, radix).ok().map(|value| sign * value)
}

/// The macros of a test file and of all that it includes, as far as that is found. The engine's own do not count.
pub fn macros_of(test: &CFile<'_>, include_path: &IncludePath) -> FxHashSet<String> {
    let mut macros: FxHashSet<_> = test.macros().map(|definition| definition.name.text.to_string()).collect();
    let includes = test.includes().map(|(include, _)| include);
    // Only a file that can be read is entered, so the walk cannot fail.
    let _ = include_path.walk(&test.source.path, includes, (), |_, found, ()| {
        let file = found.and_then(|path| include_path.read(path).ok());
        Ok(file.map(|file| macros.extend(file.macros.iter().cloned())))
    });
    macros.retain(|name| !KEYWORDS.contains(&name.as_str()));
    macros
}
