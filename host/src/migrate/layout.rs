//! Writes a fluent statement in place of legacy calls, in the file's own style and with all of their comments.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::calls::{Argument, Call, Group};
use super::clauses::{Clause, Item, Statement};
use super::diff::Edit;

/// A longer statement gets a line for each clause.
const MAX_COLUMNS: usize = 120;

pub struct Layout<'b> {
    bytes: &'b [u8],
    /// What stands inside parentheses, where a call has none to go by.
    padding: &'static str,
    /// That of the first line, for a call that does not start one.
    line_end: &'static [u8],
}

fn line_end_of(text: &[u8]) -> Option<&'static [u8]> {
    [&b"\r\n"[..], b"\r", b"\n"].into_iter().find(|line_end| text.ends_with(line_end))
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// The arguments that a statement has kept.
pub fn kept<'t>(statement: &Statement<'t>) -> impl Iterator<Item = &'t Argument<'t>> {
    statement.clauses.iter().flat_map(|clause| &clause.items).filter_map(|item| match item {
        Item::Moved(argument, ..) => Some(*argument),
        _ => None,
    })
}

impl<'b> Layout<'b> {
    pub fn new(bytes: &'b [u8], groups: &[Group<'_>]) -> Self {
        let line_end = bytes.split_inclusive(|&byte| byte == b'\n').next().and_then(line_end_of);
        let line_end = line_end.unwrap_or(if bytes.contains(&b'\r') { b"\r" } else { b"\n" });
        let mut layout = Self { bytes, padding: "", line_end };
        layout.padding = groups.iter().find_map(|group| layout.padding_of(&group.head)).unwrap_or_default();
        layout
    }

    fn padding_of(&self, call: &Call<'_>) -> Option<&'static str> {
        let first = call.arguments.first()?;
        Some(if &self.bytes[first.outer.start..first.span().start] == b" " { " " } else { "" })
    }

    /// The blanks before an offset, if it is the first on its line.
    fn indent(&self, offset: usize) -> Option<&'b [u8]> {
        let start = offset - self.bytes[..offset].iter().rev().take_while(|byte| is_blank(byte)).count();
        self.bytes[..start].last().is_none_or(is_line_end).then(|| &self.bytes[start..offset])
    }

    /// What starts a new line below a call, at its indent.
    fn new_line(&self, call: &Call<'_>) -> Vec<u8> {
        let start = call.span().start;
        let indent = self.indent(start);
        let ending =
            line_end_of(&self.bytes[..start - indent.map_or(0, <[u8]>::len)]).unwrap_or(self.line_end);
        [ending, indent.unwrap_or(b"    ")].concat()
    }

    /// `unused` are the variables that only a dropped argument has used.
    pub fn edits(&self, group: &Group<'_>, statement: &Statement<'_>, unused: &[&str]) -> Vec<Edit> {
        let (head, new_line) = (&group.head, self.new_line(&group.head));
        let kept: FxHashSet<_> = kept(statement).map(|argument| argument.outer.start).collect();
        let (mut comments, mut edits) = (self.comments_in(head, &kept), Vec::new());
        for call in &group.followers {
            let (span, above, after) = self.with_comments(call);
            comments.extend([above].into_iter().chain(self.comments_in(call, &kept)));
            comments.extend([&self.bytes[call.span().end..call.end - 1], after]);
            edits.push(Edit { span, text: Vec::new() });
        }
        let mut text = Vec::new();
        for comment in
            comments.iter().map(|comment| comment.trim_ascii()).filter(|comment| !comment.is_empty())
        {
            text.extend([comment, &new_line].concat());
        }
        for name in unused {
            text.extend([b"(void)", name.as_bytes(), b";", &new_line].concat());
        }
        let padding = group.calls().find_map(|call| self.padding_of(call)).unwrap_or(self.padding);
        let writer = Writer { bytes: self.bytes, padding, line_start: &new_line, is_broken: false };
        let mut written = writer.statement(statement);
        let was_broken = self.bytes[head.span()].iter().any(is_line_end);
        let is_long =
            self.indent(head.span().start).is_some_and(|indent| indent.len() + written.len() >= MAX_COLUMNS);
        if was_broken || is_long {
            written = Writer { is_broken: true, ..writer }.statement(statement);
        }
        edits.insert(0, Edit { span: head.span(), text: [text, written].concat() });
        edits
    }

    /// Removes a statement, and leaves its comments where they are.
    pub fn removal(&self, call: &Call<'_>) -> Edit {
        let (span, above, after) = self.with_comments(call);
        let mut inner = self.comments_in(call, &FxHashSet::default());
        inner.push(&self.bytes[call.span().end..call.end - 1]);
        if [above, after].iter().chain(&inner).all(|comment| comment.trim_ascii().is_empty()) {
            return Edit { span, text: Vec::new() };
        }
        let inner = inner.into_iter().filter(|comment| !comment.trim_ascii().is_empty());
        let blanks = self.bytes[call.end..].iter().take_while(|byte| is_blank(byte)).count();
        Edit { span: call.span().start..call.end + blanks, text: inner.flatten().copied().collect() }
    }

    /// The gaps in a call that no kept argument takes along.
    fn comments_in(&self, call: &Call<'_>, kept: &FxHashSet<usize>) -> Vec<&'b [u8]> {
        let mut taken =
            call.arguments.iter().filter(|argument| kept.contains(&argument.outer.start)).peekable();
        let mut gaps = Vec::new();
        for [left, right] in call.tokens.array_windows() {
            while taken.next_if(|argument| argument.outer.end < right.span.start).is_some() {}
            if taken.peek().is_none_or(|argument| left.span.end < argument.outer.start) {
                gaps.push(&self.bytes[left.span.end..right.span.start]);
            }
        }
        gaps
    }

    /// The bytes that go with a statement, the comments above it, and those after it on its line.
    fn with_comments(&self, call: &Call<'_>) -> (Range<usize>, &'b [u8], &'b [u8]) {
        let (start, around) = (call.span().start, call.surroundings.clone().unwrap_or(call.span()));
        let Some(first_break) = line_break(&self.bytes[around.start..start]) else {
            let blanks = self.bytes[..start].iter().rev().take_while(|byte| is_blank(byte)).count();
            return (start - blanks..call.end, &[], &[]);
        };
        let above = around.start + first_break..start;
        match line_break(&self.bytes[call.end..around.end]) {
            Some(length) => {
                (above.start..call.end + length, &self.bytes[above], &self.bytes[call.end..][..length])
            }
            // Another statement follows on its line, and takes its place.
            None => (start..call.end, &[], &[]),
        }
    }
}

/// The offset of the first line end in a gap between tokens that is not in a comment.
fn line_break(gap: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match gap.get(at..)? {
            [b'\r' | b'\n', ..] => return Some(at),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            [b'/', b'*', rest @ ..] => rest.array_windows().position(|pair| pair == b"*/")? + 4,
            [b'/', b'/', ..] => {
                let ends = |end: &usize| {
                    is_line_end(&gap[*end]) && !matches!(&gap[..*end], [.., b'\\'] | [.., b'\\', b'\r'])
                };
                return (at..gap.len()).find(ends);
            }
            _ => 1,
        };
    }
}

struct Writer<'w> {
    bytes: &'w [u8],
    padding: &'static str,
    /// A line end, and the statement's indent.
    line_start: &'w [u8],
    /// Each clause starts a line.
    is_broken: bool,
}

impl Writer<'_> {
    fn statement(&self, statement: &Statement<'_>) -> Vec<u8> {
        let opening = format!("{}({}", statement.keyword, self.padding);
        let mut text = [opening.as_bytes(), statement.function.as_bytes()].concat();
        for clause in &statement.clauses {
            text.push(b',');
            text.extend(if self.is_broken {
                [self.line_start, &b" ".repeat(opening.len())].concat()
            } else {
                b" ".into()
            });
            self.clause(clause, opening.len(), &mut text);
        }
        [&text, self.padding.as_bytes(), b")"].concat()
    }

    fn clause(&self, clause: &Clause<'_>, column: usize, text: &mut Vec<u8>) {
        let padding = if clause.items.is_empty() { "" } else { self.padding };
        let opening = format!("{}({padding}", clause.name);
        for (index, item) in clause.items.iter().enumerate() {
            let (before, after) = match item {
                Item::Moved(argument, ..) => (
                    &self.bytes[argument.outer.start..argument.span().start],
                    &self.bytes[argument.span().end..argument.outer.end],
                ),
                _ => (&[][..], &[][..]),
            };
            let has_comment = |gap: &[u8]| !gap.trim_ascii().is_empty();
            // A comment keeps its side of a line break, and the item starts a line if it did.
            let (comment, blanks) = before.split_at(before.trim_ascii_end().len());
            let starts_line = blanks.iter().any(is_line_end) && (index > 0 || has_comment(comment));
            if index == 0 {
                text.extend([opening.as_bytes(), comment.trim_ascii_start()].concat());
            } else {
                let gap = if comment.starts_with(b"/") { " " } else { "" };
                text.extend([b",", gap.as_bytes(), comment].concat());
            }
            if starts_line {
                text.extend([self.line_start, &b" ".repeat(column + opening.len())].concat());
            } else if index > 0 || has_comment(comment) {
                text.push(b' ');
            }
            match item {
                Item::Text(name) => text.extend(name.as_bytes()),
                Item::Moved(argument, start, end) => {
                    text.extend([start.as_bytes(), &self.bytes[argument.span()], end.as_bytes()].concat());
                }
                Item::Repeated(argument) => {
                    for (at, token) in argument.tokens.iter().enumerate() {
                        text.extend(if at > 0 && token.after_space { " " } else { "" }.as_bytes());
                        text.extend(&self.bytes[token.span.clone()]);
                    }
                }
            }
            if has_comment(after) {
                text.extend(after);
            }
        }
        if clause.items.is_empty() {
            text.extend(opening.as_bytes());
        }
        text.extend([padding.as_bytes(), b")"].concat());
    }
}
