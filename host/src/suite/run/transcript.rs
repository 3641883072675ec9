//! Turns what comes back from a test executable into results.
//!
//! Where the runner sends its [`Progress`], that alone gives the verdicts, and Unity's lines only add their messages.
//! Otherwise the verdicts are read from those lines.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use super::calls::Logs;
use super::progress::Progress;
use super::unity_text::{self, RULE, ResultLine, escaped, plain};
use crate::suite::plan::PlannedTest;
use crate::suite::{Finding, TestResult, Verdict};

/// How much of one test's own output is kept. An endless loop can print a great deal before it is stopped.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// The output of one test file, over all runs of its executable.
pub struct Transcript<'a> {
    file: String,
    tests: &'a [PlannedTest],
    /// For each name as Unity prints it: the tests that have yet to report, and the one that did so last.
    by_name: HashMap<String, (VecDeque<usize>, Option<usize>)>,
    pub results: BTreeMap<usize, TestResult>,
    pub logs: Logs,
    /// The runner sends its progress.
    pub is_told: bool,
    /// The test that it has begun.
    pub running: Option<usize>,
    /// Those that it has ended, in that order.
    pub ended: Vec<usize>,
    /// The last that it has told is that a test failed.
    pub has_just_failed: bool,
    /// The lines of that test from the first on that may be Unity's, and how many bytes they have.
    held: (Vec<Vec<u8>>, usize),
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
            by_name.entry(escaped(&tests[index].name)).or_default().0.push_back(index);
        }
        Self {
            file: escaped(&file.to_string_lossy()),
            tests,
            by_name,
            results: BTreeMap::new(),
            logs: Logs::default(),
            is_told: false,
            running: None,
            ended: Vec::new(),
            has_just_failed: false,
            held: (Vec::new(), 0),
            summary: None,
            output: String::new(),
            raw: Vec::new(),
            before_rule: None,
            since: Instant::now(),
        }
    }

    pub fn follow(&mut self, progress: Progress) {
        self.has_just_failed = matches!(progress, Progress::Ended(_, Verdict::Failed));
        match progress {
            // Any result so far is only something that a constructor has printed.
            Progress::Started if !self.is_told => (self.is_told, self.results) = (true, BTreeMap::new()),
            Progress::Began(index) if index < self.tests.len() => self.running = Some(index),
            Progress::Ended(index, verdict) if index < self.tests.len() => self.conclude(index, verdict),
            _ => {}
        }
    }

    /// Takes one line, with its end.
    pub fn read(&mut self, bytes: &[u8]) {
        let text = plain(bytes);
        if self.running.is_some() {
            return self.hold(bytes, &text);
        }
        if text == RULE {
            self.before_rule = Some((self.output.len(), self.raw.len()));
        }
        if (!self.is_told && self.read_result(&text).is_some()) || self.read_summary(&text) {
            self.raw.extend(bytes);
        } else {
            self.add_output(bytes, &text);
        }
    }

    fn result_in<'t>(&self, text: &'t str) -> Option<ResultLine<'t>> {
        ResultLine::find(text, |name, _| self.by_name.contains_key(name))
    }

    /// Which line is Unity's shows only when the test ends, so all wait from the first that looks like it.
    fn hold(&mut self, bytes: &[u8], text: &str) {
        let may_be_result = self.result_in(text).is_some();
        if may_be_result && self.held.1 >= 2 * MAX_OUTPUT_BYTES {
            self.release();
        }
        if !may_be_result && self.held.0.is_empty() {
            self.add_output(bytes, text);
        } else if may_be_result || self.held.1 < MAX_OUTPUT_BYTES {
            self.held.0.push(bytes.into());
            self.held.1 += bytes.len();
        }
    }

    fn release(&mut self) {
        for bytes in std::mem::take(&mut self.held).0 {
            self.add_output(&bytes, &plain(&bytes));
        }
    }

    fn add_output(&mut self, bytes: &[u8], text: &str) {
        if self.output.len() >= MAX_OUTPUT_BYTES {
            return;
        }
        if self.result_in(text).is_some() {
            self.raw.extend(unity_text::disarmed(text).bytes().chain([b'\n']));
        } else {
            self.raw.extend(bytes);
        }
        self.show(text);
        if self.output.len() >= MAX_OUTPUT_BYTES {
            let note = format!("(output past {} MiB is left out)\n", MAX_OUTPUT_BYTES >> 20);
            self.output += &note;
            self.raw.extend(note.bytes());
        }
    }

    fn show(&mut self, text: &str) {
        self.output.extend(anstream::adapter::strip_str(text).chain(["\n"]));
    }

    /// Keeps what the test printed in front of a result, on the same line.
    fn show_start_of(&mut self, result: &ResultLine<'_>) {
        if let Some(text) = result.start.strip_suffix(&self.file).filter(|text| !text.is_empty()) {
            self.show(text);
        }
    }

    fn conclude(&mut self, index: usize, verdict: Verdict) {
        let (name, lines) = (escaped(&self.tests[index].name), std::mem::take(&mut self.held).0);
        let is_own = |other: &str, said| other == name && said == verdict;
        let unitys = lines.iter().rposition(|bytes| ResultLine::find(&plain(bytes), is_own).is_some());
        let mut said = None;
        for (at, bytes) in lines.iter().enumerate() {
            let text = plain(bytes);
            let Some(result) = ResultLine::find(&text, is_own).filter(|_| Some(at) == unitys) else {
                self.add_output(bytes, &text);
                continue;
            };
            self.show_start_of(&result);
            self.raw.extend(bytes);
            said = Some((result.line, result.message.to_owned()));
        }
        self.running = None;
        self.ended.push(index);
        match said {
            Some((line, message)) => self.record(index, line, verdict, &message),
            None if verdict == Verdict::Passed => self.add_result(index, verdict, ""),
            None => self.add_result(index, verdict, "Unity's message was lost. Is its output redirected?"),
        }
    }

    fn read_result(&mut self, text: &str) -> Option<()> {
        let result = self.result_in(text)?;
        self.show_start_of(&result);
        let (waiting, last) = self.by_name.get_mut(result.name)?;
        *last = waiting.pop_front().or(*last);
        let index = (*last)?;
        self.record(index, result.line, result.verdict, result.message);
        Some(())
    }

    /// Reads the line with the counts, and the word after it.
    fn read_summary(&mut self, text: &str) -> bool {
        let Some(failures) = unity_text::failures_in_summary(text) else {
            return self.summary.is_some() && matches!(text.trim(), "OK" | "FAIL" | "FAILED");
        };
        self.summary = Some(failures);
        self.output.truncate(self.before_rule.map_or(self.output.len(), |(length, _)| length));
        self.output.truncate(self.output.strip_suffix('\n').map_or(0, str::len));
        true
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
        let result = TestResult::new(&self.tests[index].name, line, verdict, message);
        self.results.insert(index, TestResult { output, time, ..result });
    }

    /// Records a result for which Unity has printed no line.
    fn add_result(&mut self, index: usize, verdict: Verdict, message: &str) {
        self.drop_summary();
        self.record(index, self.tests[index].line, verdict, message);
        self.raw.extend(unity_text::result_line(&self.file, &self.results[&index]).bytes());
    }

    /// Fails a test that gave no result.
    pub fn abort(&mut self, index: usize, reason: &str) {
        if let Some((waiting, _)) = self.by_name.get_mut(&escaped(&self.tests[index].name)) {
            waiting.retain(|&other| other != index);
        }
        self.release();
        self.running = None;
        self.add_result(index, Verdict::Aborted, reason);
    }

    /// Fails a test that has a result. Unless it has failed by itself, the finding says why.
    pub fn add_finding(&mut self, index: usize, finding: Finding) {
        let Some(result) = self.results.get_mut(&index) else { return };
        let was_counted = result.verdict >= Verdict::Failed;
        if result.findings.is_empty() && result.verdict != Verdict::Failed {
            (result.verdict, result.message, result.crash) =
                (Verdict::Aborted, finding.headline.clone(), None);
        }
        result.findings.push(finding);
        if !was_counted {
            let line = unity_text::result_line(&self.file, result);
            self.drop_summary();
            self.raw.extend(line.bytes());
            self.add_summary();
        }
    }

    /// Adds results that are not the program's, and returns their indices.
    pub fn append(&mut self, results: Vec<TestResult>) -> Range<usize> {
        let indices = self.tests.len()..self.tests.len() + results.len();
        if !results.is_empty() {
            self.drop_summary();
            self.raw.extend(
                results.iter().flat_map(|result| unity_text::result_line(&self.file, result).into_bytes()),
            );
            self.results.extend(indices.clone().zip(results));
            self.add_summary();
        }
        indices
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
        (self.summary, self.before_rule) = (Some(failures), Some((self.output.len(), self.raw.len())));
        self.raw.extend(unity_text::summary(self.results.len(), failures, ignored).bytes());
    }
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
            let tests: Vec<_> = (0..cases.len()).map(|index| PlannedTest { name: name(index), line: 1, is_excused: false }).collect();
            let mut transcript = Transcript::new(Path::new("C:/t.c"), &tests, &Vec::from_iter(0..tests.len()));
            for (index, (_, noise, message, verdict)) in cases.iter().enumerate() {
                let (name, word) = (escaped(&name(index)), unity_text::VERDICTS[*verdict].0);
                transcript.read(format!("{noise}\n").as_bytes());
                transcript.read(format!("{noise}C:/t.c:{index}:{name}:{word}:{message}\r\n").as_bytes());
            }
            let found: Vec<_> = transcript.results.values().map(|result| (result.line, result.verdict)).collect();
            let printed: Vec<_> = cases.iter().enumerate().map(|(index, case)| (index, unity_text::VERDICTS[case.3].1)).collect();
            prop_assert_eq!(found, printed);
        }
    }
}
