//! Users' text files, and places in them.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::diagnostic::{Diagnostic, Location, Result};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// How much of a line a diagnostic shows on each side of its place.
const EXCERPT_REACH: usize = 2000;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A file's bytes, less any byte order mark. They stay bytes, as C comments and strings come in any encoding.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        Self { path: path.into(), bytes, line_starts: OnceLock::new() }
    }

    /// Reads a file, refusing one that is too large or saved as UTF-16.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| Diagnostic::io("read", path, &cause))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let cause = format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(Diagnostic::io("read", path, &cause).with_help("split the file"));
        }
        if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, _, ..] | [_, 0, ..] = bytes[..] {
            return Err(
                Diagnostic::io("read", path, &"it is UTF-16, or not text").with_help("save it as UTF-8")
            );
        }
        Ok(Self::new(path, bytes))
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let ends_line = |at: &usize| match self.bytes[*at] {
                b'\n' => true,
                b'\r' => self.bytes.get(at + 1) != Some(&b'\n'),
                _ => false,
            };
            let later = (0..self.bytes.len()).filter(ends_line).map(|at| at + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The offset of a line's first byte, or the end of the file if there is no such line.
    pub fn start_of_line(&self, line: usize) -> usize {
        let start = self.line_starts().get(line.saturating_sub(1));
        start.copied().unwrap_or(self.bytes.len())
    }

    /// The place of some bytes, for a diagnostic. Only their first line is shown.
    pub fn locate(&self, span: Range<usize>) -> Location {
        let line = self.line_of(span.start);
        let line_start = self.start_of_line(line);
        let text = self.bytes[line_start..self.start_of_line(line + 1)].trim_ascii_end();
        let start = (span.start - line_start).min(text.len());
        let shown_end = text.len().min(start + EXCERPT_REACH);
        let end = span.end.saturating_sub(line_start).clamp(start, shown_end);
        let [before, marked, after] =
            [start.saturating_sub(EXCERPT_REACH)..start, start..end, end..shown_end]
                .map(|part| String::from_utf8_lossy(&text[part]));
        Location {
            path: self.path.clone(),
            line,
            column: String::from_utf8_lossy(&text[..start]).chars().count() + 1,
            underline: before.len()..before.len() + marked.len(),
            excerpt: [before, marked, after].concat(),
        }
    }

    /// The place of a whole line, counted from 1.
    pub fn locate_line(&self, line: usize) -> Location {
        self.locate(self.start_of_line(line)..self.start_of_line(line + 1))
    }
}
