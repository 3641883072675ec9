//! Reads a header through the user's preprocessor, and ties its output back to the header's own text.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Unit;
use super::branches::BranchId;
use super::includes::Request;
use super::lists::OwnMacros;
use super::patterns::{Matches, is_assertion};
use crate::c::token::{Token, TokenKind, Tokenizer};
use crate::config::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::parse::catalog::Catalog;
use crate::parse::compiler::{Preprocessor, marker_path};
use crate::parse::lexeme::{Lexeme, Role, Symbol};
use crate::parse::split::Splitter;
use crate::source::Source;

pub fn read(header: &Source, unit: &mut Unit, options: &Options) -> Result<Catalog> {
    let identity =
        header.path.canonicalize().map_err(|cause| Diagnostic::io("read", &header.path, &cause))?;
    let mut splitter = Splitter::new(options);
    let output =
        run_preprocessor(header, options, |lost| splitter.note_include(lost, false, BranchId::ROOT, unit))?;
    let original = Original::new(header, unit);
    let mut matches = Matches::find(&output, options)?;
    let mut position = Position { identity, ..Position::default() };
    let mut tokens = crate::c::token::tokenize(&output).into_iter().peekable();
    while let Some(token) = tokens.next() {
        position.advance(&output, token.span.start);
        if token.in_directive {
            let line: Vec<_> = std::iter::from_fn(|| tokens.next_if(|next| !next.starts_line)).collect();
            match line.first().map(|word| &*word.text) {
                Some(word @ ("define" | "undef")) => {
                    let lexemes: Vec<_> =
                        line[1..].iter().map(|it| unit.symbols.lexeme(it, BranchId::ROOT)).collect();
                    if position.is_in_header() {
                        position.own_macros.note(&lexemes);
                    }
                    unit.change_macro(&lexemes, word == "define", false);
                }
                Some("line") => position.follow_marker(&line[1..], &output, unit),
                _ => position.follow_marker(&line, &output, unit),
            }
            continue;
        }
        let mut lexeme = unit.symbols.lexeme(&token, BranchId::ROOT);
        if position.is_in_header() {
            let Some(kept) = matches.apply(lexeme, unit) else { continue };
            lexeme = original.place(kept, position.line_in_header(), unit);
            let is_called = lexeme.role == Role::Name && tokens.peek().is_some_and(|next| next.is("("));
            if is_called && is_assertion(&token.text, options)? {
                lexeme.role = Role::Assertion;
            }
        }
        splitter.push(lexeme, position.is_in_header(), unit);
    }
    if !position.has_met_header {
        let message = format!("the preprocessor's output has no line markers for {}", header.path.display());
        return Err(Diagnostic::error(message).with_help("leave `-P` out of the compiler's command"));
    }
    splitter.catalog.inputs = position.inputs;
    Ok(splitter.finish(unit))
}

/// Preprocesses the header between the files that the options include. Those that cannot be had go to `lose`.
fn run_preprocessor(header: &Source, options: &Options, mut lose: impl FnMut(&Request)) -> Result<Vec<u8>> {
    let mut preprocessor = Preprocessor::new(options, &header.path)?;
    preprocessor.flags.push("-dD".into());
    if header.path.extension().is_some_and(|it| ["hpp", "hh", "hxx"].iter().any(|cpp| it == *cpp)) {
        preprocessor.flags.push("-xc++".into());
    }
    let include = |path: &Path| format!("#include \"{}\"\n", path.display());
    let request_line = |request: &Request| match request.find(&header.path, &header.path, options) {
        Some(path) => include(&path),
        None if request.is_quoted => include(Path::new(&request.name)),
        None => format!("#include <{}>\n", request.name),
    };
    let run = |before: &[Request], after: &[Request]| {
        let lines = before.iter().map(request_line).chain([include(&header.path)]);
        let text: String = lines.chain(after.iter().map(request_line)).collect();
        preprocessor.run_on_text(text.as_bytes(), &header.path)
    };
    let [mut before, mut after] = Request::of_options(options);
    let first_try = run(&before, &after);
    if first_try.is_ok() || (before.is_empty() && after.is_empty()) {
        return first_try;
    }
    // They may need what only the test build has, such as `unity.h`.
    for requests in [&mut before, &mut after] {
        requests.retain(|request| {
            let is_usable = preprocessor.run_on_text(request_line(request).as_bytes(), &header.path).is_ok();
            if !is_usable {
                lose(request);
            }
            is_usable
        });
    }
    run(&before, &after).or(first_try)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OpenFile {
    Header,
    /// With the line of the header that includes it.
    List(usize),
    Other,
}

/// Where in the user's files the output has come to.
#[derive(Default)]
struct Position {
    /// The header's one true path.
    identity: PathBuf,
    open_files: Vec<OpenFile>,
    own_macros: OwnMacros,
    line: usize,
    offset: usize,
    /// Some marker has said that it enters a file. From then on, one that does not comes from `#line`.
    has_flags: bool,
    has_met_header: bool,
    is_header_by_name: FxHashMap<PathBuf, bool>,
    inputs: Vec<PathBuf>,
}

impl Position {
    fn is_in_header(&self) -> bool {
        self.open_files.last().is_some_and(|it| *it != OpenFile::Other)
    }

    fn line_in_header(&self) -> usize {
        if let Some(&OpenFile::List(line)) = self.open_files.last() { line } else { self.line }
    }

    fn advance(&mut self, output: &[u8], offset: usize) {
        let line_ends = output[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.line = self.line.wrapping_add(line_ends);
        self.offset = offset;
    }

    /// Takes in `LINE "FILE" FLAGS`, and passes over any other directive.
    fn follow_marker(&mut self, marker: &[Token<'_>], output: &[u8], unit: &Unit) {
        let [number, name, flags @ ..] = marker else { return };
        let (Ok(line), TokenKind::String) = (number.text.parse::<usize>(), name.kind) else { return };
        let own_line = self.is_in_header().then(|| self.line_in_header());
        self.line = line.wrapping_sub(1);
        let has_flag = |wanted| flags.iter().any(|flag| flag.is(wanted));
        self.has_flags |= has_flag("1");
        if has_flag("2") || !self.has_flags {
            self.open_files.pop();
        }
        if has_flag("1") || !self.has_flags {
            let path = marker_path(&output[name.span.clone()]);
            let is_list = |_: &usize| {
                !self.own_macros.is_empty()
                    && Source::read(&path).is_ok_and(|it| self.own_macros.is_list(&it.bytes, &unit.symbols))
            };
            let other = own_line.filter(is_list).map_or(OpenFile::Other, OpenFile::List);
            let is_header = *self.is_header_by_name.entry(path).or_insert_with_key(|path| {
                let true_path = path.canonicalize().ok();
                let is_header = true_path.as_ref() == Some(&self.identity);
                self.inputs.extend((true_path.is_some() && !is_header).then(|| path.clone()));
                is_header
            });
            self.has_met_header |= is_header;
            self.open_files.push(if is_header { OpenFile::Header } else { other });
        }
    }
}

/// The words of the header as it is written.
struct Original<'s> {
    source: &'s Source,
    /// By line and spelling.
    words: FxHashMap<(usize, Symbol), Lexeme>,
    /// By line, the first names on it.
    names: FxHashMap<usize, Vec<Lexeme>>,
}

impl<'s> Original<'s> {
    const NAMES_PER_LINE: usize = 32;

    fn new(source: &'s Source, unit: &mut Unit) -> Self {
        let mut original = Self { source, words: FxHashMap::default(), names: FxHashMap::default() };
        for token in Tokenizer::new(&source.bytes).filter(|it| it.is_word() && !it.in_directive) {
            let (word, line) =
                (unit.symbols.lexeme(&token, BranchId::ROOT), source.line_of(token.span.start));
            original.words.entry((line, word.symbol)).or_insert(word);
            let names = original.names.entry(line).or_default();
            names.extend((word.role == Role::Name && names.len() < Self::NAMES_PER_LINE).then_some(word));
        }
        original
    }

    /// Gives a lexeme of the output its place on a line, and the macro there that stands for just this word.
    fn place(&self, lexeme: Lexeme, line: usize, unit: &mut Unit) -> Lexeme {
        if let Some(word) = self.words.get(&(line, lexeme.symbol)) {
            return Lexeme { start: word.start, end: word.end, ..lexeme };
        }
        let stands_for_it = |name: &&Lexeme| {
            let definition = unit.macros.changes(name.symbol).last().and_then(|it| it.definition.as_ref());
            definition.is_some_and(|it| {
                it.parameters.is_none() && matches!(it.body[..], [word] if word.symbol == lexeme.symbol)
            })
        };
        let names = self.names.get(&line).filter(|_| lexeme.is_word());
        if let Some(name) = names.and_then(|names| names.iter().find(stands_for_it)) {
            let origin = unit.macros.note_use(name.symbol);
            return Lexeme { start: name.start, end: name.end, origin, is_from_macro: true, ..lexeme };
        }
        let [start, end] = [line, line.saturating_add(1)].map(|line| self.source.start_of_line(line) as u32);
        Lexeme { start, end, is_from_macro: true, ..lexeme }
    }
}
