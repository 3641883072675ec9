//! Reads a test file through the preprocessor.

use std::cell::LazyCell;
use std::path::Path;

use super::included::is_fragment;
use super::scan::{INCLUDE_PATH, Outside, SOURCE_FILE, Text};
use super::{Conventions, TestFile, cases};
use crate::base::c_text::{c_string, unescaped};
use crate::base::diagnostic::Result;
use crate::base::output::Files;
use crate::base::paths::stays_inside;
use crate::base::source::Source;
use crate::c::brackets::closing_bracket;
use crate::c::compiler::{Input, Kept};
use crate::c::directive::Directive;
use crate::c::expansion::{Expansion, ROOT, Stretch};
use crate::c::flags::{Flag, PathUse};
use crate::c::outline::Outline;
use crate::c::token::{Token, TokenKind};
use crate::c::{CFile, Compiler};
use crate::config::Pattern;
use crate::templates::render;

/// Unity defines its marks as nothing. With this in front, they pass through the preprocessor.
const KEPT: &str = "CMOCK_HOST_KEPT_";

pub(super) fn scan(file: &CFile<'_>, conventions: &Conventions, mut compiler: Compiler) -> Result<TestFile> {
    let source = file.source;
    let copy = compiler.substitute(&source.path, &with_kept_marks(file)?)?;
    let stand_ins = copy.folder.path().join("absent mocks");
    mock_stand_ins(file, conventions, &stand_ins)?.write()?;
    compiler.flags.push(Flag::Path(PathUse::LastFolder, stand_ins));
    let expansion = compiler.preprocess(Input::File(&copy.path), &source.path, &[Kept::Includes])?;
    // Its files must not count as inputs.
    drop(copy);

    // A fragment counts as the line of its `#include`.
    let line_of = |offset| {
        let (mut visit, mut line) = expansion.origin(offset);
        while let Some(parent) = expansion.visits[visit].parent {
            (visit, line) = (parent, expansion.visits[visit].included_at);
        }
        line
    };
    let is_own = own_visits(&expansion, &conventions.headers()?);
    let own = CFile::of_tokens(&expansion.output, own_tokens(&expansion, &is_own));
    let others = LazyCell::new(|| {
        let is_users =
            |stretch: &&Stretch| !is_own[stretch.visit] && !expansion.visits[stretch.visit].is_system;
        Vec::from_iter(
            expansion.stretches.iter().filter(is_users).flat_map(|stretch| expansion.tokens(stretch)),
        )
    });
    let text = Text { file: &own, origin: Some((source, &line_of)), outside: &|name| use_of(name, &others) };
    Ok(TestFile {
        is_preprocessed: true,
        include_paths: Text::as_written(file).mentions(INCLUDE_PATH),
        inputs: expansion.files().map(Path::to_owned).collect(),
        ..text.read(&Outline::of(&own), Some(&Outline::of(file)), conventions)?
    })
}

fn use_of(name: &str, code: &[Token<'_>]) -> Outside {
    let has_body = |at: usize| {
        let close = code.get(at + 1).filter(|open| open.is("(")).and_then(|_| closing_bracket(code, at + 1));
        close.and_then(|close| code.get(close + 1)).is_some_and(|open| open.is("{"))
    };
    let places = (0..code.len()).filter(|&at| code[at].is(name));
    places
        .map(|at| if has_body(at) { Outside::Defined } else { Outside::Named })
        .max()
        .unwrap_or(Outside::Absent)
}

/// For each mock that the file names, a header that includes the mocked one.
fn mock_stand_ins(file: &CFile<'_>, conventions: &Conventions, folder: &Path) -> Result<Files> {
    let mut files = Files::default();
    for (include, _) in file.includes() {
        if let Some(header) = conventions.mocked_header(&include.name).filter(|_| stays_inside(&include.name))
        {
            let data = serde_json::json!({ "header": header, "framework": conventions.framework, "includes": conventions.mock_includes });
            files.add(folder.join(&include.name), render("probe/absent_mock.h", &data)?)?;
        }
    }
    Ok(files)
}

/// The file with [`KEPT`] before each use of a mark, and with its own name and line numbers.
fn with_kept_marks(file: &CFile<'_>) -> Result<Vec<u8>> {
    let source = file.source;
    let path = c_string(&source.path.to_string_lossy());
    let data = serde_json::json!({ "kept": KEPT, "macros": cases::MACROS, "path": path });
    let mut text = render("probe/kept_marks.c", &data)?.into_bytes();
    let mut copied = 0;
    for line in file.lines() {
        let uses = match line.directive {
            None => line.tokens,
            Some(Directive::Define(definition)) => definition.body,
            Some(_) => continue,
        };
        let is_mark = |token: &&Token<'_>| token.is(SOURCE_FILE) || cases::MACROS.contains(&&*token.text);
        for mark in uses.iter().filter(is_mark) {
            text.extend([&source.bytes[copied..mark.span.start], KEPT.as_bytes()].concat());
            copied = mark.span.start;
        }
    }
    text.extend(&source.bytes[copied..]);
    Ok(text)
}

/// For each visit, whether it is to the test file itself or one of its fragments.
fn own_visits(expansion: &Expansion, headers: &Pattern) -> Vec<bool> {
    let mut is_own = Vec::new();
    for visit in &expansion.visits {
        let continues = || !visit.is_system && is_fragment(&visit.path.to_string_lossy(), headers);
        is_own.push(visit.parent.is_none_or(|parent| is_own[parent] && continues()));
    }
    is_own
}

fn own_tokens<'a>(expansion: &'a Expansion, is_own: &[bool]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    for stretch in expansion.stretches.iter().filter(|stretch| is_own[stretch.visit]) {
        // The runner could not repeat a fragment's includes, which start from another folder.
        for token in
            expansion.tokens(stretch).into_iter().filter(|token| stretch.visit == ROOT || !token.in_directive)
        {
            tokens.push(as_written(token, &tokens, &expansion.output));
        }
    }
    tokens
}

/// Gives a kept mark its name and its unexpanded arguments back.
fn as_written<'a>(token: Token<'a>, before: &[Token<'a>], output: &Source) -> Token<'a> {
    if let Some(name) = token.text.strip_prefix(KEPT) {
        Token { text: name.to_owned().into(), ..token }
    } else if let [.., name, open] = before
        && cases::MACROS.contains(&&*name.text)
        && open.is("(")
        && token.kind == TokenKind::String
    {
        let text = super::scan::with_escapes(&unescaped(&output.bytes[token.span.clone()]));
        Token { text: text.into(), kind: TokenKind::Other, ..token }
    } else {
        token
    }
}
