//! Regular expressions that users give as options.

use std::hash::{Hash, Hasher};

use crate::base::diagnostic::{Diagnostic, Result};

/// A Ruby-style regular expression.
#[derive(Clone, Debug)]
pub struct Pattern(fancy_regex::Regex);

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl Pattern {
    pub fn new(source: &str) -> Result<Self> {
        fancy_regex::Regex::new(source)
            .map(Self)
            .map_err(|cause| Diagnostic::error(format!("`{source}` is not a regular expression: {cause}")))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// Whether the pattern occurs anywhere in `text`.
    pub fn is_found_in(&self, text: &str) -> Result<bool> {
        self.0.is_match(text).map_err(|cause| self.failure(cause))
    }

    pub(crate) fn failure(&self, cause: fancy_regex::Error) -> Diagnostic {
        Diagnostic::error(format!("cannot search for `{}`: {cause}", self.as_str()))
    }
}
