//! Finds the tests, fixtures and includes among the tokens of a test file.

use indexmap::{IndexMap, IndexSet};

use super::cases::{self, MAX_TESTS};
use super::directives::{compiled_tokens, macros_define_tests};
use super::{Call, Fixtures, Function, Include, Mention, RunnerOptions, Test, TestFile};
use crate::c::brackets::closing_bracket;
use crate::c::token::tokenize;
use crate::c::token::{Token, TokenKind, included, lines};
use crate::diagnostic::{Diagnostic, Location, Result};
use crate::source::Source;

pub(super) const SOURCE_FILE: &str = "TEST_SOURCE_FILE";

/// A test file's tokens, as written or preprocessed.
pub(super) struct Text<'a> {
    pub original: &'a Source,
    /// What the tokens' spans point into.
    pub bytes: &'a [u8],
    pub tokens: &'a [Token<'a>],
    /// The line of `original` that an offset in `bytes` comes from.
    pub line_of: &'a dyn Fn(usize) -> usize,
}

pub(super) fn as_written(source: &Source, options: &RunnerOptions) -> Result<TestFile> {
    let tokens = tokenize(&source.bytes);
    let line_of = |offset| source.line_of(offset);
    let text = Text { original: source, bytes: &source.bytes, tokens: &tokens, line_of: &line_of };
    Ok(TestFile {
        needs_preprocessing: macros_define_tests(&tokens, &options.test_names()?)?,
        ..text.read(options)?
    })
}

/// All that is said about one function that is named like a test.
#[derive(Default)]
struct Candidate<'t> {
    name: Option<&'t Token<'t>>,
    parameters: String,
    is_defined: bool,
    is_static: bool,
    /// It has a plain prototype, so another file may define it.
    is_announced: bool,
    calls: Vec<String>,
}

impl Candidate<'_> {
    fn declare(&mut self, is_defined: bool, is_static: bool) {
        // A second definition belongs to another branch of a conditional.
        let is_alternative = self.is_defined && is_defined;
        self.is_static =
            if is_alternative { self.is_static && is_static } else { self.is_static || is_static };
        self.is_defined |= is_defined;
    }
}

/// `RESULT NAME(PARAMETERS)`, by the indices of its tokens.
struct Signature {
    name: usize,
    open: usize,
    close: usize,
}

impl<'t> Text<'t> {
    pub fn read(&self, options: &RunnerOptions) -> Result<TestFile> {
        let mut file = TestFile {
            path: self.original.path.clone(),
            includes: self.includes(),
            macro_includes: self.macro_includes(),
            source_files: self.mentions(SOURCE_FILE),
            include_paths: self.include_paths(),
            ..TestFile::default()
        };
        let code = compiled_tokens(self.tokens);
        for (function, candidate) in self.candidates(&code, options, &mut file)? {
            self.add_tests(function, candidate, options, &mut file)?;
        }
        if file.tests.is_empty() {
            let call = Call::Impossible(format!("Test file '{}' contains no tests.", file.path.display()));
            let name = String::from(super::EMPTY_WARNING);
            file.tests.push(Test { function: name.clone(), name, line: 1, call });
        }
        Ok(file)
    }

    fn locate(&self, token: &Token<'_>) -> Location {
        if std::ptr::eq(self.bytes, &*self.original.bytes) {
            self.original.locate(token.span.clone())
        } else {
            self.original.locate_line((self.line_of)(token.span.start))
        }
    }

    pub fn include_paths(&self) -> Vec<Mention> {
        self.mentions("TEST_INCLUDE_PATH")
    }

    pub fn includes(&self) -> Vec<Include> {
        let mut seen = IndexSet::new();
        let include = |line: &[Token<'_>]| {
            let (name, file) = included(line)?;
            let (name, is_system) = (name.trim().to_owned(), file.kind == TokenKind::HeaderName);
            seen.insert(name.clone()).then(|| Include { name, is_system, location: self.locate(file) })
        };
        lines(self.tokens).filter_map(include).collect()
    }

    fn macro_includes(&self) -> Vec<Mention> {
        let defines =
            lines(self.tokens).filter(|line| line[0].in_directive && line.len() > 3 && line[1].is("define"));
        let texts: IndexMap<_, _> = defines.map(|line| (&line[2].text, &line[2..])).collect();
        let include = |line: &[Token<'_>]| {
            let [hash, directive, first, ..] = line else { return None };
            let is_named = hash.starts_directive() && directive.is("include") && first.is_word();
            let name = || self.spell(texts.get(&first.text).copied().unwrap_or(&line[2..]));
            is_named.then(|| Mention { name: name(), location: self.locate(first) })
        };
        lines(self.tokens).filter_map(include).collect()
    }

    fn mentions(&self, macro_name: &str) -> Vec<Mention> {
        let mention = |words: &[Token<'_>]| {
            let [name, open, path] = words else { return None };
            let text =
                unquoted(path).filter(|_| name.is(macro_name) && open.is("(") && !name.in_directive)?;
            Some(Mention { name: text.replace(r"\\", "/").replace('\\', "/"), location: self.locate(path) })
        };
        self.tokens.windows(3).filter_map(mention).collect()
    }

    /// Walks the file's declarations.
    ///
    /// A definition counts inside any braces but those that are surely a class's: macros and conditionals can
    /// make the braces seem unbalanced, and must not hide the tests after them.
    fn candidates(
        &self,
        code: &'t [Token<'t>],
        options: &RunnerOptions,
        file: &mut TestFile,
    ) -> Result<IndexMap<&'t str, Candidate<'t>>> {
        let names = options.test_names()?;
        let mut candidates: IndexMap<&str, Candidate<'_>> = IndexMap::new();
        let mut scopes = Vec::new();
        let count = |brace| code.iter().filter(|token| token.is(brace)).count();
        let is_balanced = count("{") == count("}");
        let mut pending: Option<(&Token<'_>, Vec<String>)> = None;
        let (mut at, mut head, mut call_count) = (0, 0, 0);
        while let Some(token) = code.get(at) {
            if cases::MACROS.contains(&&*token.text) && code.get(at + 1).is_some_and(|open| open.is("(")) {
                let (calls, close) = self.calls_at(code, at)?;
                call_count += calls.len();
                if call_count > MAX_TESTS {
                    return Err(cases::too_many().at(self.locate(token)));
                }
                pending.get_or_insert((token, Vec::new())).1.extend(calls);
                (at, head) = (close, close + 1);
            } else if let Some(Signature { name, open, close }) = signature_at(code, at)
                && !(is_balanced && scopes.last() == Some(&Scope::Class))
            {
                let is_defined = !code.get(close + 1).is_some_and(|next| next.is(";") || next.is(","));
                note_fixture(&token.text, &code[name].text, options, &mut file.fixtures);
                let is_test = token.is("void")
                    && (is_defined || !scopes.contains(&Scope::Block))
                    && !is_reserved(&code[name].text, options)
                    && names.is_found_in(&code[name].text)?;
                if is_test {
                    let candidate = candidates.entry(&code[name].text).or_default();
                    if !candidate.is_defined {
                        candidate.name = Some(&code[name]);
                        candidate.parameters = self.spell(&code[open + 1..close]);
                    }
                    candidate.declare(is_defined, is_static(self.after_last_directive(&code[head..name])));
                    candidate.is_announced |= head == at || token.starts_line;
                    candidate.calls.extend(pending.take().into_iter().flat_map(|(_, calls)| calls));
                }
                at = close;
            } else if matches!(&*token.text, "{" | "}" | ";") {
                if token.is("{") {
                    scopes.push(Scope::opened_by(&code[head..at]));
                } else if token.is("}") {
                    scopes.pop();
                }
                if let Some((first, _)) = pending.take_if(|_| head != at) {
                    file.notices.push(self.stray_cases(first, options));
                }
                head = at + 1;
            }
            at += 1;
        }
        file.notices.extend(pending.map(|(first, _)| self.stray_cases(first, options)));
        Ok(candidates)
    }

    /// The part of a declaration that no directive interrupts. What stands before that may be conditional.
    fn after_last_directive<'c>(&self, head: &'c [Token<'c>]) -> &'c [Token<'c>] {
        let index_of =
            |token: &Token<'_>| self.tokens.partition_point(|other| other.span.start < token.span.start);
        let is_apart = |pair: &[Token<'_>]| index_of(&pair[1]) != index_of(&pair[0]) + 1;
        &head[head.windows(2).rposition(is_apart).map_or(0, |before| before + 1)..]
    }

    /// The calls that the macro at `at` stands for, and the index of its closing parenthesis.
    fn calls_at(&self, code: &[Token<'_>], at: usize) -> Result<(Vec<String>, usize)> {
        let name = &code[at];
        let unclosed = || Diagnostic::error(format!("this `{}` is never closed", name.text));
        let calls = closing_bracket(code, at + 1)
            .ok_or_else(unclosed)
            .and_then(|close| Ok((cases::expand(&name.text, &self.spell(&code[at + 2..close]))?, close)));
        calls.map_err(|error| error.at(self.locate(name)))
    }

    fn stray_cases(&self, first: &Token<'_>, options: &RunnerOptions) -> Diagnostic {
        Diagnostic::warning(format!("this `{}` stands above no test, and does not run", first.text))
            .at(self.locate(first))
            .with_help(format!("a test returns `void`, and its name starts with `{}`", options.test_prefix))
    }

    fn add_tests(
        &self,
        function: &str,
        candidate: Candidate<'_>,
        options: &RunnerOptions,
        file: &mut TestFile,
    ) -> Result<()> {
        let Candidate { name: Some(name), parameters, calls, .. } = candidate else { return Ok(()) };
        let has_parameters = !matches!(parameters.as_str(), "" | "void");
        let is_elsewhere = candidate.is_announced && (!has_parameters || !calls.is_empty());
        if candidate.is_static && !calls.is_empty() {
            let warning = Diagnostic::warning(format!("`{function}` is static, so its cases do not run"));
            file.notices.push(warning.at(self.locate(name)));
        }
        if candidate.is_static || !(candidate.is_defined || is_elsewhere) {
            return Ok(());
        }
        let calls = if options.use_param_tests && !calls.is_empty() {
            calls.into_iter().map(Call::With).collect()
        } else if !has_parameters {
            vec![Call::Plain]
        } else if calls.is_empty() {
            let warning = Diagnostic::warning(format!("`{function}` has parameters, but no `TEST_CASE`"))
                .with_help("it is reported as ignored; if it is a helper, make it `static`");
            file.notices.push(warning.at(self.locate(name)));
            vec![Call::Impossible("Test has parameters but no TEST_CASE.".into())]
        } else {
            return Err(Diagnostic::error(format!(
                "`{function}` is a parameterised test, and those are off"
            ))
            .at(self.locate(name))
            .with_help("set `:use_param_tests: true` under `:unity:`"));
        };
        let line = (self.line_of)(name.span.start);
        file.tests.extend(calls.into_iter().map(|call| {
            let name = match &call {
                Call::With(arguments) => format!("{function}({arguments})"),
                _ => function.into(),
            };
            Test { name, function: function.into(), line, call }
        }));
        if !matches!(file.tests.last(), Some(Test { call: Call::Impossible(_), .. })) {
            let parameters = if has_parameters { parameters } else { "void".into() };
            file.functions.push(Function { name: function.into(), parameters });
        }
        Ok(())
    }

    /// Tokens as they are written, on one line and without comments.
    fn spell(&self, tokens: &[Token<'_>]) -> String {
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && token.after_space {
                let gap = self.bytes.get(tokens[index - 1].span.end..token.span.start).unwrap_or(b" ");
                text += &" ".repeat(if gap.iter().all(|&byte| byte == b' ') { gap.len().max(1) } else { 1 });
            }
            if token.text.contains(char::REPLACEMENT_CHARACTER) {
                text += &with_escapes(&self.bytes[token.span.clone()]);
            } else {
                text += &token.text;
            }
        }
        text
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// `extern "C"` or a namespace.
    File,
    Class,
    Block,
}

impl Scope {
    fn opened_by(head: &[Token<'_>]) -> Self {
        let has = |words: &[&str]| head.iter().any(|token| words.contains(&&*token.text));
        if has(&["namespace"]) || head.last().is_some_and(|last| last.kind == TokenKind::String) {
            Self::File
        } else if has(&["class", "struct", "union"]) && !has(&["(", "="]) {
            Self::Class
        } else {
            Self::Block
        }
    }
}

/// The text of a literal, with an escape for each byte that is not UTF-8.
pub(super) fn with_escapes(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:03o}")));
    }
    text
}

fn unquoted<'t>(token: &'t Token<'_>) -> Option<&'t str> {
    token.text.strip_prefix('"')?.strip_suffix('"')
}

/// The function that is declared from the `void` or `int` at `at`. Attributes may stand before its name.
fn signature_at(code: &[Token<'_>], at: usize) -> Option<Signature> {
    /// Keeps the search short in a file that is no C.
    const MAX_WORDS: usize = 8;
    if !(code[at].is("void") || code[at].is("int")) {
        return None;
    }
    let close_of = |open: usize| {
        let end = code[open..].iter().position(|token| token.is(";") || token.is("{"));
        closing_bracket(&code[..end.map_or(code.len(), |length| open + length)], open)
    };
    let mut name = at + 1;
    for _ in 0..MAX_WORDS {
        match &code[name..] {
            [left, word, right, open, ..]
                if left.is("(") && word.is_word() && right.is(")") && open.is("(") =>
            {
                return Some(Signature { name: name + 1, open: name + 3, close: close_of(name + 3)? });
            }
            [word, open, ..] if word.is_word() && open.is("(") => {
                let close = close_of(name + 1)?;
                if !matches!(&*word.text, "__attribute__" | "__attribute" | "__declspec") {
                    return Some(Signature { name, open: name + 1, close });
                }
                name = close + 1;
            }
            [word, ..] if word.is_word() => name += 1,
            _ => return None,
        }
    }
    None
}

/// Whether the tokens before a function's name keep it from other files.
///
/// A macro such as `STATIC` or `PRIVATE` is taken at its word, if it is on the function's own line.
fn is_static(head: &[Token<'_>]) -> bool {
    let line_start = head.iter().rposition(|token| token.starts_line).unwrap_or(0);
    let suggests_it = |(index, token): (usize, &Token<'_>)| {
        let is_called = head.get(index + 1).is_some_and(|next| next.is("("));
        let word = token.text.to_lowercase();
        let is_hint = word.split('_').any(|part| matches!(part, "static" | "private" | "local" | "inline"));
        token.is("static") || token.is("typedef") || (index >= line_start && is_hint && !is_called)
    };
    // A macro that is used without a semicolon may have `static` among its arguments.
    let mut depth = 0_isize;
    let is_outside = |(_, token): &(usize, &Token<'_>)| {
        depth += isize::from(token.is("(")) - isize::from(token.is(")"));
        depth <= 0
    };
    head.iter().enumerate().filter(is_outside).any(suggests_it)
}

/// Whether the runner has another use for a name, such as `test_setup` under `:setup_name`.
fn is_reserved(name: &str, options: &RunnerOptions) -> bool {
    let RunnerOptions { setup_name, teardown_name, test_reset_name, test_verify_name, .. } = options;
    [setup_name, teardown_name, test_reset_name, test_verify_name, "suiteSetUp"].contains(&name)
}

fn note_fixture(result: &str, name: &str, options: &RunnerOptions, fixtures: &mut Fixtures) {
    fixtures.setup |= result == "void" && name == options.setup_name;
    fixtures.teardown |= result == "void" && name == options.teardown_name;
    fixtures.suite_setup |= result == "void" && name == "suiteSetUp";
    fixtures.suite_teardown |= result == "int" && name == "suiteTearDown";
}
