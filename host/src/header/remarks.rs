//! Finds the comments, attributes and markers of a function and its parameters.

use std::ops::Range;

use super::comments::Written;
use super::ctype::{CType, Kind, Tag};
use super::declaration::annotation_end;
use super::interface::{Prototype, Remarks};
use super::lexeme::{Lexeme, Role, inside, outer_indices, role_at, split_outer, step_over};
use super::preprocess::Unit;
use super::types::base_of;
use crate::base::c_text::words_of_text;
use crate::c::role::HasRole;
use crate::c::token::Token;

/// Those on the function, and then on each parameter. `lexemes` are its declaration, with macros expanded.
pub fn read(prototype: &Prototype, lexemes: &[Lexeme], written: &Written<'_>, unit: &Unit) -> Vec<Remarks> {
    let mut remarks = vec![Remarks::default(); 1 + prototype.signature.parameters.len()];
    let offset = prototype.place.span.start;
    let is_name = |word: &Lexeme| {
        word.start as usize == offset
            && [Some(&prototype.name), prototype.renamed_to.as_ref()].contains(&Some(&unit.text(word).into()))
    };
    if let Some(name) = lexemes.iter().position(is_name) {
        let parts = parts(lexemes, 0..lexemes.len(), name, prototype, |word| word.start as usize);
        for (own, ranges) in remarks.iter_mut().zip(parts) {
            own.attributes = ranges.into_iter().flat_map(|range| attributes(&lexemes[range], unit)).collect();
        }
    }
    let Some(name) = written.word_at(offset) else { return remarks };
    let whole = written.declaration(name, name);
    // Where a macro makes the declaration, its words say nothing of the function's parts.
    if !written.tokens[name].is(&prototype.name) {
        remarks[0].doc = written.doc(&written.macro_call(name).unwrap_or(whole));
        return remarks;
    }
    remarks[0].doc = written.doc(&whole);
    let parts = parts(&written.tokens, whole, name, prototype, |token| token.span.start);
    let signature = &prototype.signature;
    let parameters = signature.parameters.iter().map(|parameter| (&parameter.ctype, parameter.name.as_ref()));
    let declared = [(&signature.result, Some(&prototype.name))].into_iter().chain(parameters);
    for (at, (ranges, (ctype, name))) in parts.into_iter().zip(declared).enumerate() {
        for range in ranges {
            if at > 0 {
                remarks[at].doc = written.parameter_doc(&range);
            }
            remarks[at].markers.extend(markers(&written.tokens[range], ctype, name));
        }
    }
    remarks
}

/// What stands around a function's parameter list, and then where each parameter stands, if that can be told.
fn parts<T: HasRole>(
    items: &[T],
    whole: Range<usize>,
    name: usize,
    prototype: &Prototype,
    offset: impl Fn(&T) -> usize,
) -> Vec<Vec<Range<usize>>> {
    let open = (name + 1..whole.end).find(|&at| items[at].role() != Role::CloseParen);
    let Some(open) = open.filter(|&at| items[at].role() == Role::OpenParen) else { return vec![vec![whole]] };
    let end = step_over(&items[..whole.end], open);
    let (mut pieces, mut start) = (Vec::new(), open + 1);
    for piece in split_outer(items.get(start..end - 1).unwrap_or_default(), Role::Comma) {
        pieces.push(start..start + piece.len());
        start += piece.len() + 1;
    }
    let places = &prototype.parameter_places;
    // An `#if` in the list, or a macro for several parameters, makes the counts differ.
    let is_one_each = pieces.len() == places.len() + usize::from(prototype.signature.is_variadic);
    let piece_of = |at: usize| {
        let holds = |piece: &&Range<usize>| {
            items[(*piece).clone()].iter().any(|item| offset(item) == places[at].span.start)
        };
        if is_one_each { pieces.get(at) } else { pieces.iter().find(holds) }
    };
    let parameters = (0..places.len()).map(|at| piece_of(at).cloned().into_iter().collect());
    [vec![whole.start..open, end..whole.end]].into_iter().chain(parameters).collect()
}

fn attributes(lexemes: &[Lexeme], unit: &Unit) -> Vec<String> {
    let mut found = Vec::new();
    for at in outer_indices(lexemes).filter(|&at| annotation_end(lexemes, at).is_some()) {
        let list = match unit.text(&lexemes[at]).trim_matches('_') {
            "[" => inside(inside(lexemes, at), 0),
            "attribute" => inside(inside(lexemes, at + 1), 0),
            "declspec" => inside(lexemes, at + 1),
            _ => continue,
        };
        let each = split_outer(list, Role::Comma).filter(|attribute| !attribute.is_empty());
        found.extend(each.map(|attribute| unit.symbols.spell(attribute)));
    }
    found
}

/// The words, each with its arguments, that are neither C's own, nor the type, nor the name.
fn markers(tokens: &[Token<'_>], ctype: &CType, name: Option<&String>) -> Vec<String> {
    let base = match &base_of(ctype).kind {
        Kind::Function(signature) => base_of(&signature.result),
        _ => base_of(ctype),
    };
    let type_name = match &base.kind {
        Kind::Basic(words, _) | Kind::Named(words) | Kind::Tagged(_, Tag::Name(words)) => words.as_str(),
        _ => "",
    };
    let is_marker = |token: &Token<'_>| {
        let mut type_words = words_of_text(type_name);
        token.role() == Role::Name
            && !token.in_directive
            && name.is_none_or(|name| !token.is(name))
            && !type_words.any(|word| token.is(word))
    };
    let spell = |at: usize| {
        let has_arguments = role_at(tokens, at + 1) == Some(Role::OpenParen) && !tokens[at + 1].after_space;
        let arguments = &tokens[at + 1..if has_arguments { step_over(tokens, at + 1) } else { at + 1 }];
        let spaced =
            arguments.iter().flat_map(|token| [if token.after_space { " " } else { "" }, &token.text]);
        [&*tokens[at].text].into_iter().chain(spaced).collect()
    };
    outer_indices(tokens).filter(|&at| is_marker(&tokens[at])).map(spell).collect()
}
