//! Problems as values: what is wrong, where, and what to do about it.

use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::paths::with_slashes;

/// The result of a step that stops at its first problem.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The job cannot be done.
    Error,
    /// The job was done, but perhaps not as intended.
    Warning,
    /// Something that a user would want to see in a build log.
    Note,
}

/// A place in a file, with the text to show for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Location {
    pub path: PathBuf,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line, or of a very long one the part around the place.
    pub excerpt: String,
    /// The bytes of `excerpt` to underline.
    pub underline: std::ops::Range<usize>,
}

/// One problem to show to the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub location: Option<Box<Location>>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), location: None, help: None }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// A failed file operation, such as `cannot read x.h: No such file or directory`.
    pub fn io(verb: &str, path: &Path, cause: &impl fmt::Display) -> Self {
        Self::error(format!("cannot {verb} {}: {cause}", path.display()))
    }

    #[must_use]
    pub fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        self.location = location.into().map(Box::new);
        self
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds "did you mean" if one of `known` is close to `name`.
    #[must_use]
    pub fn suggesting<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, known) {
            Some(found) => self.with_help(format!("did you mean `{found}`?")),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with its source line, coloured with ANSI escapes.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    /// `file:line:column: error: message (help)`.
    pub fn one_line(&self) -> String {
        let place = self
            .location
            .as_ref()
            .map(|at| format!("{}:{}:{}: ", with_slashes(&at.path).display(), at.line, at.column));
        let severity = format!("{:?}", self.severity).to_lowercase();
        let help = self.help.as_ref().map(|help| format!(" ({help})"));
        format!("{}{severity}: {}{}", place.unwrap_or_default(), self.message, help.unwrap_or_default())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            // Build logs are searched for CMock's spelling.
            Severity::Warning => Level::WARNING.with_name("WARNING"),
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.secondary_title(&self.message));
        if let Some(at) = &self.location {
            let snippet = Snippet::source(&at.excerpt)
                .path(with_slashes(&at.path).display().to_string())
                .line_start(at.line)
                .annotation(AnnotationKind::Primary.span(at.underline.clone()));
            group = group.element(snippet);
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const CLOSE_ENOUGH: f64 = 0.5;
    let name = name.to_lowercase();
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase());
    known
        .into_iter()
        .map(|other| (likeness(other), other))
        .filter(|(score, _)| *score >= CLOSE_ENOUGH)
        .min_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)))
        .map(|(_, other)| other)
}

/// `1 test`, or `2 tests`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
