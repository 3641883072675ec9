//! The copy of a header in which inline functions are plain prototypes. Every line keeps its number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Candidate;
use super::orphans::Orphans;
use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::c::directive::Directive;
use crate::c::token::{Tokenizer, lines, tokenize};
use crate::header::ReadOptions;
use crate::header::catalog::{Catalog, TagHead};
use crate::header::declaration::annotation_end;
use crate::header::lexeme::{Lexeme, Role, outer_indices, step_over};
use crate::header::preprocess::Unit;
use crate::header::preprocess::patterns::matches_word;
use crate::header::split::Declaration;

/// Attributes that a function without a body cannot have.
const NEEDS_BODY: [&str; 3] = ["always_inline", "gnu_inline", "artificial"];

/// For each start of some bytes, their end and the text that takes their place.
type Edits = BTreeMap<usize, (usize, String)>;

pub fn write(
    header: &Source,
    inlines: &[Candidate],
    catalog: &Catalog,
    unit: &Unit,
    options: &ReadOptions,
) -> Result<Vec<u8>> {
    let mut edits = Edits::new();
    let mut prototypes: FxHashMap<*const Declaration, Vec<Lexeme>> = FxHashMap::default();
    let mut changed_macros = FxHashSet::default();
    for candidate in inlines {
        let declaration = &*candidate.declaration;
        let (kept, dropped) = sort_out(declaration, unit);
        for lexeme in dropped.iter().chain(
            candidate.marks.dropped.iter().filter(|_| declaration.has_body || !candidate.marks.is_inline),
        ) {
            if lexeme.is_from_macro {
                changed_macros.insert(lexeme.start);
            }
            edits.insert(lexeme.span().start, (lexeme.span().end, String::new()));
        }
        replace_body(declaration, header, unit, &mut edits);
        prototypes.insert(declaration, kept);
    }
    // A macro that had a part in the change is written out, with all else that it made.
    let mut expansions: BTreeMap<u32, Vec<Lexeme>> = BTreeMap::new();
    for declaration in &catalog.own {
        let lexemes = prototypes.get(&Rc::as_ptr(declaration)).unwrap_or(&declaration.lexemes);
        for lexeme in
            lexemes.iter().filter(|lexeme| lexeme.is_from_macro && changed_macros.contains(&lexeme.start))
        {
            expansions.entry(lexeme.start).or_default().push(*lexeme);
        }
    }
    for lexemes in expansions.values() {
        let end = lexemes.iter().map(|lexeme| lexeme.span().end).max().unwrap_or_default();
        let gap = if header.bytes.get(end).is_none_or(u8::is_ascii_whitespace) { "" } else { " " };
        edits.insert(lexemes[0].span().start, (end, unit.symbols.spell(lexemes) + gap));
    }
    let removed = edits.iter().filter_map(|(&start, (end, _))| header.bytes.get(start..*end));
    let mut orphans = Orphans::new(removed, unit, catalog);
    for declaration in
        catalog.own.iter().filter(|declaration| !prototypes.contains_key(&Rc::as_ptr(declaration)))
    {
        let (uses, end) = (orphans.uses(declaration), declaration.end as usize);
        // An edit has to replace something, so it takes the last byte along.
        if let Some(&last @ (b';' | b'}' | b')')) = header.bytes[..end].last().filter(|_| !uses.is_empty()) {
            edits.entry(end - 1).or_insert((end, char::from(last).into())).1.push_str(&uses);
        }
    }
    let mut copy = apply(&header.bytes, &edits);
    remove_inline_macros(&mut copy, options)?;
    Ok(copy)
}

/// The lexemes that make a plain prototype of a declaration, and the others.
fn sort_out(declaration: &Declaration, unit: &Unit) -> (Vec<Lexeme>, Vec<Lexeme>) {
    let lexemes = &declaration.lexemes;
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    let (mut at, result_end) = (0, end_of_defined_type(lexemes, unit));
    while let Some(&lexeme) = lexemes.get(at) {
        let annotation = annotation_end(lexemes, at);
        let mut end = annotation.unwrap_or_else(|| step_over(lexemes, at));
        let needs_body = |word: &Lexeme| NEEDS_BODY.contains(&unit.text(word).trim_matches('_'));
        if lexeme.role == Role::OpenBrace && at >= result_end {
            let semicolon = unit.symbols.find(";").unwrap_or_default();
            kept.push(Lexeme { symbol: semicolon, role: Role::Semicolon, after_space: false, ..lexeme });
            if lexeme.is_from_macro {
                dropped.push(lexeme);
            }
            // Another branch may give the same body another head.
            end = if lexeme.is_from_macro { end } else { at + 1 };
        } else if annotation.is_some() && lexemes[at..end].iter().any(needs_body) {
            dropped.extend(&lexemes[at..end]);
        } else if lexeme.role == Role::Inline
            || (lexeme.role == Role::Static && declaration.namespaces.is_empty())
        {
            dropped.push(lexeme);
        } else {
            kept.extend(&lexemes[at..end]);
        }
        at = end;
    }
    (kept, dropped)
}

/// The index of the `}` of a struct, union or enum that a function's result defines, or else 0.
fn end_of_defined_type(lexemes: &[Lexeme], unit: &Unit) -> usize {
    let keyword = outer_indices(lexemes).find(|&at| lexemes[at].role == Role::Tag);
    let head = keyword.map(|at| TagHead::read(lexemes, at, unit));
    head.filter(|head| head.body.is_some()).map_or(0, |head| head.end - 1)
}

fn replace_body(declaration: &Declaration, header: &Source, unit: &Unit, edits: &mut Edits) {
    let pairs = declaration.lexemes[end_of_defined_type(&declaration.lexemes, unit)..]
        .array_windows()
        .filter(|[_, next]| next.role == Role::OpenBrace && declaration.has_body);
    // Each branch of a condition may open the body.
    let mut end = declaration.end as usize;
    for [before, open] in pairs.rev() {
        let Range { start, end: open_end } = open.span();
        if open.is_from_macro {
            edits.entry(open_end).or_insert((end.max(open_end), String::new()));
        } else {
            let is_next = header.bytes[..start].trim_ascii_end().len() == before.span().end;
            edits.insert(if is_next { before.span().end } else { start }, (end.max(open_end), ";".into()));
        }
        end = 0;
    }
}

fn apply(bytes: &[u8], edits: &Edits) -> Vec<u8> {
    let mut copy = Vec::with_capacity(bytes.len());
    let mut at = 0;
    for (&start, (end, text)) in edits.iter().filter(|(start, (end, _))| *start < end) {
        if start < at {
            continue;
        }
        copy.extend(&bytes[at..start]);
        copy.extend(text.as_bytes());
        keep_directives(&bytes[start..*end], &mut copy);
        at = *end;
        if copy.last().is_none_or(u8::is_ascii_whitespace) {
            at += bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
        }
    }
    copy.extend(&bytes[at..]);
    copy
}

/// Copies the directives and line ends of some text, and none of its code.
fn keep_directives(text: &[u8], copy: &mut Vec<u8>) {
    let line_ends = |part: Range<usize>| text[part].iter().filter(|byte| matches!(byte, b'\r' | b'\n'));
    let mut at = 0;
    for line in lines(&tokenize(text)).filter(|line| line[0].in_directive) {
        let directive = line[0].span.start..line[line.len() - 1].span.end;
        copy.extend(line_ends(at..directive.start));
        at = directive.end;
        copy.extend(&text[directive]);
    }
    copy.extend(line_ends(at..text.len()));
}

/// Blanks the definitions of macros whose names mark inline functions.
fn remove_inline_macros(copy: &mut [u8], options: &ReadOptions) -> Result<()> {
    let directives: Vec<_> = Tokenizer::new(copy).filter(|token| token.in_directive).collect();
    let mut spans = Vec::new();
    for line in lines(&directives) {
        let Some(Directive::Define(definition)) = Directive::read(line) else { continue };
        let is_marker = match &options.inline_function_patterns {
            Some(patterns) => matches_word(patterns, &definition.name.text)?,
            None => definition.name.is("inline"),
        };
        if is_marker {
            spans.push(line[0].span.start..line[line.len() - 1].span.end);
        }
    }
    for at in spans.into_iter().flatten() {
        copy[at] = if matches!(copy[at], b'\r' | b'\n') { copy[at] } else { b' ' };
    }
    Ok(())
}
