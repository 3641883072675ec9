//! Changes to a file's bytes, applied or shown as a unified diff.
//!
//! The changes are known, so no search for them is needed. That would take quadratic time where most lines change.

use std::ops::Range;

/// The unchanged lines around a change.
const CONTEXT: usize = 3;

pub struct Edit {
    pub span: Range<usize>,
    pub text: Vec<u8>,
}

/// The edits are in order, and do not overlap.
pub fn apply(bytes: &[u8], within: Range<usize>, edits: &[Edit]) -> Vec<u8> {
    let (mut result, mut done) = (Vec::new(), within.start);
    for edit in edits {
        result.extend_from_slice(&bytes[done..edit.span.start]);
        result.extend_from_slice(&edit.text);
        done = edit.span.end;
    }
    result.extend_from_slice(&bytes[done..within.end]);
    result
}

/// Some whole lines, by their indices, and those that take their place.
struct Change {
    old: Range<usize>,
    new: Vec<Vec<u8>>,
}

fn lines_of(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// As `patch -p0` reads it.
pub fn unified(name: &str, bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let lines: Vec<_> = lines_of(bytes).collect();
    let ends = lines.iter().scan(0, |end, line| Some(std::mem::replace(end, *end + line.len()) + line.len()));
    let starts: Vec<_> = [0].into_iter().chain(ends).collect();
    let line_of = |offset: usize| (starts.partition_point(|&start| start <= offset) - 1).min(lines.len() - 1);
    let mut changes = Vec::new();
    for near in edits.chunk_by(|edit, next| line_of(next.span.start) <= line_of(edit.span.end) + 1) {
        let mut old = line_of(near[0].span.start)..line_of(near[near.len() - 1].span.end) + 1;
        let text = apply(bytes, starts[old.start]..starts[old.end], near);
        let mut new: Vec<_> = lines_of(&text).map(Vec::from).collect();
        // The removal of a line starts at the end of the one before it.
        if new.first().is_some_and(|first| first == lines[old.start]) {
            new.remove(0);
            old.start += 1;
        }
        changes.push(Change { old, new });
    }

    let mut diff = format!("--- {name}\n+++ {name}\n").into_bytes();
    let (mut old_done, mut new_done) = (0, 0);
    for hunk in changes.chunk_by(|change, next| next.old.start <= change.old.end + 2 * CONTEXT) {
        let shown = hunk[0].old.start.saturating_sub(CONTEXT)
            ..lines.len().min(hunk[hunk.len() - 1].old.end + CONTEXT);
        let (mut marked, mut at) = (Vec::new(), shown.start);
        for change in hunk {
            marked.extend(lines[at..change.old.start].iter().map(|line| (b' ', *line)));
            marked.extend(lines[change.old.clone()].iter().map(|line| (b'-', *line)));
            marked.extend(change.new.iter().map(|line| (b'+', &line[..])));
            at = change.old.end;
        }
        marked.extend(lines[at..shown.end].iter().map(|line| (b' ', *line)));
        let (new_start, new_length) =
            (new_done + shown.start - old_done, marked.iter().filter(|line| line.0 != b'-').count());
        diff.extend(
            format!("@@ -{},{} +{},{new_length} @@\n", shown.start + 1, shown.len(), new_start + 1).bytes(),
        );
        (old_done, new_done) = (shown.end, new_start + new_length);
        for (mark, line) in marked {
            diff.push(mark);
            diff.extend_from_slice(line);
            if !line.ends_with(b"\n") {
                diff.extend_from_slice(b"\n\\ No newline at end of file\n");
            }
        }
    }
    diff
}
