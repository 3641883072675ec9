//! Turns what a test executable prints into results.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::Path;
use std::time::Instant;

use crate::suite::plan::PlannedTest;
use crate::suite::{TestResult, Verdict};

/// How much of one test's own output is kept. An endless loop can print a great deal before it is stopped.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// How many places in a line are tried as the start, and as the end, of a test's name.
const MAX_GUESSES: usize = 32;

const VERDICTS: [(&str, Verdict); 3] =
    [("PASS", Verdict::Passed), ("FAIL", Verdict::Failed), ("IGNORE", Verdict::Ignored)];
const RULE: &str = "-----------------------";

/// The output of one test file, over all runs of its executable.
pub struct Transcript<'a> {
    file: String,
    tests: &'a [PlannedTest],
    /// For each name as Unity prints it: the tests that have yet to report, and the one that did so last.
    by_name: HashMap<String, (VecDeque<usize>, Option<usize>)>,
    pub results: BTreeMap<usize, TestResult>,
    /// The number of failures in Unity's summary, once that has come.
    pub summary: Option<usize>,
    /// What has been printed since the last result.
    pub output: String,
    pub raw: Vec<u8>,
    /// The lengths of `output` and `raw` before what may be the summary.
    before_rule: Option<(usize, usize)>,
    /// When the running test started.
    pub since: Instant,
}

impl<'a> Transcript<'a> {
    /// `expected` are indices into `tests`.
    pub fn new(file: &Path, tests: &'a [PlannedTest], expected: &[usize]) -> Self {
        let mut by_name: HashMap<_, (VecDeque<_>, _)> = HashMap::new();
        for &index in expected {
            by_name.entry(as_unity_prints(&tests[index].name)).or_default().0.push_back(index);
        }
        Self {
            file: as_unity_prints(&file.to_string_lossy()),
            tests,
            by_name,
            results: BTreeMap::new(),
            summary: None,
            output: String::new(),
            raw: Vec::new(),
            before_rule: None,
            since: Instant::now(),
        }
    }

    /// Takes one line, with its end.
    pub fn read(&mut self, bytes: &[u8]) {
        let text = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
        let line = text.trim_end_matches(['\r', '\n']);
        if line == RULE {
            self.before_rule = Some((self.output.len(), self.raw.len()));
        }
        let is_unitys = self.read_result(line).is_some() || self.read_summary(line).is_some();
        if !is_unitys && self.output.len() >= MAX_OUTPUT_BYTES {
            return;
        }
        self.raw.extend(bytes);
        if !is_unitys {
            self.output.extend([line, "\n"]);
        }
        if self.output.len() >= MAX_OUTPUT_BYTES {
            let note = format!("(output past {} MiB is left out)\n", MAX_OUTPUT_BYTES >> 20);
            self.output += &note;
            self.raw.extend(note.bytes());
        }
    }

    /// Reads `FILE:LINE:NAME:VERDICT[:MESSAGE]`. The test's own output may stand before it, and a name may hold colons.
    fn read_result(&mut self, line: &str) -> Option<()> {
        let colons = || line.match_indices(':').map(|(at, _)| at);
        let starts = colons().filter_map(|at| {
            let digits = line[at + 1..].bytes().take_while(u8::is_ascii_digit).count();
            let rest = line[at + 1 + digits..].strip_prefix(':')?;
            Some((at, line[at + 1..][..digits].parse().ok()?, line.len() - rest.len()))
        });
        let ends = colons().filter_map(|at| {
            let (word, verdict) = VERDICTS.iter().find(|(word, _)| line[at + 1..].starts_with(word))?;
            Some((at, *verdict, &line[at + 1 + word.len()..]))
        });
        let ends: Vec<_> = ends.take(MAX_GUESSES).collect();
        let guesses =
            starts.rev().take(MAX_GUESSES).flat_map(|start| ends.iter().map(move |end| (start, end)));
        let named = guesses.filter_map(|((at, number, start), &(end, verdict, rest))| {
            let name = line.get(start..end)?.trim_start();
            self.by_name.contains_key(name).then_some((at, number, name, verdict, rest))
        });
        // A failure's message may quote another result line, so the leftmost is the real one.
        let (at, number, name, verdict, rest) = named.min_by_key(|(at, ..)| *at)?;

        let before = line[..at].strip_suffix(&self.file).unwrap_or_default();
        if !before.is_empty() {
            self.output.extend([before, "\n"]);
        }
        let message = if verdict == Verdict::Passed { "" } else { rest.trim_start_matches(':').trim() };
        let (waiting, last) = self.by_name.get_mut(name)?;
        *last = waiting.pop_front().or(*last);
        let index = (*last)?;
        self.record(index, number, verdict, message);
        Some(())
    }

    /// Reads `3 Tests 1 Failures 0 Ignored`, and the word after it.
    fn read_summary(&mut self, line: &str) -> Option<()> {
        match line.split_whitespace().take(7).collect::<Vec<_>>()[..] {
            [_, "Tests", failures, "Failures", _, "Ignored"] => {
                self.summary = Some(failures.parse().ok()?);
                self.output.truncate(self.before_rule.map_or(self.output.len(), |(length, _)| length));
                self.output.truncate(self.output.strip_suffix('\n').map_or(0, str::len));
                Some(())
            }
            ["OK" | "FAIL" | "FAILED"] => self.summary.map(drop),
            _ => None,
        }
    }

    /// Should a test report twice, the worse result holds.
    fn record(&mut self, index: usize, line: usize, verdict: Verdict, message: &str) {
        let mut output = std::mem::take(&mut self.output);
        (self.before_rule, self.summary) = (None, None);
        match self.results.get(&index) {
            Some(earlier) if earlier.verdict >= verdict => return,
            Some(earlier) => output.insert_str(0, &earlier.output),
            None => {}
        }
        let time = std::mem::replace(&mut self.since, Instant::now()).elapsed();
        let name = self.tests[index].name.clone();
        self.results.insert(index, TestResult { name, line, verdict, message: message.into(), output, time });
    }

    /// Fails a test that gave no result.
    pub fn abort(&mut self, index: usize, reason: &str) {
        let PlannedTest { name, line } = &self.tests[index];
        if let Some((waiting, _)) = self.by_name.get_mut(&as_unity_prints(name)) {
            waiting.retain(|&other| other != index);
        }
        self.drop_summary();
        self.raw.extend(format!("{}:{line}:{name}:FAIL: {reason}\n", self.file).bytes());
        self.record(index, *line, Verdict::Aborted, reason);
    }

    /// Takes Unity's summary out of the raw output, as it covers only some of the tests.
    pub fn drop_summary(&mut self) {
        if let (Some(_), Some((_, length))) = (self.summary.take(), self.before_rule.take()) {
            self.raw.truncate(length);
            self.raw.truncate(self.raw.trim_ascii_end().len());
        }
        if self.raw.last().is_some_and(|last| *last != b'\n') {
            self.raw.push(b'\n');
        }
    }

    /// Ends the raw output with a summary of all the results.
    pub fn add_summary(&mut self) {
        self.drop_summary();
        let count = |verdicts: &[Verdict]| {
            self.results.values().filter(|result| verdicts.contains(&result.verdict)).count()
        };
        let (failures, ignored) = (count(&[Verdict::Failed, Verdict::Aborted]), count(&[Verdict::Ignored]));
        let summary =
            format!("\n{RULE}\n{} Tests {failures} Failures {ignored} Ignored \nFAIL\n", self.results.len());
        self.raw.extend(summary.bytes());
    }
}

/// Unity escapes all but printable ASCII.
fn as_unity_prints(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        b'\r' => "\\r".into(),
        b'\n' => "\\n".into(),
        _ => format!("\\x{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn finds_each_result_amid_other_output(
            cases in prop::collection::vec(("[a-zé:0-9 ]{0,8}", "[ -~é]{0,20}", "[ -~]{0,20}", 0..3_usize), 1..8),
        ) {
            let name = |index: usize| format!("test_{index}({})", cases[index].0);
            let tests: Vec<_> = (0..cases.len()).map(|index| PlannedTest { name: name(index), line: 1 }).collect();
            let mut transcript = Transcript::new(Path::new("C:/t.c"), &tests, &Vec::from_iter(0..tests.len()));
            for (index, (_, noise, message, verdict)) in cases.iter().enumerate() {
                let (name, word) = (as_unity_prints(&name(index)), VERDICTS[*verdict].0);
                transcript.read(format!("{noise}\n").as_bytes());
                transcript.read(format!("{noise}C:/t.c:{index}:{name}:{word}:{message}\r\n").as_bytes());
            }
            let found: Vec<_> = transcript.results.values().map(|result| (result.line, result.verdict)).collect();
            let printed: Vec<_> = cases.iter().enumerate().map(|(index, case)| (index, VERDICTS[case.3].1)).collect();
            prop_assert_eq!(found, printed);
        }
    }
}
