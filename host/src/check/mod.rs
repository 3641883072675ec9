//! Finds mistakes in `MOCK_EXPECT` before the compiler does.
//!
//! It reads a test file as it is written. Whatever a macro supplies is left to the compiler and the engine.

mod files;
mod flow;
mod rules;
mod unmocked;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::source::Source;
use crate::c::brackets::macro_arguments;
use crate::c::directive::Directive;
use crate::c::outline::Outline;
use crate::c::token::{Token, TokenKind};
use crate::c::{CFile, IncludePath, Line};
use crate::config::Options;
use crate::mock::model::{self, OutlinedClause, OutlinedFunction};
use crate::mock::plugin::builtin_clauses;
use crate::test_file::Conventions;
use crate::test_file::expectations::{ClauseUse, Expectation, KEYWORDS, expectations};
pub use files::FileChecker;
use flow::Endings;
pub use unmocked::{Headers, Meaning};

/// How many unknown names are compared with every function. The compiler finds a slip in any later one.
const MAX_SEARCHES: usize = 50;

/// How many are looked for in every header.
const MAX_ADVICE: usize = 10;

/// What a test file is checked against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// With none, no name is checked.
    pub mocks: &'a [model::Outline],
    /// The test has mocks besides these, so a function that none of these has may still exist.
    pub has_other_mocks: bool,
    /// Where the test's includes are, whose macros may stand for functions and clauses.
    pub include_path: &'a IncludePath,
    pub options: &'a Options,
    pub conventions: &'a Conventions,
}

/// The errors and warnings for one test file, in the order of its lines.
pub fn check(test: &CFile<'_>, context: Context<'_>) -> Vec<Diagnostic> {
    if !test.tokens.iter().any(|token| KEYWORDS.contains(&&*token.text)) {
        return Vec::new();
    }
    let functions = context.mocks.iter().flat_map(|mock| &mock.functions);
    let clauses = context.mocks.iter().flat_map(|mock| &mock.clauses);
    let mut checker = Checker {
        test: test.source,
        context,
        headers: Headers::new(test, context.options, context.include_path),
        functions: FxHashMap::default(),
        clauses: clauses.map(|clause| (clause.name.as_str(), clause)).collect(),
        unknown: FxHashMap::default(),
        endings: Endings::default(),
        branches: test.lines().filter(is_branch).map(|line| line.span().start).collect(),
        found: Vec::new(),
    };
    for function in functions {
        checker.functions.entry(&function.name).or_default().push(function);
    }
    for expectation in expectations(test, context.include_path) {
        checker.check(&expectation);
    }
    let outline = Outline::of(test);
    for (diagnostic, at) in flow::review(&outline, &checker.endings, context.conventions) {
        checker.report(diagnostic, at);
    }
    if let Some(keyword) = first_unclosed(test, &outline.code) {
        checker.report(Diagnostic::error(format!("this {} lacks a `)`", keyword.text)), keyword);
    }
    checker.found.sort_by_key(|(offset, _)| *offset);
    checker.found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

fn is_branch(line: &Line<'_>) -> bool {
    matches!(line.directive, Some(Directive::If(_) | Directive::Elif(_) | Directive::Else | Directive::Endif))
}

/// gcc would point at the end of the file. Brackets cannot be counted across the branches of an `#if`.
fn first_unclosed<'t>(test: &CFile<'_>, code: &'t [Token<'t>]) -> Option<&'t Token<'t>> {
    let is_unclosed = |&at: &usize| {
        matches!(&code[at..], [keyword, open, ..] if KEYWORDS.contains(&&*keyword.text) && open.is("("))
            && macro_arguments(&code[at..]).is_none()
    };
    let keyword = &code[(0..code.len()).find(is_unclosed)?];
    let mut later = test.lines().filter(|line| line.tokens[0].span.start > keyword.span.start);
    let has_branches = later
        .any(|line| matches!(line.directive, Some(Directive::If(_) | Directive::Elif(_) | Directive::Else)));
    (!has_branches).then_some(keyword)
}

struct Checker<'a> {
    test: &'a Source,
    context: Context<'a>,
    headers: Headers<'a>,
    /// A name has several meanings if the header declares it differently under different conditions.
    functions: FxHashMap<&'a str, Vec<&'a OutlinedFunction>>,
    clauses: FxHashMap<&'a str, &'a OutlinedClause>,
    /// For each name that no mock has, its error, unless it may be right.
    unknown: FxHashMap<String, Option<Diagnostic>>,
    endings: Endings,
    /// Where each branch of an `#if` starts or ends.
    branches: Vec<usize>,
    found: Vec<(usize, Diagnostic)>,
}

impl Checker<'_> {
    fn report(&mut self, diagnostic: Diagnostic, at: &Token<'_>) {
        self.found.push((at.span.start, diagnostic.at(self.test.locate(at.span.clone()))));
    }

    fn check(&mut self, expectation: &Expectation<'_>) {
        let meanings = expectation
            .function
            .and_then(|name| self.functions.get(&*name.text))
            .cloned()
            .unwrap_or_default();
        let described = |name: &str| match self.context.mocks {
            [] => builtin_clauses().iter().find(|clause| clause.name == name),
            _ => self.clauses.get(name).copied(),
        };
        let only = if let [only] = meanings[..] { Some(only) } else { None };
        let review = rules::review(expectation, only, described);
        for diagnostic in review.found {
            self.report(diagnostic, expectation.keyword);
        }
        if review.must_end_test {
            let start = expectation.keyword.span.start;
            let next_branch = self.branches.get(self.branches.partition_point(|&branch| branch < start));
            let end = next_branch.filter(|_| expectation.is_conditional);
            self.endings.insert(start, end.copied().unwrap_or(usize::MAX));
        }
        // Under its own condition, the code may meet other headers and other options.
        if self.context.mocks.is_empty() || expectation.is_conditional {
            return;
        }
        if self.clauses.is_empty() {
            let message = format!("{} needs the fluent syntax, which is off", expectation.keyword.text);
            let help = "set `:syntax:` to `:fluent` or `:both`";
            return self.report(Diagnostic::error(message).with_help(help), expectation.keyword);
        }
        match expectation.arguments[0] {
            [name] if name.is_word() && !self.functions.contains_key(&*name.text) => {
                self.check_unknown_function(name)
            }
            [name, open, ..] if open.is("(") && self.functions.contains_key(&*name.text) => {
                let error = Diagnostic::error(format!(
                    "{} takes the function's name alone",
                    expectation.keyword.text
                ));
                let help =
                    format!("write `{}({}, MOCK_CHECK_ARGS(...))`", expectation.keyword.text, name.text);
                self.report(error.with_help(help), open);
            }
            _ => {}
        }
        expectation.arguments[1..].iter().for_each(|argument| self.check_form(argument));
        for clause in &expectation.clauses {
            self.check_clause(clause, &meanings);
        }
    }

    /// Each of these would stop the compiler deep in our macros.
    fn check_form(&mut self, argument: &[Token<'_>]) {
        let after_clause = macro_arguments(argument).and_then(|(_, close)| argument.get(close + 1));
        if let Some(next) = after_clause.filter(|next| self.clauses.contains_key(&*next.text)) {
            self.report(Diagnostic::error(format!("a comma is missing before {}", next.text)), next);
        } else if let [name] = argument
            && self.clauses.contains_key(&*name.text)
        {
            self.report(Diagnostic::error(format!("{} needs its parentheses", name.text)), name);
        } else if let [value] = argument
            && matches!(value.kind, TokenKind::Number | TokenKind::String | TokenKind::Character)
        {
            let help = format!("write `MOCK_RETURNS({0})`, or `MOCK_CHECK_ARG(name, {0})`", value.text);
            self.report(Diagnostic::error("a value has to stand in a clause").with_help(help), value);
        }
    }

    fn check_unknown_function(&mut self, name: &Token<'_>) {
        if !self.unknown.contains_key(&*name.text) {
            let error = self.error_for_unknown(&name.text);
            self.unknown.insert(name.text.to_string(), error);
        }
        if let Some(error) = self.unknown[&*name.text].clone() {
            self.report(error, name);
        }
    }

    fn error_for_unknown(&self, name: &str) -> Option<Diagnostic> {
        const SLIP_OF_THE_HAND: usize = 2;
        if self.headers.is_alias(name) {
            return None;
        }
        let may_search = self.unknown.len() < MAX_SEARCHES;
        let likely = may_search.then(|| nearest(name, self.functions.keys().copied())).flatten();
        let is_slip =
            likely.is_some_and(|other| strsim::damerau_levenshtein(other, name) <= SLIP_OF_THE_HAND);
        if self.context.has_other_mocks && !is_slip {
            return None;
        }
        let error = Diagnostic::error(format!("there is no mock of a function `{name}`"));
        let advice = (self.unknown.len() < MAX_ADVICE).then(|| self.headers.advice(name)).flatten();
        Some(match advice {
            Some(advice) => error.with_help(advice),
            None => error.suggesting(name, likely),
        })
    }

    fn check_clause(&mut self, clause: &ClauseUse<'_>, meanings: &[&OutlinedFunction]) {
        let name = &clause.name.text;
        let Some(known) = self.clauses.get(&**name) else {
            let likely = nearest(name, self.clauses.keys().copied());
            // Any other word is taken for a macro from a header that was not found.
            if name.starts_with("MOCK_") || likely.is_some_and(|other| other.eq_ignore_ascii_case(name)) {
                let error = Diagnostic::error(format!("there is no clause `{name}`, or its plugin is off"));
                self.report(error.suggesting(name, likely), clause.name);
            }
            return;
        };
        let Some(function) = meanings.first() else { return };
        let mut parameters = meanings.iter().flat_map(|meaning| &meaning.parameters).map(String::as_str);
        if (known.needs_result || name == "MOCK_RETURNS")
            && !meanings.iter().any(|meaning| meaning.returns_value)
        {
            self.report(
                Diagnostic::error(format!("`{}` returns void, so it takes no {name}", function.name)),
                clause.name,
            );
        } else if let (true, Some([parameter])) = (known.on_parameter, clause.arguments.first())
            && !parameters.clone().any(|known| parameter.is(known))
        {
            let all =
                if function.parameters.is_empty() { "none".into() } else { function.parameters.join(", ") };
            let error =
                Diagnostic::error(format!("`{}` has no parameter `{}`", function.name, parameter.text));
            self.report(
                error.with_help(format!("it has {all}")).suggesting(&parameter.text, &mut parameters),
                parameter,
            );
        }
    }
}
