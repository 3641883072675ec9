//! Finds the tests, fixtures and includes among the tokens of a test file.

use indexmap::{IndexMap, IndexSet};

use super::cases::{self, MAX_TESTS};
use super::macros::macros_define_tests;
use super::uncalled::Usage;
use super::{Conventions, Function, Invocation, Mention, Plainness, Test, TestFile};
use crate::base::diagnostic::{Diagnostic, Location, Result};
use crate::base::source::Source;
use crate::c::brackets::outer_indices;
use crate::c::directive::Directive;
use crate::c::outline::{Call, Outline, Scope};
use crate::c::token::Token;
use crate::c::{CFile, Include};

pub(super) const SOURCE_FILE: &str = "TEST_SOURCE_FILE";
pub(super) const INCLUDE_PATH: &str = "TEST_INCLUDE_PATH";

/// A test file, as written or preprocessed.
pub(super) struct Text<'a> {
    pub file: &'a CFile<'a>,
    /// If it is preprocessed, the original and the line of that which an offset comes from.
    pub origin: Option<(&'a Source, &'a dyn Fn(usize) -> usize)>,
    /// If it is preprocessed, what the user's files that it includes do with a name.
    pub outside: &'a dyn Fn(&str) -> Outside,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outside {
    Absent,
    Named,
    Defined,
}

impl<'a> Text<'a> {
    pub fn as_written(file: &'a CFile<'a>) -> Self {
        Self { file, origin: None, outside: &|_| Outside::Absent }
    }
}

pub(super) fn as_written(file: &CFile<'_>, conventions: &Conventions) -> Result<TestFile> {
    let outline = Outline::of(file);
    let mut found = Text::as_written(file).read(&outline, None, conventions)?;
    found.needs_preprocessing = macros_define_tests(file, &outline, &conventions.test_names()?)?;
    found.plainness = Plainness::of(file, &outline, &found);
    Ok(found)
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
    cases: Vec<String>,
}

impl Candidate<'_> {
    fn has_parameters(&self) -> bool {
        !matches!(self.parameters.as_str(), "" | "void")
    }

    fn declare(&mut self, is_defined: bool, is_static: bool) {
        // A second definition belongs to another branch of a conditional.
        let is_alternative = self.is_defined && is_defined;
        self.is_static =
            if is_alternative { self.is_static && is_static } else { self.is_static || is_static };
        self.is_defined |= is_defined;
    }
}

impl Text<'_> {
    /// `written` is the outline of the original, if this is preprocessed.
    pub fn read(
        &self,
        outline: &Outline<'_>,
        written: Option<&Outline<'_>>,
        conventions: &Conventions,
    ) -> Result<TestFile> {
        let mut file = TestFile {
            path: self.origin.map_or(self.file.source, |(original, _)| original).path.clone(),
            includes: self.includes(),
            macro_includes: self.macro_includes(),
            source_files: self.mentions(SOURCE_FILE),
            include_paths: self.mentions(INCLUDE_PATH),
            ..TestFile::default()
        };
        let usage = Usage::of(self, outline, written);
        for (function, candidate) in self.candidates(outline, conventions, &mut file)? {
            let is_helper =
                || candidate.has_parameters() || usage.is_called(function) || self.is_named_outside(function);
            let can_be_called = conventions.runs_static_tests && candidate.is_defined;
            if !candidate.is_static || (can_be_called && !(candidate.cases.is_empty() && is_helper())) {
                self.add_tests(function, candidate, conventions, &mut file)?;
            } else if let Some(name) = candidate.name.filter(|_| !candidate.cases.is_empty()) {
                let warning = Diagnostic::warning(format!("`{function}` is static, so its cases do not run"));
                file.notices.push(warning.at(self.locate(name)));
            }
        }
        let tests = file.tests.iter().map(|test| &*test.function).collect();
        let (uncalled, is_doubtful) = usage.uncalled(&tests, conventions)?;
        file.is_doubtful = is_doubtful || !uncalled.is_empty() || file.has_local_calls();
        file.uncalled = uncalled;
        file.fixtures.setup =
            file.fixtures.setup || (self.outside)(&conventions.setup_name) == Outside::Defined;
        file.fixtures.teardown =
            file.fixtures.teardown || (self.outside)(&conventions.teardown_name) == Outside::Defined;
        if file.tests.is_empty() {
            let reason = format!("Test file '{}' contains no tests.", file.path.display());
            let name = String::from(super::EMPTY_WARNING);
            file.tests.push(Test {
                function: name.clone(),
                name,
                line: 1,
                invocation: Invocation::Impossible(reason),
            });
        }
        Ok(file)
    }

    pub fn is_named_outside(&self, name: &str) -> bool {
        (self.outside)(name) != Outside::Absent
    }

    pub fn locate(&self, token: &Token<'_>) -> Location {
        match self.origin {
            Some((original, line_of)) => original.locate_line(line_of(token.span.start)),
            None => self.file.source.locate(token.span.clone()),
        }
    }

    fn includes(&self) -> Vec<Mention<Include>> {
        let mut seen = IndexSet::new();
        let includes = self.file.includes().filter(|(include, _)| seen.insert(include.name.clone()));
        includes.map(|(include, name)| Mention { of: include, location: self.locate(name) }).collect()
    }

    fn macro_includes(&self) -> Vec<Mention> {
        let bodies: IndexMap<_, _> = self.file.macros().map(|found| (&found.name.text, found.body)).collect();
        let mention = |directive| {
            let Directive::Include { operand: operand @ [first, ..], .. } = directive else { return None };
            let text = || self.spell(operand) + &self.spell(bodies.get(&first.text).unwrap_or(&&[][..]));
            first.is_word().then(|| Mention { of: text(), location: self.locate(first) })
        };
        self.file.directives().filter_map(mention).collect()
    }

    /// The paths that a mark is given, whatever its condition.
    pub fn mentions(&self, mark: &str) -> Vec<Mention> {
        let mention = |[name, open, path]: &[Token<'_>; 3]| {
            let is_use = name.is(mark) && open.is("(") && !name.in_directive;
            let text = path.text.strip_prefix('"')?.strip_suffix('"').filter(|_| is_use)?;
            Some(Mention { of: text.replace(r"\\", "/").replace('\\', "/"), location: self.locate(path) })
        };
        self.file.tokens.array_windows().filter_map(mention).collect()
    }

    /// Notes the fixtures, and gathers the functions that are named like tests.
    ///
    /// A definition counts inside any braces but those that are surely a class's.
    fn candidates<'t>(
        &self,
        outline: &'t Outline<'t>,
        conventions: &Conventions,
        file: &mut TestFile,
    ) -> Result<IndexMap<&'t str, Candidate<'t>>> {
        let (code, names) = (&outline.code, conventions.test_names()?);
        let mut candidates: IndexMap<&str, Candidate<'_>> = IndexMap::new();
        let mut pending: Option<(&Token<'_>, Vec<String>)> = None;
        let mut case_count = 0;
        for statement in &outline.statements {
            // Where the last case ends, and the last test.
            let (mut head, mut after_test) = (statement.tokens.start, 0);
            for call in &outline.calls[statement.calls.clone()] {
                let name = &code[call.name];
                if cases::MACROS.contains(&&*name.text) {
                    let (cases, close) =
                        self.cases(call, code).map_err(|error| error.at(self.locate(name)))?;
                    case_count += cases.len();
                    if case_count > MAX_TESTS {
                        return Err(cases::too_many().at(self.locate(name)));
                    }
                    pending.get_or_insert((name, Vec::new())).1.extend(cases);
                    head = close + 1;
                }
                let is_member = call.scope == Scope::Members && outline.is_balanced;
                let Some(close) = call.close.filter(|_| !is_member) else { continue };
                let result = |keyword| outline.result_words(call).find(|word| word.is(keyword));
                file.fixtures.suite_teardown |= name.is("suiteTearDown") && result("int").is_some();
                let Some(void) = result("void") else { continue };
                file.fixtures.setup |= name.is(&conventions.setup_name);
                file.fixtures.teardown |= name.is(&conventions.teardown_name);
                file.fixtures.suite_setup |= name.is("suiteSetUp");

                // A macro may stand for the brace of its body.
                let is_defined = !code.get(close + 1).is_some_and(|next| next.is(";") || next.is(","));
                let is_test = (is_defined || call.scope != Scope::Block)
                    && !conventions.is_reserved(&name.text)
                    && names.is_found_in(&name.text)?;
                if is_test {
                    let candidate = candidates.entry(&name.text).or_default();
                    if !candidate.is_defined {
                        candidate.name = Some(name);
                        candidate.parameters = self.spell(&code[call.open + 1..close]);
                    }
                    candidate.declare(is_defined, is_static(&code[call.lead.max(after_test)..call.name]));
                    after_test = close + 1;
                    candidate.is_announced |= code.get(head) == Some(void) || void.starts_line;
                    candidate.cases.extend(pending.take().into_iter().flat_map(|(_, cases)| cases));
                }
            }
            if let Some((first, _)) = pending.take_if(|_| head + 1 < statement.tokens.end) {
                file.notices.push(self.stray_cases(first, conventions));
            }
        }
        file.notices.extend(pending.map(|(first, _)| self.stray_cases(first, conventions)));
        Ok(candidates)
    }

    /// The arguments that a `TEST_CASE` or its like stands for, and the index of its closing parenthesis.
    fn cases(&self, call: &Call, code: &[Token<'_>]) -> Result<(Vec<String>, usize)> {
        let name = &code[call.name].text;
        let close = call.close.ok_or_else(|| Diagnostic::error(format!("this `{name}` is never closed")))?;
        Ok((cases::expand(name, &self.spell(&code[call.open + 1..close]))?, close))
    }

    fn stray_cases(&self, first: &Token<'_>, conventions: &Conventions) -> Diagnostic {
        Diagnostic::warning(format!("this `{}` stands above no test, and does not run", first.text))
            .at(self.locate(first))
            .with_help(format!(
                "a test returns `void`, and its name starts with `{}`",
                conventions.test_prefix
            ))
    }

    fn add_tests(
        &self,
        function: &str,
        candidate: Candidate<'_>,
        conventions: &Conventions,
        file: &mut TestFile,
    ) -> Result<()> {
        let has_parameters = candidate.has_parameters();
        let Candidate { name: Some(name), parameters, cases, .. } = candidate else { return Ok(()) };
        let is_elsewhere = candidate.is_announced && (!has_parameters || !cases.is_empty());
        if !(candidate.is_defined || is_elsewhere) {
            return Ok(());
        }
        let invocations = if conventions.use_param_tests && !cases.is_empty() {
            cases.into_iter().map(Invocation::With).collect()
        } else if !has_parameters {
            vec![Invocation::Plain]
        } else if cases.is_empty() {
            let warning = Diagnostic::warning(format!("`{function}` has parameters, but no `TEST_CASE`"))
                .with_help("it is reported as ignored; if it is a helper, make it `static`");
            file.notices.push(warning.at(self.locate(name)));
            vec![Invocation::Impossible("Test has parameters but no TEST_CASE.".into())]
        } else {
            return Err(Diagnostic::error(format!(
                "`{function}` is a parameterised test, and those are off"
            ))
            .at(self.locate(name))
            .with_help("set `:use_param_tests: true` under `:unity:`"));
        };
        let line = self.origin.map_or_else(
            || self.file.source.line_of(name.span.start),
            |(_, line_of)| line_of(name.span.start),
        );
        file.tests.extend(invocations.into_iter().map(|invocation| {
            let name = match &invocation {
                Invocation::With(arguments) => format!("{function}({arguments})"),
                _ => function.into(),
            };
            Test { name, function: function.into(), line, invocation }
        }));
        if !matches!(file.tests.last(), Some(Test { invocation: Invocation::Impossible(_), .. })) {
            let parameters = if has_parameters { parameters } else { "void".into() };
            file.functions.push(Function {
                name: function.into(),
                parameters,
                is_static: candidate.is_static,
            });
        }
        Ok(())
    }

    /// Tokens as they are written, on one line and without comments.
    fn spell(&self, tokens: &[Token<'_>]) -> String {
        let (mut text, bytes) = (String::new(), &self.file.source.bytes);
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && token.after_space {
                let gap = bytes.get(tokens[index - 1].span.end..token.span.start).unwrap_or(b" ");
                text += &" ".repeat(if gap.iter().all(|&byte| byte == b' ') { gap.len().max(1) } else { 1 });
            }
            if token.text.contains(char::REPLACEMENT_CHARACTER) {
                text += &with_escapes(&bytes[token.span.clone()]);
            } else {
                text += &token.text;
            }
        }
        text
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

/// Whether the tokens before a function's name keep it from other files.
///
/// A macro such as `STATIC` or `PRIVATE` is taken at its word, if it is on the function's own line.
pub(super) fn is_static(head: &[Token<'_>]) -> bool {
    let line_start = head.iter().rposition(|token| token.starts_line).unwrap_or(0);
    let suggests_it = |index: usize| {
        let token = &head[index];
        let is_called = head.get(index + 1).is_some_and(|next| next.is("("));
        let word = token.text.to_lowercase();
        let is_hint = word.split('_').any(|part| matches!(part, "static" | "private" | "local" | "inline"));
        token.is("static") || token.is("typedef") || (index >= line_start && is_hint && !is_called)
    };
    // A macro that is used without a semicolon may have `static` among its arguments.
    outer_indices(head).any(suggests_it)
}
