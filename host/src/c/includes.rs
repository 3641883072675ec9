//! What an `#include` asks for.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Include {
    /// With any folders, but without quotes or angle brackets.
    pub name: String,
    pub is_quoted: bool,
}

impl Include {
    pub fn quoted(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_quoted: true }
    }

    /// Reads `"name"` or `<name>`.
    pub fn read(text: &str) -> Option<Self> {
        let between = |open, close| text.strip_prefix(open)?.split_once(close).map(|(name, _)| name);
        let name = between('"', '"').or(between('<', '>'))?;
        Some(Self { name: name.trim().replace('\\', "/"), is_quoted: text.starts_with('"') })
    }

    /// Reads an entry of `:includes` or its like, which need not have quotes.
    pub fn of_option(entry: &str) -> Self {
        Self::read(entry.trim()).unwrap_or_else(|| Self::quoted(entry))
    }
}

/// As it follows `#include`.
impl fmt::Display for Include {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_quoted { write!(out, "\"{}\"", self.name) } else { write!(out, "<{}>", self.name) }
    }
}
