//! How plainly a test file is written. A plain one can be spared runs of the compiler.

use std::collections::HashSet;

use super::TestFile;
use super::scan::{INCLUDE_PATH, SOURCE_FILE};
use crate::c::CFile;
use crate::c::directive::Directive;
use crate::c::outline::{Outline, Scope};
use crate::c::token::{Token, TokenKind};

/// How a declaration starts that cannot be a test, whatever macros it holds.
const NOT_TESTS: [&str; 3] = ["static", "extern", "typedef"];
const FIXTURES: [&str; 2] = ["setUp", "tearDown"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Plainness {
    /// Only the preprocessor can tell what it includes.
    pub hides_includes: bool,
    /// The preprocessor might find other tests than those that are written.
    pub may_hide_tests: bool,
    /// It has no directive but `#include`, and so changes nothing for code that follows it.
    pub only_includes: bool,
}

impl Plainness {
    pub(super) fn of(file: &CFile<'_>, outline: &Outline<'_>, written: &TestFile) -> Self {
        let hides_includes = !file.conditionals.is_empty() || !written.macro_includes.is_empty();
        let only_includes = file.directives().all(|directive| matches!(directive, Directive::Include { .. }))
            && written.included().all(|include| include.name.ends_with(".h"));
        let known = written.tests.iter().map(|test| &*test.function).chain(FIXTURES).collect();
        let mut outer = outline.statements.iter().filter(|statement| statement.scope == Scope::File);
        let is_plain = outline.is_balanced
            && outer.all(|statement| is_plain(&outline.code[statement.tokens.clone()], &known));
        Self { hides_includes, may_hide_tests: hides_includes || !only_includes || !is_plain, only_includes }
    }
}

/// Whether no macro can make a test of a statement. `known` are the functions that are written out.
fn is_plain(mut statement: &[Token<'_>], known: &HashSet<&str>) -> bool {
    while let [mark, _, path, close, rest @ ..] = statement
        && (mark.is(SOURCE_FILE) || mark.is(INCLUDE_PATH))
        && path.kind == TokenKind::String
        && close.is(")")
    {
        statement = rest;
    }
    let [first, rest @ ..] = statement else { return true };
    let is_known = first.is("void") && rest.first().is_some_and(|name| known.contains(&*name.text));
    let is_variable = matches!(rest, [name, end, ..] if name.is_word() && (end.is(";") || end.is("=")));
    let is_ended = statement.last().is_some_and(|last| last.is(";") || last.is("{"));
    is_ended && (is_known || is_variable || first.is(";") || NOT_TESTS.contains(&&*first.text))
}
