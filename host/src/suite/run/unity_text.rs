//! The lines that Unity prints.

use crate::suite::{TestResult, Verdict};

pub const RULE: &str = "-----------------------";

/// How many places in a line are tried as the start, and as the end, of a test's name.
const MAX_GUESSES: usize = 32;

pub const VERDICTS: [(&str, Verdict); 3] =
    [("PASS", Verdict::Passed), ("FAIL", Verdict::Failed), ("IGNORE", Verdict::Ignored)];

/// `FILE:LINE:NAME:VERDICT[:MESSAGE]`.
pub struct ResultLine<'a> {
    /// Up to the end of `FILE`. The test's own output may stand before that.
    pub start: &'a str,
    pub line: usize,
    pub name: &'a str,
    pub verdict: Verdict,
    pub message: &'a str,
}

impl<'a> ResultLine<'a> {
    /// A name may hold colons, so only those are tried that `is_wanted`.
    pub fn find(text: &'a str, is_wanted: impl Fn(&str, Verdict) -> bool) -> Option<Self> {
        let colons = || text.match_indices(':').map(|(at, _)| at);
        let starts = colons().filter_map(|at| {
            let digits = text[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
            let rest = text[at + 1 + digits..].strip_prefix(':')?;
            Some((at, text[at + 1..][..digits].parse().ok()?, text.len() - rest.len()))
        });
        let ends = colons().filter_map(|at| {
            let (word, verdict) = VERDICTS.iter().find(|(word, _)| text[at + 1..].starts_with(word))?;
            Some((at, *verdict, &text[at + 1 + word.len()..]))
        });
        let ends: Vec<_> = ends.take(MAX_GUESSES).collect();
        let guesses =
            starts.rev().take(MAX_GUESSES).flat_map(|start| ends.iter().map(move |end| (start, end)));
        let found = guesses.filter_map(|((at, line, start), &(end, verdict, rest))| {
            let name = text.get(start..end)?.trim_start();
            let message = if verdict == Verdict::Passed { "" } else { rest.trim_start_matches(':').trim() };
            is_wanted(name, verdict).then_some(Self { start: &text[..at], line, name, verdict, message })
        });
        // A failure's message may quote another result line, so the leftmost is the real one.
        found.min_by_key(|result| result.start.len())
    }
}

/// The line for a result that Unity did not print.
pub fn result_line(file: &str, result: &TestResult) -> String {
    let TestResult { name, line, verdict, message, .. } = result;
    let word = VERDICTS.iter().find(|(_, known)| known == verdict).map_or("FAIL", |(word, _)| word);
    let separator = if message.is_empty() { "" } else { ": " };
    format!("{file}:{line}:{name}:{word}{separator}{message}\n")
}

/// A test's own line that looks like a result, changed so that no reader of the raw output takes it for one.
pub fn disarmed(text: &str) -> String {
    VERDICTS
        .iter()
        .fold(text.into(), |text, (word, _)| text.replace(&format!(":{word}"), &format!(": {word}")))
}

/// The number of failures in `3 Tests 1 Failures 0 Ignored`.
pub fn failures_in_summary(text: &str) -> Option<usize> {
    match text.split_whitespace().take(7).collect::<Vec<_>>()[..] {
        [_, "Tests", failures, "Failures", _, "Ignored"] => failures.parse().ok(),
        _ => None,
    }
}

pub fn summary(tests: usize, failures: usize, ignored: usize) -> String {
    let word = if failures > 0 { "FAIL" } else { "OK" };
    format!("\n{RULE}\n{tests} Tests {failures} Failures {ignored} Ignored \n{word}\n")
}

/// A line without its end and its colours. Other escapes stay, as one that is unfinished would swallow a result.
pub fn plain(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.trim_end_matches(['\r', '\n']).split("\x1b[");
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        match part
            .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';')
            .strip_prefix('m')
        {
            Some(rest) => plain += rest,
            None => plain.extend(["\x1b[", part]),
        }
    }
    plain
}

/// Unity escapes all but printable ASCII.
pub fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        b'\r' => "\\r".into(),
        b'\n' => "\\n".into(),
        _ => format!("\\x{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}
