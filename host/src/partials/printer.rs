//! Collects C text so that each part keeps the file, line and column that it has in the user's code.

use serde_json::json;

use super::expanded::VisitId;
use super::pieces::{Piece, Text};
use super::templates::{render, string_literal};
use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::templates::Templates;

/// A longer gap gets a `#line` rather than empty lines.
const MOST_EMPTY_LINES: usize = 4;

/// Further right than this, a column is not worth its blanks.
const MOST_INDENT: usize = 200;

#[derive(Default)]
pub struct Printer {
    pub bytes: Vec<u8>,
    /// The line that the compiler takes the end of `bytes` to be on.
    line: Option<(VisitId, usize)>,
    /// Where the user's text was last copied up to.
    copied: Option<(VisitId, usize)>,
    /// The file that the last `#line` named.
    named: Option<VisitId>,
    in_directive: bool,
    templates: Templates,
}

impl Printer {
    pub fn new(templates: &Templates) -> Self {
        Self { templates: templates.clone(), ..Self::default() }
    }

    /// Moves to a piece. If the text before it was just copied, the blanks and comments between them come too.
    pub fn reach(&mut self, text: &Text, piece: &Piece) -> Result<()> {
        let (visit, source) = (text.visit, &text.source);
        let (lead, start, is_directive) = (piece.lead, piece.span.start, !piece.is_code());
        let line = source.line_of(start);
        if self.copied == Some((visit, lead))
            && self.line == Some((visit, source.line_of(lead)))
            && lead < start
        {
            // Compilers read comments such as `/* fall through */`.
            self.bytes.extend(&source.bytes[lead..start]);
        } else if self.copied != Some((visit, start)) || self.line != Some((visit, line)) || self.in_directive
        {
            self.go_to(visit, source, line, is_directive)?;
            if self.is_at_line_start() {
                let before = source.bytes[source.start_of_line(line)..start].iter().take(MOST_INDENT);
                self.bytes.extend(before.map(|&byte| if byte == b'\t' { byte } else { b' ' }));
            } else {
                self.separate();
            }
        }
        (self.line, self.copied, self.in_directive) =
            (Some((visit, line)), Some((visit, start)), is_directive);
        Ok(())
    }

    fn go_to(&mut self, visit: VisitId, source: &Source, line: usize, needs_own_line: bool) -> Result<()> {
        let gap = self
            .line
            .filter(|&(current, _)| current == visit)
            .and_then(|(_, current)| line.checked_sub(current));
        match gap {
            Some(0) if !needs_own_line && !self.in_directive => {}
            Some(gap @ 1..=MOST_EMPTY_LINES) => self.bytes.extend(std::iter::repeat_n(b'\n', gap)),
            _ => {
                // gcov loses the end of a function whose file is named again inside it.
                let path = (self.named.replace(visit) != Some(visit)).then(|| string_literal(&source.path));
                self.own_lines(render(&self.templates, "line", &json!({ "line": line, "path": path }))?);
            }
        }
        Ok(())
    }

    /// Moves to a piece, and copies it as it is written.
    pub fn copy(&mut self, text: &Text, piece: &Piece) -> Result<()> {
        self.reach(text, piece)?;
        self.bytes.extend(text.written(piece));
        self.line = Some((text.visit, text.source.line_of(piece.span.end)));
        self.stand_for(text, piece);
        Ok(())
    }

    /// Notes that what was last added stands for a piece.
    pub fn stand_for(&mut self, text: &Text, piece: &Piece) {
        self.copied = Some((text.visit, piece.span.end));
    }

    /// Adds code to the current line, with a blank before it if `is_spaced`.
    pub fn append(&mut self, text: &[u8], is_spaced: bool) {
        if self.in_directive {
            self.own_lines("");
        }
        if is_spaced && !text.is_empty() {
            self.separate();
        }
        self.bytes.extend(text);
        self.copied = None;
        self.line = self.line.filter(|_| !text.contains(&b'\n'));
    }

    /// Writes another directive in the place of one.
    pub fn replace_directive(&mut self, text: &Text, piece: &Piece, new: &str) -> Result<()> {
        self.reach(text, piece)?;
        self.bytes.extend(new.as_bytes());
        self.stand_for(text, piece);
        Ok(())
    }

    /// Adds lines that are not the user's.
    pub fn own_lines(&mut self, text: impl AsRef<[u8]>) {
        for text in [&[], text.as_ref()] {
            self.bytes.extend(text);
            if !self.is_at_line_start() {
                self.bytes.push(b'\n');
            }
        }
        (self.line, self.copied, self.in_directive) = (None, None, false);
    }

    /// For after an `#endif`: if the compiler skips the lines before it, it misses their `#line`.
    pub fn forget_file(&mut self) {
        (self.named, self.line) = (None, None);
    }

    fn separate(&mut self) {
        if self.bytes.last().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            self.bytes.push(b' ');
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.bytes.last().is_none_or(|&byte| byte == b'\n')
    }
}
