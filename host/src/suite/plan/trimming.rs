//! Cuts a mock down to the functions that its executable needs, and has it compiled as part of the test.
//!
//! That spares a run of the compiler for each mock, and the reading of every unused function. The test's words are the
//! first guess at what is needed. `build/trimmed.rs` corrects it from the objects, or goes back to whole mocks.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Findings;
use super::subject::Subject;
use crate::base::diagnostic::Result;
use crate::c::compiler::may_be_builtin;
use crate::c::flags::{Define, Flag};
use crate::c::{CFile, Include, is_cpp};
use crate::config::{Names, Options};
use crate::header::Interface;
use crate::mock::generate::Generator;
use crate::suite::build::named_inputs;
use crate::suite::cache::digest_of;
use crate::templates::render;

/// Under this macro, a trimmed mock's header includes its source.
const WITH_DEFINITIONS: &str = "CMOCK_WITH_DEFINITIONS";

/// A name with more underscores is not found in a longer word. The bound keeps the search linear.
const MOST_PARTS: usize = 24;

pub fn with_definitions() -> Flag {
    Flag::Define(Define::Set(WITH_DEFINITIONS.into()))
}

/// The functions that a word may stand for: `uart_send_Expect`, `uart_send_fake` and `uart_send` all give `uart_send`.
pub fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let starts = word.match_indices('_').map(|(at, _)| at + 1);
    [0].into_iter().chain(starts).flat_map(move |start| {
        let rest = &word[start..];
        let ends = rest.match_indices('_').map(|(at, _)| at).take(MOST_PARTS);
        ends.chain([rest.len()]).map(move |end| &rest[..end])
    })
}

/// What a header offers to trim.
#[derive(Default, Serialize, Deserialize)]
pub struct Survey {
    /// Each one's name and symbol. `None` if the mock must be whole.
    functions: Option<Vec<(String, String)>>,
    /// Functions that are mocked only if the executable asks for them.
    on_request: Vec<String>,
    variables: Vec<String>,
    pub has_unseen_types: bool,
    pub inputs: Vec<PathBuf>,
}

impl Survey {
    pub fn of(
        interface: &Interface,
        header: &Path,
        options: &Options,
        generator: &Generator,
    ) -> Result<Self> {
        let functions = interface.functions.iter().map(|function| {
            let symbol = function.label.as_ref().or(function.renamed_to.as_ref());
            (function.name.clone(), symbol.unwrap_or(&function.name).clone())
        });
        // One function shows whether the real ones stay linked. A mock without any could not tell.
        let mut sample = Options { only: Vec::new(), skip: Vec::new(), ..options.clone() };
        sample.fitting.trimmed_to = Some(functions.clone().take(1).map(|(name, _)| name).collect());
        let keeps_real =
            generator.generate_from(interface, header, &sample).map_or(true, |made| made.keeps_real);
        let is_c = interface.functions.iter().all(|function| function.namespaces.is_empty());
        Ok(Self {
            functions: (is_c && !keeps_real).then(|| functions.collect()),
            on_request: [&interface.externs_left_out[..], &interface.inlines_left_out].concat(),
            variables: interface.variables.iter().map(|variable| variable.name.clone()).collect(),
            has_unseen_types: interface.definitions.lacks_any,
            inputs: interface.inputs.clone(),
        })
    }

    /// The functions to keep, and the names and symbols of the others. `None` if the mock must be whole.
    pub fn trim(
        &self,
        needed: &HashSet<String>,
        findings: &Findings,
        has_more_context: bool,
    ) -> Option<(Names, Names)> {
        let functions = self.functions.as_ref()?;
        // Only by compiling it alone do we learn that the header must be read after the test's other includes.
        if has_more_context && self.has_unseen_types {
            return None;
        }
        // Within one source, the test's own definition of a variable would become one with the mock's.
        if self.variables.iter().any(|name| findings.missing.contains(name)) {
            return None;
        }
        // The compiler and the C library may use such a function, although no object names it.
        let is_needed =
            |name: &String| needed.contains(name) || may_be_builtin(name) || name.starts_with('_');
        let (kept, omitted): (Vec<_>, Vec<_>) =
            functions.iter().partition(|(name, symbol)| is_needed(name) || is_needed(symbol));
        let requested = self.on_request.iter().filter(|name| needed.contains(*name));
        Some((
            kept.iter().map(|(name, _)| name).chain(requested).cloned().collect(),
            omitted.into_iter().flat_map(|(name, symbol)| [name, symbol]).cloned().collect(),
        ))
    }
}

/// The names that a test's mocks must have, or `None` if they must be whole.
pub fn needed_names(test: &CFile<'_>, subject: &Subject<'_>) -> Option<HashSet<String>> {
    let Subject { workspace, project, flags, findings, .. } = subject;
    // A library may call any function, or have a default for it.
    let has_libraries = named_inputs(&workspace.toolchain.users_link_words(flags)) != (Vec::new(), true);
    if findings.needs_whole_mocks || has_libraries || !project.can_join_sources() || is_cpp(&test.source.path)
    {
        return None;
    }
    let written = test.tokens.iter().filter(|token| token.is_word()).map(|token| &*token.text);
    let words: HashSet<_> =
        written.chain(findings.called.iter().chain(&findings.missing).map(String::as_str)).collect();
    Some(words.into_iter().flat_map(names_in).map(String::from).collect())
}

/// Whether the options of a mock, before any context is added, let it be compiled as part of a test.
pub fn can_be_joined(options: &Options) -> bool {
    options.fitting.just.is_none()
        && options.includes_c_pre_header.is_empty()
        && options.includes_c_post_header.is_empty()
        // Of two weak definitions the first wins, and the test's object is not the first.
        && options.weak.is_empty()
}

/// What a trimmed mock's header ends with. `name` tells it from the test's other mocks.
pub fn ending(name: &str, source: &Path) -> Result<String> {
    let source = Include::quoted(source.file_name().unwrap_or_default().to_string_lossy()).to_string();
    let values = json!({ "switch": WITH_DEFINITIONS, "key": digest_of(&name)[..8], "source": source });
    render("test/definitions.h", &values)
}
