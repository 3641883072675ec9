//! How plainly a test file is written. A plain one can be spared runs of the compiler.

use crate::c::brackets::closing_bracket;
use crate::c::token::{Token, TokenKind, lines, tokenize};
use crate::runner::TestFile;
use crate::source::Source;

/// How a declaration starts that cannot be a test, whatever macros it holds.
const NOT_TESTS: [&str; 3] = ["static", "extern", "typedef"];
const MARKS: [&str; 2] = ["TEST_SOURCE_FILE", "TEST_INCLUDE_PATH"];
const FIXTURES: [&str; 2] = ["setUp", "tearDown"];

pub struct Shape {
    /// Only the preprocessor can tell what it includes.
    pub hides_includes: bool,
    /// The preprocessor might find other tests than those that are written.
    pub may_hide_tests: bool,
    /// It has no directive but `#include`, and so changes nothing for code that follows it.
    pub only_includes: bool,
}

impl Shape {
    /// `written` is the scan of the same source.
    pub fn of(source: &Source, written: &TestFile) -> Self {
        let tokens = tokenize(&source.bytes);
        let (mut hides_includes, mut only_includes) = (false, true);
        for line in lines(&tokens).filter(|line| line[0].in_directive) {
            let name = line.get(1).map_or("", |name| &*name.text);
            let is_computed = name == "include" && line.get(2).is_some_and(Token::is_word);
            hides_includes |= is_computed || name.starts_with("if");
            only_includes &= name == "include";
        }
        let code: Vec<_> = tokens.into_iter().filter(|token| !token.in_directive).collect();
        let includes_code = written.includes.iter().any(|include| !include.name.ends_with(".h"));
        only_includes &= !includes_code;
        let may_hide_tests =
            hides_includes || !only_includes || all_declarations_are_plain(&code, written).is_none();
        Self { hides_includes, may_hide_tests, only_includes }
    }
}

/// `None` at the first thing at file scope that could be a macro's doing.
fn all_declarations_are_plain(code: &[Token<'_>], written: &TestFile) -> Option<()> {
    let tests = written.tests.iter().map(|test| test.function.as_str());
    let known: std::collections::HashSet<_> = tests.chain(FIXTURES).collect();
    let mut at = 0;
    while let [first, rest @ ..] = &code[at..] {
        if matches!(rest, [_, name, close, ..] if MARKS.contains(&&*first.text) && name.kind == TokenKind::String && close.is(")"))
        {
            at += 4;
            continue;
        }
        let is_known = first.is("void") && rest.first().is_some_and(|name| known.contains(&*name.text));
        let is_variable = matches!(rest, [name, end, ..] if name.is_word() && (end.is(";") || end.is("=")));
        if !(is_known || is_variable || first.is(";") || NOT_TESTS.contains(&&*first.text)) {
            return None;
        }
        at += code[at..].iter().position(|token| token.is(";") || token.is("{"))?;
        at = if code[at].is("{") { closing_bracket(code, at)? } else { at } + 1;
    }
    Some(())
}
