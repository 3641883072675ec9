//! Reads a test file through the preprocessor.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexSet;

use super::included::is_fragment;
use super::scan::{SOURCE_FILE, Text};
use super::{RunnerOptions, TestFile, cases};
use crate::c::token::tokenize;
use crate::c::token::{Token, TokenKind, lines};
use crate::c_text::c_string;
use crate::compiler_flags::for_preprocessing;
use crate::diagnostic::{Diagnostic, Result};
use crate::output::Files;
use crate::parse::compiler::{Preprocessor, marker_path};
use crate::paths::{folder_of, stays_inside};
use crate::source::Source;
use crate::templates::render;

/// Unity defines its marks as nothing. With this in front, they pass through the preprocessor.
const KEPT: &str = "CMOCK_HOST_KEPT_";

pub(super) fn scan(
    source: &Source,
    options: &RunnerOptions,
    preprocessor: &Preprocessor,
) -> Result<TestFile> {
    let tokens = tokenize(&source.bytes);
    let line_of = |offset| source.line_of(offset);
    let written = Text { original: source, bytes: &source.bytes, tokens: &tokens, line_of: &line_of };

    let scratch =
        tempfile::tempdir().map_err(|cause| Diagnostic::io("write to", &std::env::temp_dir(), &cause))?;
    let (copy, stand_ins) = (scratch.path().join("copy").join("test.c"), scratch.path().join("mocks"));
    let copy = copy.with_extension(source.path.extension().unwrap_or("c".as_ref()));
    let mut files = mock_stand_ins(&written, options, &stand_ins)?;
    files.add(&copy, with_kept_marks(source, &tokens)?)?;
    files.write()?;

    let Preprocessor { command, flags } = preprocessor;
    let command = [&command[..1], &for_preprocessing(&command[1..])].concat();
    let mut preprocessor = Preprocessor { command, flags: for_preprocessing(flags) };
    // Our own lines may draw warnings, and the user's are heard when the file is compiled.
    preprocessor.flags.push("-w".into());
    preprocessor.flags.splice(0..0, ["-dI".into(), "-iquote".into(), folder_of(&source.path).into()]);
    preprocessor.flags.extend(["-idirafter".into(), stand_ins.into()]);
    let output = preprocessor.run(&copy).map_err(|mut error| {
        error.message = error.message.replace(&*copy.to_string_lossy(), &source.path.to_string_lossy());
        error
    })?;

    let output = Source::new(&source.path, output);
    let headers = options.headers()?;
    let own = OwnLines::of(&output, &|path| is_fragment(&path.to_string_lossy(), &headers));
    let line_of = |offset| own.original_line(output.line_of(offset));
    let text = Text { original: source, bytes: &output.bytes, tokens: &own.tokens, line_of: &line_of };
    let inputs = own.files.iter().map(|literal| marker_path(literal));
    Ok(TestFile {
        is_preprocessed: true,
        include_paths: written.include_paths(),
        inputs: inputs.filter(|path| !path.starts_with(scratch.path()) && path.is_file()).collect(),
        ..text.read(options)?
    })
}

/// For each mock that the file names, a header that includes the mocked one.
fn mock_stand_ins(written: &Text<'_>, options: &RunnerOptions, folder: &Path) -> Result<Files> {
    let mut files = Files::default();
    for include in written.includes() {
        if let Some(header) = options.mocked_header(&include.name).filter(|_| stays_inside(&include.name)) {
            let data = serde_json::json!({ "header": header, "framework": options.framework });
            files.add(folder.join(&include.name), render("runner/absent_mock.h", &data)?)?;
        }
    }
    Ok(files)
}

/// The file with [`KEPT`] before each use of a mark, and with its own name and line numbers.
fn with_kept_marks(source: &Source, tokens: &[Token<'_>]) -> Result<Vec<u8>> {
    let path = c_string(&source.path.to_string_lossy());
    let data = serde_json::json!({ "kept": KEPT, "macros": cases::MACROS, "path": path });
    let mut text = render("runner/kept_marks.c", &data)?.into_bytes();
    let mut copied = 0;
    for line in lines(tokens) {
        // In a directive, only the text of a macro can use a mark.
        let is_define = line.get(1).is_some_and(|name| name.is("define"));
        let first = if !line[0].in_directive {
            0
        } else if is_define {
            3
        } else {
            line.len()
        };
        let is_mark = |token: &&Token<'_>| token.is(SOURCE_FILE) || cases::MACROS.contains(&&*token.text);
        for mark in line.iter().skip(first).filter(is_mark) {
            text.extend([&source.bytes[copied..mark.span.start], KEPT.as_bytes()].concat());
            copied = mark.span.start;
        }
    }
    text.extend(&source.bytes[copied..]);
    Ok(text)
}

/// The part of the preprocessor's output that comes from the test file itself, and from its fragments.
#[derive(Default)]
struct OwnLines<'a> {
    tokens: Vec<Token<'a>>,
    /// For each of the file's own line markers, the line of output after it and the line that this comes from.
    markers: Vec<(usize, usize)>,
    /// The lines of output that come from fragments. They count as the line of the `#include`.
    fragments: Vec<Range<usize>>,
    /// The names in the line markers, as string literals.
    files: IndexSet<&'a [u8]>,
}

impl<'a> OwnLines<'a> {
    fn of(output: &'a Source, is_fragment: &dyn Fn(&Path) -> bool) -> Self {
        let mut own = Self::default();
        // Counting includes, rather than comparing names, keeps a `#line` in the file from hiding its tests.
        // For each that is open: whether it is a fragment, and the line of output where it starts.
        let mut open: Vec<(bool, usize)> = Vec::new();
        for line in lines(&tokenize(&output.bytes)) {
            match line {
                [hash, number, file, flags @ ..] if hash.in_directive && number.kind == TokenKind::Number => {
                    let has = |flag| flags.iter().any(|token| token.is(flag));
                    let (name, next) =
                        (&output.bytes[file.span.clone()], output.line_of(hash.span.start) + 1);
                    own.files.insert(name);
                    if has("1") {
                        open.push((!has("3") && is_fragment(&marker_path(name)), next));
                    } else if let Some((true, start)) = open.pop_if(|_| has("2")).filter(|_| open.is_empty())
                    {
                        own.fragments.push(start..next);
                    }
                    own.markers.extend(open.is_empty().then(|| (next, number.text.parse().unwrap_or(1))));
                }
                // The runner could not repeat a fragment's includes, which start from another folder.
                [hash, ..] if hash.in_directive && !open.is_empty() => {}
                _ if open.iter().all(|(is_fragment, _)| *is_fragment) => {
                    line.iter().for_each(|token| own.push(token, output));
                }
                _ => {}
            }
        }
        own
    }

    /// Adds a token, and gives a kept mark its name and its unexpanded arguments back.
    fn push(&mut self, token: &Token<'a>, output: &Source) {
        if let Some(name) = token.text.strip_prefix(KEPT) {
            self.tokens.push(Token { text: name.to_owned().into(), ..token.clone() });
        } else if let [.., name, open] = &self.tokens[..]
            && cases::MACROS.contains(&&*name.text)
            && open.is("(")
            && token.kind == TokenKind::String
        {
            let mut bytes = output.bytes[token.span.start + 1..token.span.end - 1].iter().copied();
            let unescaped = std::iter::from_fn(|| {
                bytes.next().map(|it| if it == b'\\' { bytes.next() } else { Some(it) })
            });
            let text = super::scan::with_escapes(&unescaped.flatten().collect::<Vec<_>>());
            self.tokens.push(Token { text: text.into(), kind: TokenKind::Other, ..token.clone() });
        } else {
            self.tokens.push(token.clone());
        }
    }

    fn original_line(&self, output_line: usize) -> usize {
        if let Some(fragment) = self.fragments.iter().find(|fragment| fragment.contains(&output_line)) {
            return self.line_by_markers(fragment.end).saturating_sub(1).max(1);
        }
        self.line_by_markers(output_line)
    }

    fn line_by_markers(&self, output_line: usize) -> usize {
        let before = &self.markers[..self.markers.partition_point(|&(start, _)| start <= output_line)];
        before.last().map_or(output_line, |(start, original)| original + (output_line - start))
    }
}
