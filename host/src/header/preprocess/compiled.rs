//! Reads a header through the user's preprocessor, and ties its output back to the header's own text.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::Unit;
use super::branches::BranchId;
use super::includes;
use super::lists::OwnMacros;
use super::patterns::{Matches, is_assertion};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{canonical, identity};
use crate::base::source::Source;
use crate::c::compiler::{Input, Kept};
use crate::c::directive::Directive;
use crate::c::expansion::Expansion;
use crate::c::flags::Flag;
use crate::c::token::{Tokenizer, lines};
use crate::c::{Compiler, Include, is_cpp_header};
use crate::header::ReadOptions;
use crate::header::catalog::Catalog;
use crate::header::lexeme::{Lexeme, Role, Symbol};
use crate::header::split::Splitter;

/// What a file is to the header that is being mocked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Header,
    /// With the line of the header that includes it.
    List(usize),
    Other,
}

pub fn read(header: &Source, unit: &mut Unit, options: &ReadOptions) -> Result<Catalog> {
    let own_path = canonical(&header.path).map_err(|cause| Diagnostic::io("read", &header.path, &cause))?;
    let mut splitter = Splitter::new(options);
    let expansion =
        run_preprocessor(header, options, |lost| splitter.note_include(lost, false, BranchId::ROOT, unit))?;
    let (own_names, others): (Vec<_>, Vec<_>) =
        expansion.files().partition(|path| identity(path) == own_path);
    if own_names.is_empty() {
        let message = format!("the preprocessor's output has no line markers for {}", header.path.display());
        return Err(
            Diagnostic::error(message).with_help("use a compiler that preprocesses like gcc or clang")
        );
    }
    let original = Original::new(header, unit);
    let mut matches = Matches::find(&expansion.output.bytes, options)?;
    let mut own_macros = OwnMacros::default();
    // One for each visit so far.
    let mut parts = vec![Part::Other];
    for stretch in &expansion.stretches {
        let (path, visit) = (expansion.file_of(stretch), &expansion.visits[stretch.visit]);
        if stretch.visit == parts.len() {
            let is_list = || {
                options.owns_includes || Source::read(path).is_ok_and(|file| own_macros.is_list(&file.bytes))
            };
            parts.push(match visit.parent.map(|parent| parts[parent]) {
                Some(Part::Header) if is_list() => Part::List(visit.included_at),
                Some(list @ Part::List(_)) if is_list() => list,
                _ => Part::Other,
            });
        }
        if own_names.contains(&path) {
            parts[stretch.visit] = Part::Header;
        } else if visit.parent.is_none() {
            parts[stretch.visit] = Part::Other;
        }
        let part = parts[stretch.visit];
        let tokens = expansion.tokens(stretch);
        let mut count = 0;
        for line in lines(&tokens) {
            count += line.len();
            if let Some(directive) = Directive::read(line) {
                if part != Part::Other {
                    own_macros.note(directive);
                }
                unit.change_macro(directive, BranchId::ROOT, false);
                continue;
            }
            let own_line = match part {
                Part::Header => Some(expansion.origin(line[0].span.start).1),
                Part::List(line) => Some(line),
                Part::Other => None,
            };
            for (at, token) in (count - line.len()..).zip(line) {
                let mut lexeme = unit.symbols.lexeme(token, BranchId::ROOT);
                if let Some(own_line) = own_line {
                    let Some(kept) = matches.apply(lexeme, unit) else { continue };
                    lexeme = original.place(kept, own_line, unit);
                    let is_called =
                        lexeme.role == Role::Name && tokens.get(at + 1).is_some_and(|next| next.is("("));
                    if is_called && is_assertion(&token.text, options)? {
                        lexeme.role = Role::Assertion;
                    }
                }
                splitter.push(lexeme, own_line.is_some(), unit);
            }
        }
    }
    splitter.catalog.inputs = others.into_iter().map(Path::to_owned).collect();
    Ok(splitter.finish(unit))
}

/// Preprocesses the header between the files that the options include. Those that cannot be had go to `lose`.
fn run_preprocessor(
    header: &Source,
    options: &ReadOptions,
    mut lose: impl FnMut(&Include),
) -> Result<Expansion> {
    let mut compiler = Compiler::for_file(&options.compiler, &header.path)?;
    if is_cpp_header(&header.path) {
        compiler.flags.push(Flag::other("-xc++"));
    }
    let expand = |text: &str| compiler.preprocess(Input::Text(text), &header.path, &[Kept::Macros]);
    let include_path = options.compiler.include_path();
    let line_of = |include: &Include| {
        let found = includes::find(include, &header.path, &header.path, &include_path);
        format!("#include {}\n", found.map_or_else(|| include.clone(), |path| Include::of_path(&path)))
    };
    let run = |before: &[Include], after: &[Include]| {
        let own = format!("#include {}\n", Include::of_path(&header.path));
        expand(&String::from_iter(before.iter().map(line_of).chain([own]).chain(after.iter().map(line_of))))
    };
    let (mut before, mut after) = (options.includes_before.clone(), options.includes_after.clone());
    let first_try = run(&before, &after);
    if first_try.is_ok() || (before.is_empty() && after.is_empty()) {
        return first_try;
    }
    // They may need what only the test build has, such as `unity.h`.
    for list in [&mut before, &mut after] {
        list.retain(|include| {
            let is_usable = expand(&line_of(include)).is_ok();
            if !is_usable {
                lose(include);
            }
            is_usable
        });
    }
    run(&before, &after).or(first_try)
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
        for token in Tokenizer::new(&source.bytes).filter(|token| token.is_word() && !token.in_directive) {
            let (word, line) =
                (unit.symbols.lexeme(&token, BranchId::ROOT), source.line_of(token.span.start));
            original.words.entry((line, word.symbol)).or_insert(word);
            let names = original.names.entry(line).or_default();
            if word.role == Role::Name && names.len() < Self::NAMES_PER_LINE {
                names.push(word);
            }
        }
        original
    }

    /// Gives a lexeme of the output its place on a line, and the macro there that stands for just this word.
    fn place(&self, lexeme: Lexeme, line: usize, unit: &mut Unit) -> Lexeme {
        if let Some(word) = self.words.get(&(line, lexeme.symbol)) {
            return Lexeme { start: word.start, end: word.end, ..lexeme };
        }
        let stands_for_it = |name: &&Lexeme| {
            let definition =
                unit.macros.changes(name.symbol).last().and_then(|change| change.definition.as_ref());
            definition.is_some_and(|alias| {
                alias.parameters.is_none() && matches!(alias.body[..], [word] if word.symbol == lexeme.symbol)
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
