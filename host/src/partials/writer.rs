//! Writes a module again with its edits, keeping the user's text wherever they allow.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use indexmap::IndexSet;
use serde_json::json;

use super::Request;
use super::edits::{Edits, Insertion};
use super::expanded::{ROOT, VisitId};
use super::functions::prototype;
use super::locate::name_from_generated;
use super::pieces::{Guard, Kind, Piece, Text};
use super::printer::Printer;
use super::rewrite::{Form, Rewriter};
use super::splices::Splices;
use super::templates::{fragment, render};
use super::unit::{FileRole, Unit};
use crate::base::c_text::identifier;
use crate::base::diagnostic::Result;
use crate::base::paths::folder_of;

/// Starts the new name of a definition that cannot be taken out of its header.
const UNUSED_PREFIX: &str = "ceedling_unused_";

/// Pragmas that bear on types and macros, and so on the view as well.
const LASTING_PRAGMAS: [&str; 5] = ["pack", "push_macro", "pop_macro", "scalar_storage_order", "ms_struct"];

/// One form of a module.
pub struct Written {
    pub bytes: Vec<u8>,
    /// How many headers it holds altered copies of. It must then be read before the originals are.
    pub altered_headers: usize,
}

pub fn write(rewriter: &Rewriter<'_>, form: Form, request: &Request<'_>) -> Result<Written> {
    let (unit, edits) = (rewriter.unit, rewriter.edits(form)?);
    let splices = Splices::new(unit, &edits, form)?;
    let altered_headers =
        splices.iter().filter(|&visit| unit.roles[unit.home_of(visit)] != FileRole::Source).count();
    let mut writer =
        Writer { rewriter, unit, form, request, splices, printer: Printer::new(request.templates) };
    writer.visit(ROOT, &mut Pass::over(0..unit.expanded.tokens.len(), &edits))?;
    writer.printer.own_lines("");
    Ok(Written { bytes: writer.printer.bytes, altered_headers })
}

struct Writer<'a> {
    rewriter: &'a Rewriter<'a>,
    unit: &'a Unit,
    form: Form,
    request: &'a Request<'a>,
    splices: Splices<'a>,
    printer: Printer,
}

/// A run over all tokens, or over those of a moved declaration.
struct Pass<'e> {
    tokens: Range<usize>,
    edits: &'e Edits,
    /// The end of the last replacement.
    replaced_until: usize,
    /// Directives stay where they are.
    is_moved: bool,
    must_expand: bool,
}

impl<'e> Pass<'e> {
    fn over(tokens: Range<usize>, edits: &'e Edits) -> Self {
        Self { tokens, edits, replaced_until: 0, is_moved: false, must_expand: false }
    }
}

impl Writer<'_> {
    fn visit(&mut self, visit: VisitId, pass: &mut Pass<'_>) -> Result<()> {
        let text = self.unit.text(visit)?;
        for piece in text.pieces_around(&pass.tokens) {
            match &piece.kind {
                _ if piece.is_code() => self.code(text, piece, pass)?,
                Kind::Include { visit: Some(child), .. } if pass.is_moved && self.splices.has(*child) => {
                    self.visit(*child, pass)?
                }
                _ if pass.is_moved => {}
                Kind::Include { name, visit: child } => self.include(text, piece, name, *child, pass)?,
                _ => self.directive(text, piece, piece.tokens.start < pass.replaced_until)?,
            }
        }
        Ok(())
    }

    fn directive(&mut self, text: &Text, piece: &Piece, is_in_dropped_code: bool) -> Result<()> {
        match &piece.kind {
            Kind::Pragma(words) => {
                let says = |wanted: &[&str]| words.iter().take(2).any(|word| wanted.contains(&word.as_str()));
                let is_for_code = self.form == Form::View
                    && self.unit.roles[text.visit] == FileRole::Source
                    && !says(&["diagnostic"]);
                if says(&["once", "system_header"])
                    || (!says(&LASTING_PRAGMAS) && (is_in_dropped_code || is_for_code))
                {
                    return Ok(());
                }
            }
            // The condition is gone, and the test may have the macro already.
            Kind::Define { name, is_conditional: true } if self.form == Form::View => {
                self.printer.own_lines(render(self.request.templates, "undef", &json!({ "name": name }))?);
            }
            _ => {}
        }
        self.printer.copy(text, piece)?;
        if piece.kind == Kind::Directive && self.form == Form::View {
            self.printer.forget_file();
        }
        Ok(())
    }

    fn include(
        &mut self,
        text: &Text,
        piece: &Piece,
        name: &str,
        child: Option<VisitId>,
        pass: &mut Pass<'_>,
    ) -> Result<()> {
        match child {
            Some(child) if self.splices.has(child) => {
                if self.form == Form::Code
                    || self.unit.is_fragment[child]
                    || self.unit.text(child)?.guard != Guard::Pragma
                {
                    return self.splice(child, pass);
                }
                self.alter_ahead_of(child, pass)?;
            }
            Some(_) if !piece.tokens.is_empty() && piece.tokens.start < pass.replaced_until => return Ok(()),
            None if self.form == Form::Code && self.splices.names_once_file(name) => return Ok(()),
            _ => {}
        }
        // The generated file is in another folder than the one that the name is relative to.
        let written = name.trim_matches('"');
        let beside = folder_of(&text.source.path).join(written);
        let name = if name.starts_with('"') && beside.is_file() {
            name_from_generated(&beside, Some(written), self.request)
        } else {
            name.into()
        };
        let line = fragment(self.request.templates, "includes", &json!({ "includes": [name] }))?;
        if text.visit == ROOT {
            self.printer.own_lines(line);
        } else {
            self.printer.replace_directive(text, piece, &line)?;
        }
        Ok(())
    }

    fn splice(&mut self, visit: VisitId, pass: &mut Pass<'_>) -> Result<()> {
        let text = self.unit.text(visit)?;
        // The views of two modules may both hold it.
        let needs_guard = self.form == Form::View
            && text.guard == Guard::None
            && matches!(self.unit.roles[visit], FileRole::Header | FileRole::Neighbour { .. })
            && !self.unit.is_fragment[visit];

        if needs_guard {
            self.guard(&text.source.path, true)?;
        }
        self.visit(visit, pass)?;
        if needs_guard {
            self.guard(&text.source.path, false)?;
        }
        Ok(())
    }

    /// The test may include a `#pragma once` file itself, which no copy can prevent. So the original stays, and
    /// each altered header in it is dealt with first.
    fn alter_ahead_of(&mut self, outer: VisitId, pass: &mut Pass<'_>) -> Result<()> {
        let (unit, expanded) = (self.unit, &self.unit.expanded);
        let edited = pass.edits.places().map(|token| unit.home_of(expanded.places[token].visit));
        let mut headers: Vec<_> =
            edited.filter(|&visit| expanded.chain(visit).any(|around| around == outer)).collect();
        headers.sort_unstable_by_key(|&visit| (expanded.visits[visit].tokens.end, Reverse(visit)));
        headers.dedup();
        for header in headers {
            let mut pass = Pass::over(pass.tokens.clone(), pass.edits);
            if unit.text(header)?.guard == Guard::Pragma {
                self.set_aside(header, pass.edits)?
            } else {
                self.splice(header, &mut pass)?
            }
        }
        Ok(())
    }

    /// Includes a header with its definitions under other names, and declares the real names after it.
    fn set_aside(&mut self, header: VisitId, edits: &Edits) -> Result<()> {
        let unit = self.unit;
        let is_edited =
            |tokens: &Range<usize>| edits.start_in(tokens) || !edits.insertions(tokens.start).is_empty();
        let edited: Vec<_> = unit
            .declarations
            .iter()
            .filter(|found| unit.home_of(unit.visit_of(found)) == header && is_edited(&found.tokens))
            .collect();
        let (mut names, mut declarations) = (IndexSet::new(), Vec::new());
        for declaration in &edited {
            for declarator in &declaration.declarators {
                let name = unit.word(declarator.name);
                names.insert(name);
                declarations.push(if declarator.is_function() {
                    prototype(unit, declaration, declarator)?
                } else {
                    self.rewriter.extern_like(declaration, UNUSED_PREFIX, name)?
                });
            }
        }
        let path = &unit.expanded.visits[header].path;

        let include = name_from_generated(path, None, self.request);
        self.guard(path, true)?;
        let data = json!({ "names": names, "prefix": UNUSED_PREFIX, "include": include, "declarations": declarations });
        self.printer.own_lines(render(self.request.templates, "set_aside", &data)?);
        for function in edited.iter().filter(|declaration| declaration.body.is_some()) {
            self.insert(edits.insertions(function.tokens.start))?;
        }
        self.guard(path, false)
    }

    /// Opens or closes an include guard of our own for a header.
    fn guard(&mut self, header: &Path, opens: bool) -> Result<()> {
        let name = identifier(&header.file_name().unwrap_or_default().to_string_lossy());
        self.printer.own_lines(render(
            self.request.templates,
            "guard",
            &json!({ "name": name, "opens": opens }),
        )?);
        self.printer.forget_file();
        Ok(())
    }

    fn insert(&mut self, insertions: &[Insertion]) -> Result<()> {
        for insertion in insertions {
            match insertion {
                Insertion::Text(text) => self.printer.append(format!("{text} ").as_bytes(), true),
                Insertion::Moved { tokens, edits, must_expand } => {
                    let mut pass = Pass {
                        is_moved: true,
                        must_expand: *must_expand,
                        ..Pass::over(tokens.clone(), edits)
                    };
                    self.visit(self.unit.expanded.places[tokens.start].visit, &mut pass)?;
                }
            }
        }
        Ok(())
    }

    fn code(&mut self, text: &Text, piece: &Piece, pass: &mut Pass<'_>) -> Result<()> {
        let tokens = piece.tokens.start.max(pass.tokens.start)..piece.tokens.end.min(pass.tokens.end);
        let has_pragma = matches!(&piece.kind, Kind::Macros { pragmas, .. } if !pragmas.is_empty());
        if piece.tokens.is_empty() {
            // What expands to nothing can go, unless it is a pragma.
            let is_edited = pass.edits.start_in(&(tokens.start..tokens.start + 1));
            if pass.is_moved || tokens.start < pass.replaced_until || (is_edited && !has_pragma) {
                return Ok(());
            }
        } else if tokens.is_empty() || tokens.end <= pass.replaced_until {
            return Ok(());
        }

        let is_copyable = match piece.kind {
            Kind::Token => true,
            // An insertion may belong after a pragma that the piece starts with.
            Kind::Macros { .. }
                if has_pragma && !tokens.is_empty() && !pass.edits.insertions(tokens.start).is_empty() =>
            {
                false
            }
            Kind::Macros { is_copyable, .. } => is_copyable && !pass.must_expand,
            _ => !pass.must_expand,
        };
        if is_copyable
            && tokens == piece.tokens
            && tokens.start >= pass.replaced_until
            && !pass.edits.start_in(&tokens)
        {
            if !tokens.is_empty() {
                self.insert_at(tokens.start, text, piece, pass)?;
            }
            return self.printer.copy(text, piece);
        }
        self.expand(text, piece, tokens, pass)
    }

    fn insert_at(&mut self, token: usize, text: &Text, piece: &Piece, pass: &Pass<'_>) -> Result<()> {
        let insertions = pass.edits.insertions(token);
        if matches!(insertions.first(), Some(Insertion::Text(_))) {
            self.printer.reach(text, piece)?;
        }
        self.insert(insertions)
    }

    /// Writes the tokens of a piece one by one, with their edits.
    fn expand(
        &mut self,
        text: &Text,
        piece: &Piece,
        tokens: Range<usize>,
        pass: &mut Pass<'_>,
    ) -> Result<()> {
        let expanded = &self.unit.expanded;
        let mut pragmas = match &piece.kind {
            Kind::Macros { pragmas, .. } if !pass.is_moved => &expanded.pragmas[pragmas.clone()],
            _ => &[],
        };
        let mut is_placed = false;
        for at in tokens.start..=tokens.end {
            while let Some((_, span)) = pragmas.first().filter(|(before, _)| *before <= at) {
                if at >= pass.replaced_until {
                    self.printer.own_lines(&expanded.output[span.clone()]);
                    is_placed = false;
                }
                pragmas = &pragmas[1..];
            }
            if at == tokens.end || at < pass.replaced_until {
                continue;
            }
            if !pass.edits.insertions(at).is_empty() {
                self.insert_at(at, text, piece, pass)?;
                is_placed = false;
            }
            let (token, replacement) = (&expanded.tokens[at], pass.edits.replacement(at));
            pass.replaced_until = replacement.map_or(0, |(end, _)| end);
            if let Some((_, new @ ("" | ";"))) = replacement.filter(|(end, _)| *end > at + 1) {
                self.printer.append(new.as_bytes(), false);
                continue;
            }

            // A macro that names itself has been expanded once already.
            let is_called = expanded.text(at + 1) == "(";
            let is_macro = replacement.is_none()
                && expanded.macros.would_expand(&token.text, is_called, expanded.places[at].time);
            if is_macro {
                self.printer.own_lines(render(
                    self.request.templates,
                    "suspend",
                    &json!({ "name": token.text, "opens": true }),
                )?);
            }
            if !is_placed || is_macro {
                self.printer.reach(text, piece)?;
            }
            let spelling =
                replacement.map_or(&expanded.output[token.span.clone()], |(_, new)| new.as_bytes());
            let follows_edit = at > 0 && pass.edits.start_in(&(at - 1..at));
            self.printer.append(
                spelling,
                piece.kind != Kind::Token && (token.after_space || follows_edit || !is_placed),
            );
            is_placed = !is_macro;
            if is_macro {
                self.printer.own_lines(render(
                    self.request.templates,
                    "suspend",
                    &json!({ "name": token.text, "opens": false }),
                )?);
            }
        }
        if is_placed && pass.replaced_until <= piece.tokens.end {
            // What follows a macro need not have a blank of its own.
            let is_followed_closely =
                text.source.bytes.get(piece.span.end).is_some_and(|byte| !b" \t\r\n;,()".contains(byte));
            self.printer
                .append(if piece.kind != Kind::Token && is_followed_closely { b" " } else { b"" }, false);
            self.printer.stand_for(text, piece);
        }
        Ok(())
    }
}
