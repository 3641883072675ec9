//! Chooses part of a module by `:only` and `:skip`.

use std::collections::HashSet;

use globset::{Glob, GlobSet, GlobSetBuilder};
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::{Fitting, Options};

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

    fn uses(&self, header: &str, names: &[String]) -> impl Iterator<Item = PatternUse> {
        self.texts.iter().zip(&self.is_used).map(move |(text, is_used)| {
            let pattern = format!("`{text}` in `:{}`", self.option);
            let warning = || {
                Diagnostic::warning(format!("{pattern} matches no function of {header}"))
                    .suggesting(text, names.iter().map(String::as_str))
            };
            PatternUse { warning: (!is_used).then(warning), pattern }
        })
    }
}

/// How one pattern of `:only` or `:skip` fared with one header.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PatternUse {
    pattern: String,
    /// If it matched nothing.
    pub warning: Option<Diagnostic>,
}

impl PatternUse {
    /// One warning for each pattern that has matched in no header.
    pub fn warnings(uses: &[Self]) -> Vec<Diagnostic> {
        let mut settled: HashSet<_> =
            uses.iter().filter(|used| used.warning.is_none()).map(|used| &used.pattern).collect();
        // A header that has a function of a like name is the one that was meant.
        let (with_guess, others): (Vec<_>, Vec<_>) =
            uses.iter().partition(|used| used.warning.as_ref().is_some_and(|warning| warning.help.is_some()));
        let unmatched = with_guess.into_iter().chain(others).filter(|used| settled.insert(&used.pattern));
        unmatched.filter_map(|used| used.warning.clone()).collect()
    }
}

/// Says for each name whether it is mocked, and how each pattern has fared.
pub fn select(names: &[String], header: &str, options: &Options) -> Result<(Vec<bool>, Vec<PatternUse>)> {
    let (mut only, mut skip) = (Patterns::new("only", &options.only)?, Patterns::new("skip", &options.skip)?);
    let Fitting { just, trimmed_to, left_out, .. } = &options.fitting;
    let fits = |name: &String| {
        just.iter().chain(trimmed_to).all(|allowed| allowed.contains(name)) && !left_out.contains(name)
    };
    let chosen = names
        .iter()
        .map(|name| (only.matches(name) || options.only.is_empty()) & !skip.matches(name) && fits(name))
        .collect();
    Ok((chosen, only.uses(header, names).chain(skip.uses(header, names)).collect()))
}
