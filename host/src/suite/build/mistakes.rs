//! Puts the compiler's and the linker's complaints about a set-up in the test's own terms.

use indexmap::IndexSet;

use super::Attempt;
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::source::Source;
use crate::c::messages::{shorten, undeclared_names};
use crate::c::{CFile, IncludePath};
use crate::check::{Headers, Meaning};
use crate::config::Syntax;
use crate::mock::plugin::builtin_clauses;
use crate::mock::plugin::catalogue::builtin_manifests;
use crate::suite::cache::relevance::words_in_file;
use crate::suite::disk::files_below;
use crate::suite::workspace::Workspace;
use crate::test_file::expectations::KEYWORDS;
use crate::test_file::set_ups::split_legacy;

/// Each costs a search of the headers.
const MOST_EXPLAINED: usize = 10;

/// From this `:verbosity` on, the compiler is heard in full.
const ALL_DETAILS: u8 = 3;

/// A compiler's output without its way through the macros of mocks and frameworks.
pub fn shortened(workspace: &Workspace<'_>, said: &str) -> String {
    let project = workspace.project;
    if project.options.verbosity >= ALL_DETAILS {
        return said.into();
    }
    shorten(said, |file| {
        let folder = &workspace.frameworks.engine.folder;
        file.starts_with(&project.build_root) || file.starts_with(folder) || workspace.frameworks.owns(file)
    })
}

/// Adds help to a compiler's error for the names that look like set-ups, but that no mock has.
pub fn explain_set_ups(attempt: &Attempt<'_>, error: &mut Diagnostic) {
    let names = IndexSet::<String>::from_iter(undeclared_names(&error.message));
    let advice = IndexSet::<String>::from_iter(
        names.iter().filter_map(|name| advice_on_set_up(attempt, name)).take(MOST_EXPLAINED),
    );
    if !advice.is_empty() {
        error.help = Some(Vec::from_iter(advice).join("\n"));
    }
}

pub fn advice_on_set_up(attempt: &Attempt<'_>, name: &str) -> Option<String> {
    if KEYWORDS.contains(&name) {
        return Some(
            "`MOCK_EXPECT` comes with a mock; include one, and set `:syntax:` to `:fluent` or `:both`".into(),
        );
    }
    if builtin_clauses_have(name) {
        return Some(format!(
            "a clause goes inside its expectation, as in `MOCK_EXPECT(function, {name}(...))`"
        ));
    }
    if let Some(keyword) = KEYWORDS.iter().find(|keyword| strsim::damerau_levenshtein(keyword, name) <= 2) {
        return Some(format!("did you mean `{keyword}`?"));
    }
    if name.ends_with("cmock_known_clauses") {
        return Some("only clauses follow the function's name, such as `MOCK_RETURNS(value)`".into());
    }
    let (function, verb) =
        name.strip_suffix("_CMock").map(|function| (function, "")).or(split_legacy(name))?;
    if function.is_empty() {
        return Some("the function's name comes first, as in `MOCK_EXPECT(function)`".into());
    }
    let source = Source::read(&attempt.places.test).ok()?;
    let (test, include_path) = (CFile::new(&source), IncludePath::new(attempt.plan.folders.clone()));
    let headers = Headers::new(&test, &attempt.workspace.project.options, &include_path);
    let offered = offered(attempt);
    if offered.contains(name) {
        // A macro that got too few arguments is called undeclared too.
        return None;
    }
    let is_mocked = offered.contains(&format!("{function}_CMock"));
    if !is_mocked && !matches!(headers.meaning_of(function), None | Some(Meaning::Alias(None))) {
        return headers.advice(function);
    }
    if is_mocked && attempt.workspace.project.options.syntax == Some(Syntax::Fluent) {
        return Some("legacy calls are off; set `:syntax:` to `:both`".into());
    }
    let is_in_use = offered
        .iter()
        .filter_map(|word| split_legacy(word))
        .any(|(_, other)| stem_of(other) == stem_of(verb));
    let plugins = if is_mocked && !is_in_use { plugins_with(attempt, stem_of(verb)) } else { Vec::new() };
    if !plugins.is_empty() {
        return Some(format!("add {} to `:plugins:`", plugins.join(" or ")));
    }
    let omitted = attempt.plan.mocks.iter().flat_map(|mock| mock.omitted.iter().flatten());
    let of_omitted: Vec<_> = omitted.map(|other| format!("{other}{verb}")).collect();
    let candidates = offered
        .iter()
        .chain(&of_omitted)
        .map(String::as_str)
        .filter(|word| split_legacy(word).is_some() && !word.contains("_CMock"));
    let fact = if is_mocked {
        format!("the mock of `{function}` has no `{verb}`")
    } else {
        format!("there is no mock of a function `{function}`")
    };
    let likely = nearest(name, candidates.filter(|word| word.starts_with(function) || !is_mocked));
    Some(likely.map_or(fact.clone(), |likely| format!("{fact}; did you mean `{likely}`?")))
}

/// The words of the mocks' headers.
fn offered(attempt: &Attempt<'_>) -> IndexSet<String> {
    let files = attempt.plan.generated_folders.iter().flat_map(|folder| files_below(folder));
    let headers = files.filter(|file| attempt.workspace.project.extensions.is_header(file));
    headers.flat_map(|header| Vec::from_iter(words_in_file(&header).iter().cloned())).collect()
}

/// The builtins that are off, and whose summaries name this verb, as in `f_IgnoreArg_p`.
fn plugins_with(attempt: &Attempt<'_>, stem: &str) -> Vec<String> {
    let chosen = &attempt.workspace.project.options.plugins;
    let has_verb = |summary: &str| ["(", "_p("].iter().any(|end| summary.contains(&format!("f_{stem}{end}")));
    let builtins = builtin_manifests().iter().filter(|manifest| has_verb(&manifest.summary));
    let offering: Vec<_> = builtins.map(|manifest| &manifest.name).collect();
    if offering.iter().any(|name| chosen.iter().any(|plugin| plugin.name == **name)) {
        return Vec::new();
    }
    offering.iter().map(|name| format!("`:{name}`")).collect()
}

/// For `_IgnoreArg_pin`, `IgnoreArg`, and for `_ExpectAndReturn`, `Expect`.
fn stem_of(verb: &str) -> &str {
    verb.split('_').nth(1).unwrap_or_default().trim_end_matches("AndReturn")
}

fn builtin_clauses_have(name: &str) -> bool {
    name.starts_with("MOCK_") && builtin_clauses().iter().any(|clause| clause.name == name)
}
