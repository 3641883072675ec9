//! The symbols that the linker could not find, and what a test should add to get them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};

use super::mistakes::advice_on_set_up;
use super::{Attempt, Compiled};
use crate::base::c_text::words_of_text;
use crate::base::paths::is_same_file;
use crate::base::source::Source;
use crate::c::outline::defined_functions;
use crate::c::{Include, IncludePath};
use crate::config::{Names, Options, Treatment};
use crate::header::read_header;
use crate::partials::is_partial_of;
use crate::suite::cache::trace;

/// Each costs a search of the headers, and the first lines to add often settle the rest.
const MOST_EXPLAINED: usize = 40;

/// Those that no object defines and that the linker names. It alone knows what the libraries have.
pub fn missing_symbols(compiled: &Compiled, said: &str) -> Names {
    let complaints = said.lines().filter(|line| !line.contains("in function") && !line.starts_with(">>>"));
    let words: HashSet<_> = complaints.flat_map(words_of_text).collect();
    let needed = compiled.all().flat_map(|object| &object.symbols().needed);
    let real = needed.map(|name| name.strip_prefix("__real_").unwrap_or(name));
    let is_named = |name: &&str| {
        let is_quoted =
            |name: &str| ["`", "'", "\"", ": "].iter().any(|open| said.contains(&format!("{open}{name}")));
        [name.to_string(), format!("_{name}"), format!("__real_{name}")]
            .iter()
            .any(|name| words.contains(&**name) && is_quoted(name))
    };
    real.filter(is_named)
        .filter(|name| !compiled.all().any(|object| object.symbols().defines(name)))
        .map(String::from)
        .collect()
}

/// A line for each cure, with the symbols that it brings.
pub fn help_for_missing(attempt: &Attempt<'_>, missing: &Names) -> String {
    if missing.is_empty() {
        return "a test links the source of each header that it includes itself; include the missing function's \
                header or its mock, or name its source in `TEST_SOURCE_FILE`"
            .into();
    }
    let mut declared = IndexMap::new();
    let mut cures: IndexMap<String, Vec<String>> = IndexMap::new();
    for name in missing.iter().take(MOST_EXPLAINED) {
        cures.entry(cure(attempt, name, &mut declared)).or_default().push(format!("`{name}`"));
    }
    let lines: Vec<_> = cures.iter().map(|(cure, names)| format!("{}: {cure}", names.join(", "))).collect();
    lines.join("\n")
}

fn cure(attempt: &Attempt<'_>, name: &str, declared: &mut IndexMap<PathBuf, Names>) -> String {
    let project = attempt.workspace.project;
    let users = attempt.compiled.sources.iter().filter(|part| part.object.symbols().needed.contains(name));
    let original =
        |file: &PathBuf| attempt.plan.original_of(&trace::actual(file, &attempt.places.mocks)).clone();
    let read: IndexSet<_> = users.flat_map(|part| part.object.trace.read()).map(original).collect();
    let is_header = |file: &&PathBuf| project.extensions.is_header(file);
    let headers =
        read.iter().filter(is_header).filter(|file| attempt.workspace.snapshot.words(file).contains(name));
    let (own, system): (Vec<_>, Vec<_>) = headers.partition(|file| attempt.plan.is_in_project(file));
    let declares = |header: &&&PathBuf| {
        declared.entry(header.to_path_buf()).or_insert_with(|| declared_in(attempt, header)).contains(name)
    };
    let link_source = || {
        let defines = |source: &&PathBuf| {
            attempt.workspace.snapshot.words(source).contains(name)
                && Source::read(source).is_ok_and(|source| defined_functions(&source).contains(name))
        };
        project.sources.all().iter().find(defines).cloned()
    };
    let has_partial =
        |source: &PathBuf| attempt.plan.units.iter().any(|unit| is_partial_of(&unit.source, source));
    if let Some(source) = link_source().filter(has_partial) {
        return format!(
            "left out of the Partial of {}; test it, mock it, or define it in the test",
            source.display()
        );
    }
    let by_name = |source: &Path| format!("`TEST_SOURCE_FILE({})` to link it", Include::of_path(source));
    if let Some(header) = own.iter().find(declares) {
        let shown = header.display();
        if attempt.plan.mocks.iter().any(|mock| is_same_file(&mock.header, header)) {
            return format!(
                "declared in {shown}, but left out of its mock; see `:only` and `:skip`, or define it in the test"
            );
        }
        let include = IncludePath::new(attempt.plan.folders.clone()).shortest_name_of(header);
        let mock = format!("`#include \"{}\"` to mock it", project.options.mock_names().include_of(&include));
        return match (link_source(), project.source_of(header, &attempt.places.test)) {
            (Some(source), own) if own.as_ref() != Some(&source) => {
                format!("declared in {shown}; add {mock}, or {}", by_name(&source))
            }
            (_, Some(source)) if !attempt.compiled.sources.iter().any(|part| part.source == source) => {
                format!(
                    "declared in {shown}; add {mock}, or `#include \"{include}\"` to link {}",
                    source.display()
                )
            }
            (_, Some(source)) => {
                format!("declared in {shown}, but not defined in {}; define it in the test", source.display())
            }
            (_, None) => format!("declared in {shown}; add {mock}"),
        };
    }
    match (link_source(), system.first()) {
        (Some(source), _) => format!("defined in {}; add {}", source.display(), by_name(&source)),
        (None, Some(header)) => {
            let library = header.file_stem().unwrap_or_default().to_string_lossy().replace("lib", "");
            let how = if project.is_plain {
                format!("`LDLIBS=-l{library}`")
            } else {
                format!("`:system: [{library}]` under `:libraries:`")
            };
            format!("declared in {}; link its library, which may be {how}", header.display())
        }
        (None, None) => advice_on_set_up(attempt, name).unwrap_or_else(|| {
            "no header declares it in a way that can be mocked; define it in the test, or name its source in \
             `TEST_SOURCE_FILE`"
                .into()
        }),
    }
}

fn declared_in(attempt: &Attempt<'_>, header: &Path) -> Names {
    let options = Options {
        include_paths: attempt.plan.folders.clone(),
        compiler_flags: attempt.flags.layout.clone(),
        treat_externs: Treatment::Include,
        ..Options::default()
    };
    let interface = read_header(header, &options.reading()).unwrap_or_default();
    let functions =
        interface.functions.into_iter().map(|function| function.renamed_to.unwrap_or(function.name));
    functions.chain(interface.variables.into_iter().map(|variable| variable.name)).collect()
}
