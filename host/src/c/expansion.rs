//! The preprocessor's output, and where its line markers say that each part comes from.

use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::code_page::decoded;
use super::directive::Directive;
use super::token::{Token, TokenKind, tokenize, tokenize_from};
use crate::base::c_text::unescaped;
use crate::base::source::Source;

/// The index of a [`Visit`].
pub type VisitId = usize;

/// The text that was handed to the compiler.
pub const ROOT: VisitId = 0;

pub struct Expansion {
    pub output: Source,
    /// A parent comes before its children. There is only the root if no marker says that it enters a file.
    pub visits: Vec<Visit>,
    /// In order. From one to the next, at most one file is entered or left.
    pub stretches: Vec<Stretch>,
}

/// One pass through a file. A file that is included twice has two, and a `#line` starts none.
#[derive(Default)]
pub struct Visit {
    pub path: PathBuf,
    pub parent: Option<VisitId>,
    pub is_system: bool,
    /// The line of the parent's `#include`.
    pub included_at: usize,
}

/// The output between two line markers.
#[derive(Default)]
pub struct Stretch {
    pub visit: VisitId,
    /// What its marker calls the file.
    pub name: PathBuf,
    line: usize,
    span: Range<usize>,
}

impl Expansion {
    pub(super) fn read(output: Vec<u8>) -> Self {
        let output = Source::new("", output);
        let (mut visits, mut stretches) = (vec![Visit::default()], Vec::new());
        let mut open = Stretch { line: 1, ..Stretch::default() };
        for text in output.bytes.split_inclusive(|&byte| byte == b'\n') {
            // Most of the output is passed over unread.
            let may_be_marker = matches!(text, [b'#', b' ' | b'l' | b'0'..=b'9', ..]);
            let tokens = if may_be_marker { tokenize(text) } else { Vec::new() };
            let end = open.span.end + text.len();
            let (line, name, flags) = match Directive::read(&tokens) {
                Some(Directive::Line([number, name, flags @ ..])) if name.kind == TokenKind::String => {
                    let name = unescaped(&text[name.span.clone()]);
                    (number.text.parse().unwrap_or(1_usize), PathBuf::from(&*decoded(&name)), flags)
                }
                _ => {
                    open.span.end = end;
                    continue;
                }
            };
            let has = |flag| flags.iter().any(|token| token.is(flag));
            let mut visit = open.visit;
            if has("1") {
                visits.push(Visit {
                    path: name.clone(),
                    parent: Some(visit),
                    is_system: has("3"),
                    included_at: 0,
                });
                visit = visits.len() - 1;
            } else if has("2") {
                visits[visit].included_at = line.saturating_sub(1).max(1);
                visit = visits[visit].parent.unwrap_or(ROOT);
            }
            stretches.push(std::mem::replace(&mut open, Stretch { visit, name, line, span: end..end }));
        }
        stretches.push(open);
        Self { output, visits, stretches }
    }

    /// Their spans point into [`Expansion::output`].
    pub fn tokens(&self, stretch: &Stretch) -> Vec<Token<'_>> {
        tokenize_from(&self.output.bytes[..stretch.span.end], stretch.span.start)
    }

    /// The visit and the line that an offset in the output comes from.
    pub fn origin(&self, offset: usize) -> (VisitId, usize) {
        let stretch = &self.stretches[self.stretches.partition_point(|later| later.span.start <= offset) - 1];
        let below = self.output.line_of(offset) - self.output.line_of(stretch.span.start);
        (stretch.visit, stretch.line.saturating_add(below))
    }

    /// The file of a stretch. A `#line` changes it only where the markers do not tell that from an include.
    pub fn file_of<'e>(&'e self, stretch: &'e Stretch) -> &'e Path {
        if self.visits.len() > 1 { &self.visits[stretch.visit].path } else { &stretch.name }
    }

    /// The files that were included. Markers also name made-up files and, under `-g`, the working folder.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let named: IndexSet<_> = self.stretches.iter().map(|stretch| self.file_of(stretch)).collect();
        named.into_iter().filter(|path| path.is_file())
    }

    /// The code of every file.
    pub fn code(&self) -> impl Iterator<Item = Token<'_>> {
        self.stretches.iter().flat_map(|stretch| self.tokens(stretch)).filter(|token| !token.in_directive)
    }
}
