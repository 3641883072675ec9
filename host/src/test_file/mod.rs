//! What a test file holds: its tests and includes, its [`expectations`] and its [`partials`] directives.
//!
//! All are taken from one [`CFile`], so the file is read once.

mod active;
mod cases;
mod conventions;
pub mod expectations;
mod included;
mod macros;
pub mod partials;
mod plainness;
mod scan;
pub mod set_ups;
#[cfg(test)]
mod tests;
mod uncalled;

use std::collections::HashSet;
use std::path::PathBuf;

pub use conventions::{Conventions, mock_name};
pub use included::{has_assertions, header_if_mock};
pub use uncalled::{Flaw, Uncalled, is_set_aside};

use crate::base::diagnostic::{Diagnostic, Location, Result};
use crate::c::{CFile, Compiler, Include};
use crate::config::Options;
use plainness::Plainness;

/// The one test, an ignored one, of a file that has none.
const EMPTY_WARNING: &str = "test_empty_warning";

/// What a test file holds.
#[derive(Clone, Debug, Default)]
pub struct TestFile {
    /// Results name the file in just this spelling.
    pub path: PathBuf,
    /// In the order in which they run. Never empty: a file without tests gets `test_empty_warning`.
    pub tests: Vec<Test>,
    /// The file's own includes, once each. Without preprocessing, one that a macro names is left out.
    pub includes: Vec<Mention<Include>>,
    /// The includes that a macro names, with its definition if the file has that. Only
    /// [`TestFile::scan_active`] finds their files.
    pub macro_includes: Vec<Mention>,
    /// The arguments of `TEST_SOURCE_FILE`.
    pub source_files: Vec<Mention>,
    /// The arguments of `TEST_INCLUDE_PATH`, whatever their condition.
    pub include_paths: Vec<Mention>,
    /// A macro of the file defines tests, which only [`TestFile::scan_active`] finds.
    pub needs_preprocessing: bool,
    /// The headers of mocks that the runner handles if they turn out to be linked.
    pub possible_mocks: Vec<String>,
    /// Warnings to show.
    pub notices: Vec<Diagnostic>,
    /// The other files that were read.
    pub inputs: Vec<PathBuf>,
    pub functions: Vec<Function>,
    pub fixtures: Fixtures,
    pub uncalled: Vec<Uncalled>,
    /// Only the preprocessor can tell for sure which of its functions are called, and which fixtures it has.
    pub is_doubtful: bool,
    /// Of the file as it is written.
    pub plainness: Plainness,
    is_preprocessed: bool,
}

/// One result line of a run: a test function, or one call of a parameterised one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// `function`, or `function(arguments)`.
    pub name: String,
    pub function: String,
    pub line: usize,
    pub invocation: Invocation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Invocation {
    Plain,
    With(String),
    /// Nothing can be called, and the test is ignored for this reason.
    Impossible(String),
}

/// The function behind a test's name, which for a parameterised test is a call.
pub fn function_of_test(name: &str) -> &str {
    name.split_once('(').map_or(name, |(function, _)| function)
}

/// An include of the file, or some text such as a path, and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention<T = String> {
    pub of: T,
    pub location: Location,
}

/// A test function that the runner declares.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Function {
    name: String,
    parameters: String,
    is_static: bool,
}

/// Which of the functions around the tests the file has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fixtures {
    pub setup: bool,
    pub teardown: bool,
    pub suite_setup: bool,
    pub suite_teardown: bool,
}

impl TestFile {
    /// Reads a test file as it is written. Every branch of a conditional counts, but for tests that a constant rules out.
    pub fn scan(file: &CFile<'_>, conventions: &Conventions) -> Result<Self> {
        scan::as_written(file, conventions)
    }

    /// The paths that a macro such as `TEST_SOURCE_FILE` is given, whatever its condition.
    pub fn mentions(file: &CFile<'_>, mark: &str) -> Vec<Mention> {
        scan::Text::as_written(file).mentions(mark)
    }

    /// Reads what is left after preprocessing, with the lines of the original.
    ///
    /// A mock that is not on the include path yet is read as the header that it mocks. So this finds the
    /// includes before the mocks exist; scan again for the tests once they do.
    pub fn scan_active(file: &CFile<'_>, conventions: &Conventions, compiler: Compiler) -> Result<Self> {
        active::scan(file, conventions, compiler)
    }

    /// Preprocesses if `settings` ask for it, or if macros hide tests or includes from a plain reading.
    pub fn scan_as_needed(file: &CFile<'_>, conventions: &Conventions, settings: &Options) -> Result<Self> {
        let active = || {
            Self::scan_active(file, conventions, Compiler::for_file(&settings.compiler(), &file.source.path)?)
        };
        if settings.preprocess {
            return active();
        }
        let mut written = Self::scan(file, conventions)?;
        let Some(cause) = written.cause_to_preprocess() else { return Ok(written) };
        let advice = "give the file's `-I` and `-D` flags, with Unity's folder";
        match active() {
            Ok(active) => written.merge(active),
            Err(error) if cause.is_error() => {
                return Err(error.with_help(format!("{}: {advice}", cause.message)));
            }
            Err(_) => written.notices.push(cause.with_help(advice)),
        }
        Ok(written)
    }

    /// What a plain reading misses. It is an error if a test would not run or a mock would not be verified.
    fn cause_to_preprocess(&self) -> Option<Diagnostic> {
        let is_mock = |include: &Mention| include.of.to_lowercase().contains("mock");
        if self.needs_preprocessing {
            Some(Diagnostic::error("a macro in this file seems to define tests"))
        } else if self.macro_includes.iter().any(is_mock) {
            Some(Diagnostic::error("a macro in this file seems to name a mock"))
        } else {
            let warning = Diagnostic::warning("the runner leaves out this include, which a macro names");
            Some(warning.at(self.macro_includes.first()?.location.clone()))
        }
    }

    /// Adds the tests, fixtures and includes that only `active`, the same file after preprocessing, has.
    ///
    /// This suits a preprocessor that may lack some of the file's defines, and so cannot rule a test out.
    fn merge(&mut self, active: Self) {
        let included: HashSet<_> = self.included().map(|include| include.name.clone()).collect();
        self.includes
            .extend(active.includes.into_iter().filter(|mention| !included.contains(&mention.of.name)));
        self.inputs.extend(active.inputs);
        self.is_preprocessed = true;
        self.fixtures.setup |= active.fixtures.setup;
        self.fixtures.teardown |= active.fixtures.teardown;
        self.fixtures.suite_setup |= active.fixtures.suite_setup;
        self.fixtures.suite_teardown |= active.fixtures.suite_teardown;
        let known: HashSet<_> = self.functions.iter().map(|function| function.name.clone()).collect();
        let earlier = self.functions.len();
        self.functions
            .extend(active.functions.into_iter().filter(|function| !known.contains(&function.name)));
        let added: HashSet<_> = self.functions[earlier..].iter().map(|function| &function.name).collect();
        if !added.is_empty() {
            self.tests.retain(|test| test.name != EMPTY_WARNING && !added.contains(&test.function));
            self.tests.extend(active.tests.into_iter().filter(|test| added.contains(&test.function)));
            self.tests.sort_by_key(|test| test.line);
        }
    }

    /// Whether a test is `static`, or has cases, which may use any name of the file.
    pub fn has_local_calls(&self) -> bool {
        self.functions.iter().any(|function| function.is_static)
            || self.tests.iter().any(|test| matches!(test.invocation, Invocation::With(_)))
    }

    /// The includes that Unity takes for mocks.
    pub fn mocks(&self, conventions: &Conventions) -> Vec<String> {
        let names = self.included().filter(|include| include.is_quoted).map(|include| &include.name);
        names.filter(|name| conventions.mocked_header(name).is_some()).cloned().collect()
    }

    pub fn included(&self) -> impl Iterator<Item = &Include> {
        self.includes.iter().map(|mention| &mention.of)
    }
}
