//! Reads the reports of gcc's and clang's sanitizers.

use std::path::Path;

use super::crash::{UsersCode, folded};
use crate::suite::{Finding, Frame, Stack};

const UNDEFINED: &str = "UndefinedBehaviorSanitizer";

/// A report of leaks has one for each place that allocates.
const MAX_STACKS: usize = 8;

/// The reports in some text, and the rest of it.
pub fn read_reports(text: &str, code: &UsersCode) -> (Vec<Finding>, String) {
    let (mut findings, mut rest) = (Vec::new(), String::new());
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let finding = if let Some((place, what)) = undefined_behaviour(line) {
            let body = std::iter::from_fn(|| lines.next_if(|line| continues_undefined(line)));
            let mut finding = read_body(format!("{UNDEFINED}: {what}"), body, code);
            add_place(&mut finding, place, code);
            finding
        } else if let Some(headline) = headline_of(line) {
            let is_end = |line: &&str| line.starts_with("SUMMARY: ");
            let mut finding =
                read_body(headline, std::iter::from_fn(|| lines.next_if(|line| !is_end(line))), code);
            if let Some(total) =
                lines.next().filter(|_| finding.is_leak()).and_then(|line| line.rsplit(": ").next())
            {
                finding.headline = format!("LeakSanitizer: {}", total.trim_end().trim_end_matches('.'));
            }
            // A dump of the shadow memory follows, for which there is `--raw`.
            if lines
                .peek()
                .is_some_and(|line| line.starts_with("Shadow bytes") || line.contains("==ABORTING"))
            {
                lines.by_ref().find(|line| line.contains("==ABORTING"));
            }
            finding
        } else if let Some(summary) =
            line.strip_prefix("SUMMARY: ").and_then(|rest| rest.strip_prefix(UNDEFINED))
        {
            let (kind, place) = summary.trim_start_matches([':', ' ']).split_once(' ').unwrap_or_default();
            let mut finding =
                Finding { headline: format!("{UNDEFINED}: {kind}"), stacks: Vec::new(), is_summary: true };
            add_place(&mut finding, place.trim_end().trim_end_matches(" in"), code);
            finding
        } else {
            if !line.contains("Sanitizer:DEADLYSIGNAL") {
                rest += line;
            }
            continue;
        };
        findings.push(finding);
    }
    if !findings.is_empty() {
        rest = rest.split_inclusive('\n').filter(|line| !is_rule(line)).collect();
    }
    (findings, rest)
}

/// The place and the fault in `a.c:3:9: runtime error: division by zero`.
fn undefined_behaviour(line: &str) -> Option<(&str, &str)> {
    let (place, what) = line.trim_end().split_once(": runtime error: ")?;
    let mut numbers = place.rsplitn(3, ':').take(2);
    (place == "<unknown>" || numbers.all(|number| number.parse::<usize>().is_ok())).then_some((place, what))
}

/// Its end is not marked, and the test's own output may follow.
fn continues_undefined(line: &str) -> bool {
    line.trim().is_empty()
        || line.starts_with([' ', '<'])
        || line.contains(": note: ")
        || line.starts_with("SUMMARY: ")
}

/// `AddressSanitizer: heap-use-after-free` from `==7==ERROR: AddressSanitizer: heap-use-after-free on address ...`.
fn headline_of(line: &str) -> Option<String> {
    let (_, report) = ["==ERROR: ", "WARNING: "].iter().find_map(|mark| line.split_once(mark))?;
    let (tool, what) = report.split_once(": ")?;
    let ends = [" on ", " (pid=", " in thread", ": ", " (0x"].iter().filter_map(|end| what.find(end));
    let what = what[..ends.min().unwrap_or(what.len())].trim_end();
    (tool.ends_with("Sanitizer") && !tool.contains(' ')).then(|| format!("{tool}: {what}"))
}

fn is_rule(line: &str) -> bool {
    line.trim().chars().all(|letter| letter == '=')
}

fn read_body<'t>(headline: String, lines: impl Iterator<Item = &'t str>, code: &UsersCode) -> Finding {
    let (mut stacks, mut is_closed) = (Vec::<Stack>::new(), true);
    for line in lines.map(str::trim) {
        let frame =
            line.strip_prefix('#').filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
        let title = if frame.is_none() { title_of(line) } else { None };
        if stacks.is_empty() && frame.is_some() || is_closed && title.is_some() {
            stacks.push(Stack::default());
            is_closed = false;
        }
        let Some(stack) = stacks.last_mut() else { continue };
        if let Some(frame) = frame {
            stack.frames.extend(frame_of(frame).and_then(|frame| code.if_users(frame)));
            is_closed = true;
        } else if let Some(title) = title {
            stack.title = format!("{}\n{title}", stack.title).trim_start().into();
        }
    }
    stacks.truncate(MAX_STACKS);
    for stack in &mut stacks {
        stack.frames = folded(&Vec::from_iter(&stack.frames));
    }
    Finding { headline, stacks, is_summary: false }
}

/// A line that explains, without the number of its process and the main thread. `None` for one that does not.
fn title_of(line: &str) -> Option<String> {
    let line = line.strip_prefix("==").and_then(|rest| rest.split_once("==")).map_or(line, |(_, text)| text);
    let is_noise = ["HINT:", "(longjmp", "SUMMARY:", "This frame has", "<memory", "^"]
        .iter()
        .any(|start| line.starts_with(start))
        || line.ends_with("can not provide additional info.")
        || line.ends_with("pointer points here")
        || line.starts_with('[') && !line.contains("<==")
        || line.split_whitespace().all(|word| word.len() == 2 && u8::from_str_radix(word, 16).is_ok());
    (!is_noise && !is_rule(line)).then(|| {
        [" by thread T0", " of thread T0", " thread T0"]
            .iter()
            .fold(line.to_owned(), |line, thread| line.replace(thread, ""))
    })
}

/// From `0 0x55dc in main src/a.c:3:9`. A C++ function and a path may both hold blanks.
fn frame_of(line: &str) -> Option<Frame> {
    let (_, rest) = line.split_once(' ')?;
    let rest = if rest.starts_with("0x") { rest.split_once(" in ")?.1 } else { rest.rsplit_once(" (")?.0 };
    rest.match_indices(' ').find_map(|(at, _)| frame_at(&rest[at + 1..], &rest[..at]))
}

/// From `FILE:LINE` or `FILE:LINE:COLUMN`, if the file exists, as those of the system's libraries do not.
fn frame_at(place: &str, function: &str) -> Option<Frame> {
    let split =
        |text| str::rsplit_once(text, ':').and_then(|(start, number)| Some((start, number.parse().ok()?)));
    let (start, last) = split(place)?;
    let (file, line) = split(start).unwrap_or((start, last));
    Path::new(file).is_file().then(|| Frame { function: function.into(), file: file.into(), line, times: 1 })
}

/// Where there is no stack, the place that UBSan names stands in for it.
fn add_place(finding: &mut Finding, place: &str, code: &UsersCode) {
    if finding.stacks.iter().all(|stack| stack.frames.is_empty()) {
        let frames = Vec::from_iter(frame_at(place, "").and_then(|frame| code.if_users(frame)));
        let title = if frames.is_empty() { format!("at {place}") } else { String::new() };
        finding.stacks.insert(0, Stack { title, frames });
    }
}
