//! What `--coverage` measures and demands: the project's own sources, and the keys under `:gcov:`.

use std::path::PathBuf;

use super::Project;
use super::settings::{Settings, literal};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::{Node, Pattern, split_words};
use crate::suite::{Measure, Percent, Request};

/// What Ceedling's coverage builds define.
pub(super) const DEFINES: [&str; 2] = ["GCOV_COMPILER", "CODE_COVERAGE"];

const LIMITS: [(&str, Measure); 3] = [
    ("fail_under_line", Measure::Lines),
    ("fail_under_branch", Measure::Branches),
    ("fail_under_function", Measure::Functions),
];

/// Each report that gcovr makes: its name, gcovr's flag, the key of its file's name, and the usual one.
const REPORTS: [(&str, &str, &str, &str); 6] = [
    ("htmlbasic", "--html", "html_artifact_filename", "GcovCoverageResults.html"),
    ("htmldetailed", "--html-details", "html_artifact_filename", "GcovCoverageResults.html"),
    ("cobertura", "--xml", "cobertura_artifact_filename", "GcovCoverageCobertura.xml"),
    ("sonarqube", "--sonarqube", "sonarqube_artifact_filename", "GcovCoverageSonarQube.xml"),
    ("json", "--json", "json_artifact_filename", "GcovCoverage.json"),
    ("text", "--txt", "text_artifact_filename", "coverage.txt"),
];

/// Keys that are handed to gcovr with their values.
const VALUES: [(&str, &str); 8] = [
    ("report_root", "--root"),
    ("config_file", "--config"),
    ("source_encoding", "--source-encoding"),
    ("html_encoding", "--html-encoding"),
    ("html_title", "--html-title"),
    ("html_medium_threshold", "--html-medium-threshold"),
    ("html_high_threshold", "--html-high-threshold"),
    ("threads", "-j"),
];

const SWITCHES: [(&str, &str); 7] = [
    ("branches", "--branches"),
    ("sort_uncovered", "--sort-uncovered"),
    ("sort_percentage", "--sort-percentage"),
    ("html_absolute_paths", "--html-absolute-paths"),
    ("cobertura_pretty", "--xml-pretty"),
    ("json_pretty", "--json-pretty"),
    ("exclude_unreachable_branches", "--exclude-unreachable-branches"),
];

/// What becomes of a source that no test links.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Untested {
    #[default]
    Count,
    List,
    Ignore,
}

/// The least coverage that is accepted.
pub struct Limit {
    pub measure: Measure,
    pub least: Percent,
    /// The flag or key that has set it.
    pub origin: String,
    /// Otherwise a shortfall is a warning.
    pub is_binding: bool,
}

#[derive(Default)]
pub struct CoverageOptions {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
    pub limits: Vec<Limit>,
    pub untested: Untested,
    pub lists_files: bool,
    pub counts_throws: bool,
    /// The user's choice of `gcov`, in words.
    pub gcov: Option<Vec<String>>,
    /// gcovr's flag for each report, and its file.
    pub reports: Vec<(&'static str, PathBuf)>,
    pub gcovr_arguments: Vec<String>,
}

impl CoverageOptions {
    /// Whether the filters keep a file, given by some spellings of its path.
    pub fn keeps(&self, spellings: &[String]) -> Result<bool> {
        let has_match = |patterns: &[Pattern]| {
            let tries =
                patterns.iter().flat_map(|pattern| spellings.iter().map(|path| pattern.is_found_in(path)));
            tries.collect::<Result<Vec<_>>>().map(|found| found.contains(&true))
        };
        Ok((self.include.is_empty() || has_match(&self.include)?) && !has_match(&self.exclude)?)
    }
}

/// The section `:gcov:`.
struct Section<'a>(Settings<'a>);

impl<'a> Section<'a> {
    /// A key under `:gcovr:`, or else beside it, as older projects have them.
    fn get(&self, key: &str) -> Result<Option<&'a Node>> {
        Ok(self.0.get(&["gcov", "gcovr", key])?.or(self.0.get(&["gcov", key])?))
    }

    fn text(&self, key: &str) -> Result<Option<&'a str>> {
        self.get(key)?.map(literal).transpose()
    }

    fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.get(key)?.map(Node::flag).transpose()
    }

    /// They match at the start of a path, as gcovr's do.
    fn patterns(&self, key: &str) -> Result<Vec<Pattern>> {
        let read = |item: &Node| {
            let pattern = Pattern::new(literal(item)?).map_err(|error| item.blame(error))?;
            Pattern::new(&format!("^(?:{})", pattern.as_str()))
        };
        self.get(key)?.map_or(Ok(Vec::new()), |node| node.list(read))
    }

    /// `--fail-under` takes the place of `:fail_under_line`.
    fn limits(&self, of_lines: Option<Percent>) -> Result<Vec<Limit>> {
        let is_binding = self.flag("exception_on_fail")?.unwrap_or(true);
        let mut limits = Vec::new();
        for (key, measure) in LIMITS {
            if let (Measure::Lines, Some(least)) = (measure, of_lines) {
                limits.push(Limit { measure, least, origin: "--fail-under".into(), is_binding: true });
            } else if let Some(node) = self.get(key)? {
                let least =
                    literal(node)?.parse().map_err(|_| node.mismatch("a percentage from 0 to 100"))?;
                limits.push(Limit { measure, least, origin: format!(":{key}"), is_binding });
            }
        }
        if let Some(node) = self.get("fail_under_decision")?.filter(|_| is_binding) {
            return Err(node
                .error("`:fail_under_decision` cannot be checked, as decisions are not measured")
                .with_help("use `:fail_under_branch`"));
        }
        Ok(limits)
    }

    fn report_names(&self) -> Result<Vec<Node>> {
        let mut names = self.0.items(&["gcov", "reports"])?;
        let is_detailed = self.text("html_report_type")? == Some("detailed");
        let html = if is_detailed { "HtmlDetailed" } else { "HtmlBasic" };
        let older = [("html_report", html), ("xml_report", "Cobertura")];
        for (key, name) in if names.is_empty() { &older[..] } else { &[] } {
            if self.flag(key)? == Some(true) {
                names.extend(self.get(key)?.map(|node| node.with_text(*name)));
            }
        }
        Ok(names)
    }

    fn gcovr_arguments(&self) -> Result<Vec<String>> {
        let mut arguments = Vec::new();
        for (key, flag) in VALUES {
            arguments.extend(self.text(key)?.into_iter().flat_map(|value| [flag.into(), value.into()]));
        }
        for (key, flag) in SWITCHES {
            if self.flag(key)? == Some(true) {
                arguments.push(flag.into());
            }
        }
        Ok(arguments)
    }
}

impl Project {
    /// Reports go below the build root as it is now, which is Ceedling's.
    pub(super) fn read_coverage(&mut self, request: &Request) -> Result<()> {
        let section = Section(Settings(&request.config.documents));
        let choices = [("compile", Untested::Count), ("list", Untested::List), ("ignore", Untested::Ignore)];
        let untested = section.get("untested_sources")?.map(|node| node.choice(&choices)).transpose()?;
        let command =
            |node: &Node| split_words(literal(node)?).map_err(|cause| node.error(cause.to_string()));
        if let Some(node) = section.get("mcdc")?.filter(|node| node.flag() == Ok(true)) {
            self.notices.push(node.blame(Diagnostic::warning("MC/DC is not measured")));
        }
        if let Some(node) = section.get("config_file")? {
            let warning = Diagnostic::warning("this file applies only to the reports that gcovr makes");
            self.notices.push(node.blame(warning).with_help("put filters and limits under `:gcovr:`"));
        }
        self.coverage = Some(CoverageOptions {
            include: section.patterns("report_include")?,
            exclude: section.patterns("report_exclude")?,
            limits: section.limits(request.fail_under)?,
            untested: untested.unwrap_or_default(),
            lists_files: section.flag("summaries")?.unwrap_or(true),
            counts_throws: section.flag("exclude_throw_branches")? != Some(true),
            gcov: section.get("gcov_executable")?.map(command).transpose()?.filter(|words| !words.is_empty()),
            reports: self.read_coverage_reports(&section)?,
            gcovr_arguments: section.gcovr_arguments()?,
        });
        Ok(())
    }

    fn read_coverage_reports(&mut self, section: &Section<'_>) -> Result<Vec<(&'static str, PathBuf)>> {
        let mut reports = Vec::new();
        for node in section.report_names()? {
            let name = literal(&node)?;
            if let Some((_, flag, key, usual)) =
                REPORTS.iter().find(|(known, ..)| name.eq_ignore_ascii_case(known))
            {
                let file = section.text(key)?.unwrap_or(usual);
                reports.push((*flag, self.build_root.join("artifacts/gcov/gcovr").join(file)));
            } else if !name.eq_ignore_ascii_case("lcov") {
                let warning = Diagnostic::warning(format!(
                    "the report `{name}` is not written, as gcovr has none such"
                ));
                self.notices
                    .push(node.blame(warning).with_help("give `coverage/lcov.info` to ReportGenerator"));
            }
        }
        if reports.iter().any(|(flag, _)| *flag == "--html-details") {
            // Both would write one file.
            reports.retain(|(flag, _)| *flag != "--html");
        }
        Ok(reports)
    }
}
