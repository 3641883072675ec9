//! Shows the results of `test`: a line for each file as it ends, then the failures and the totals.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use clap::builder::styling::{AnsiColor, Style};
use cmock_host::base::paths::shown_below;
use cmock_host::diagnostic::{Diagnostic, Result, plural};
use cmock_host::suite::{
    Counts, Event, FileReport, Report, Reporter, Stage, Suggestion, TestResult, Verdict,
};
use indicatif::ProgressBar;

use super::console::{self, Console};
use super::coverage_report;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// How many lines of one test's output the report shows. `--raw` and JUnit have the rest.
const MAX_LINES: usize = 200;

const LAST_CALLS: usize = 10;

pub struct Terminal {
    console: Console,
    /// Goes before each path, so that it can be opened from where the command was given.
    root: PathBuf,
    is_raw: bool,
    /// Every test's calls are shown, and not just the last ones of a test that failed.
    shows_calls: bool,
    /// Made when the number of files is known.
    bar: OnceLock<ProgressBar>,
    /// A fault in a file that many tests use is shown once.
    shown: Mutex<HashSet<String>>,
}

impl Reporter for Terminal {
    fn hear(&self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Started { files } => drop(self.bar.set(self.console.progress_bar(files.len()))),
            Event::FileEnded(file) if file.is_kept => self.bar().inc(1),
            Event::FileEnded(file) => self.file(file),
            Event::Ended(report) => {
                self.summary(report);
                self.console.report_all(&report.errors);
            }
        }
        Ok(())
    }
}

impl Terminal {
    pub fn new(console: Console, root: &Path, is_raw: bool) -> Self {
        if root != Path::new("") && !is_raw {
            // Editors take the compiler's paths from this line, as they do for Make.
            console.say(&format!("cmock-host: Entering directory '{}'", root.display()));
        }
        Self {
            console,
            root: root.into(),
            is_raw,
            shows_calls: false,
            bar: OnceLock::new(),
            shown: Mutex::default(),
        }
    }

    pub fn showing_calls(self, shows_calls: bool) -> Self {
        Self { shows_calls, ..self }
    }

    fn bar(&self) -> &ProgressBar {
        self.bar.get_or_init(ProgressBar::hidden)
    }

    fn file(&self, file: &FileReport) {
        self.bar().suspend(|| {
            self.console.pass_on(&file.tool_output);
            if self.is_raw {
                // A failed write would spoil only the log: the exit status still tells.
                let _ = console::emit(&file.raw);
            } else if file.counts() != Counts::default() {
                self.results(file);
            }
            file.diagnostics.iter().for_each(|diagnostic| self.diagnostic(diagnostic));
        });
        self.bar().inc(1);
    }

    fn diagnostic(&self, diagnostic: &Diagnostic) {
        let mut diagnostic = diagnostic.clone();
        if let Some(location) = diagnostic.location.as_mut().filter(|location| location.path.exists()) {
            location.path = shown_below(&self.root, &location.path);
        }
        let identity = format!("{} {:?}", diagnostic.message, diagnostic.location);
        if self.shown.lock().is_ok_and(|mut shown| shown.insert(identity)) {
            self.console.report(&diagnostic);
        }
    }

    fn results(&self, file: &FileReport) {
        let counts = file.counts();
        let (style, word) = match counts {
            Counts { broken: 1.., .. } => (BAD, "ERROR"),
            Counts { failed: 1.., .. } => (BAD, "FAIL"),
            Counts { passed: 0, .. } => (DOUBTFUL, "SKIP"),
            _ => (GOOD, "PASS"),
        };
        let parts = [(counts.passed, "passed"), (counts.failed, "failed"), (counts.ignored, "ignored")];
        let parts: Vec<_> = parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"))
            .collect();
        let tally = if parts.is_empty() { "not run".into() } else { parts.join(", ") };
        let mut text =
            format!("{style}{word:<5}{style:#} {} ({tally})", shown_below(&self.root, &file.path).display());
        let outputs = file.results.iter().map(|result| (result.name.as_str(), &result.output));
        for (name, output) in outputs
            .chain([("the program", &file.last_output)])
            .filter(|(_, output)| !output.trim().is_empty())
        {
            text += &format!("\n      {name} printed:");
            for line in output.trim_end().lines().take(MAX_LINES) {
                text += &format!("\n      | {line}");
            }
            if let left @ 1.. = output.trim_end().lines().count().saturating_sub(MAX_LINES) {
                text += &format!("\n      ({}; --raw has them all)", plural(left, "more line"));
            }
        }
        for result in file.results.iter().filter(|result| self.shows_calls && !result.calls.list.is_empty()) {
            text += &format!("\n      {} called:", result.name);
            text.extend(result.calls.to_string().lines().map(|line| format!("\n          {line}")));
        }
        if counts.broken + counts.failed > 0 || self.shows_calls {
            console::print(&format!("{text}\n"));
        } else {
            self.console.say(&text);
        }
    }

    fn summary(&self, report: &Report) {
        self.bar().finish_and_clear();
        let table = report.coverage.as_ref().map(|coverage| coverage_report::table(coverage, &self.root));
        if self.is_raw {
            // Unity's output must stay alone on its stream.
            return self.console.pass_on(&table.unwrap_or_default());
        }
        let mut text = table.unwrap_or_default();
        for verdicts in [&[Verdict::Ignored][..], &[Verdict::Failed, Verdict::Aborted]] {
            let results =
                report.files.iter().flat_map(|file| file.results.iter().map(move |result| (file, result)));
            let lines: String = results
                .filter(|(_, result)| verdicts.contains(&result.verdict))
                .map(|(file, result)| self.line(file, result) + &self.details(file, result))
                .collect();
            if !lines.is_empty() {
                text += &format!("\n{lines}");
            }
        }
        let counts = report.counts();
        let Counts { passed, failed, ignored, broken } = counts;
        let style = match passed {
            _ if failed + broken + report.errors.len() > 0 => BAD,
            0 if ignored > 0 => DOUBTFUL,
            _ => GOOD,
        };
        let _ = write!(
            text,
            "\n{style}TESTED: {}  PASSED: {passed}  FAILED: {failed}  IGNORED: {ignored}",
            counts.tested()
        );
        if broken > 0 {
            text += &format!("  FILES WITH ERRORS: {broken}");
        }
        console::print(&format!("{text}{style:#}\n"));
        let work = report.work;
        self.console.say(&format!(
            "Generated for {}, compiled {}, linked {}.",
            plural(work.generated, "test file"),
            work.compiled,
            work.linked
        ));
    }

    /// What stands below the line of a failed test.
    fn details(&self, file: &FileReport, result: &TestResult) -> String {
        let mut text =
            result.crash.as_ref().map(|crash| crash.seen_from(&self.root).to_string()).unwrap_or_default();
        for finding in &result.findings {
            if finding.headline != result.message {
                text += &format!("{}\n", finding.headline);
            }
            text += &finding.seen_from(&self.root).to_string();
        }
        let are_calls_news = match &result.calls.list[..] {
            [] => false,
            [only] => !result.message.contains(&only.function),
            _ => true,
        };
        if are_calls_news && result.suggestions.is_empty() && !self.shows_calls {
            text += &format!("Its last calls:\n{}", indented(&result.calls.last(LAST_CALLS).to_string()));
        }
        text.extend(result.suggestions.iter().map(|suggestion| self.suggestion(file, result, suggestion)));
        if let Some(command) = result.rerun.as_ref().filter(|_| result.verdict == Verdict::Aborted) {
            text += &format!("Run it alone: {command}\n");
        }
        indented(&text)
    }

    /// What `setUp` or `tearDown` lacks is the same for many tests, and is shown once.
    fn suggestion(&self, file: &FileReport, result: &TestResult, suggestion: &Suggestion) -> String {
        let Suggestion { stage, before_line, code } = suggestion;
        let function = match stage {
            Stage::SetUp => "setUp",
            Stage::Test => &result.name,
            Stage::TearDown => "tearDown",
        };
        let place = before_line.map(|line| format!(", before line {line}")).unwrap_or_default();
        let text = format!("Add to {function}{place}:\n{}", indented(code));
        let identity = format!("{} {text}", file.path.display());
        if *stage == Stage::Test || self.shown.lock().is_ok_and(|mut shown| shown.insert(identity)) {
            return text;
        }
        format!("{function} lacks the same as above.\n")
    }

    /// `FILE:LINE:` comes first, which terminals and editors can follow.
    fn line(&self, file: &FileReport, result: &TestResult) -> String {
        let TestResult { name, line, verdict, message, .. } = result;
        let (style, word) = if *verdict == Verdict::Ignored { (DOUBTFUL, "IGNORE") } else { (BAD, "FAIL") };
        let separator = if message.is_empty() { "" } else { ": " };
        format!(
            "{}:{line}:{name}:{style}{word}{style:#}{separator}{message}\n",
            shown_below(&self.root, &file.path).display()
        )
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}
