//! Chooses part of a module by `:only` and `:skip`.

use globset::{Glob, GlobSet, GlobSetBuilder};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::Options;

/// The patterns of one option, and which of them have matched.
struct Patterns<'a> {
    option: &'static str,
    texts: &'a [String],
    globs: GlobSet,
    is_used: Vec<bool>,
}

impl<'a> Patterns<'a> {
    fn new(option: &'static str, texts: &'a [String]) -> Result<Self> {
        let bad = |cause| Diagnostic::error(format!("`:{option}` has a bad pattern: {cause}"));
        let mut globs = GlobSetBuilder::new();
        for text in texts {
            globs.add(Glob::new(text).map_err(bad)?);
        }
        Ok(Self { option, texts, globs: globs.build().map_err(bad)?, is_used: vec![false; texts.len()] })
    }

    fn matches(&mut self, name: &str) -> bool {
        let found = self.globs.matches(name);
        for &pattern in &found {
            self.is_used[pattern] = true;
        }
        !found.is_empty()
    }

    fn warnings(&self, header: &str, names: &[String]) -> impl Iterator<Item = Diagnostic> {
        let unused = self.texts.iter().zip(&self.is_used).filter(|(_, is_used)| !**is_used);
        unused.map(move |(text, _)| {
            Diagnostic::warning(format!("`{text}` in `:{}` matches no function of {header}", self.option))
                .suggesting(text, names.iter().map(String::as_str))
        })
    }
}

/// Says for each name whether it is mocked, and warns of patterns that match none.
pub fn select(
    names: &[String],
    header: &str,
    options: &Options,
    notices: &mut Vec<Diagnostic>,
) -> Result<Vec<bool>> {
    if options.only.is_empty() && options.skip.is_empty() {
        return Ok(vec![true; names.len()]);
    }
    let (mut only, mut skip) = (Patterns::new("only", &options.only)?, Patterns::new("skip", &options.skip)?);
    let chosen = names
        .iter()
        .map(|name| (only.matches(name) || options.only.is_empty()) & !skip.matches(name))
        .collect();
    notices.extend(only.warnings(header, names).chain(skip.warnings(header, names)));
    Ok(chosen)
}
