//! Runners: the `main` file that calls each test of a test file, with its mocks set up around it.
//!
//! ```
//! use cmock_host::runner::{Runner, RunnerOptions, TestFile};
//! use cmock_host::source::Source;
//!
//! let source = Source::new("test_pump.c", "#include \"MockValve.h\"\nvoid test_opens(void) {}");
//! let options = RunnerOptions::default();
//! let file = TestFile::scan(&source, &options)?;
//! assert_eq!((file.tests[0].name.as_str(), file.tests[0].line), ("test_opens", 2));
//!
//! let runner = Runner { file: &file, options: &options, mocks: &file.mocks(&options), is_driven: false };
//! assert!(runner.source()?.contains("MockValve_Verify();"));
//! # Ok::<(), cmock_host::diagnostic::Diagnostic>(())
//! ```

mod active;
mod cases;
mod directives;
mod included;
mod options;
mod render;
mod scan;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;

pub use included::header_if_mock;
pub use options::RunnerOptions;
pub use render::{Runner, is_generated, refuse_to_replace, selection_arguments};

use crate::c::Compiler;
use crate::config::Options;
use crate::diagnostic::{Diagnostic, Location, Result};
use crate::source::Source;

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
    pub includes: Vec<Include>,
    /// The includes that a macro names, with its definition if the file has that. Only [`TestFile::scan_active`] finds their files.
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
    is_preprocessed: bool,
    functions: Vec<Function>,
    fixtures: Fixtures,
}

/// One result line of a run: a test function, or one call of a parameterised one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// `function`, or `function(arguments)`.
    pub name: String,
    pub function: String,
    pub line: usize,
    call: Call,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Call {
    Plain,
    With(String),
    /// Nothing can be called, and the test is ignored for this reason.
    Impossible(String),
}

/// An `#include`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Include {
    /// As written, with any folders, but without quotes or angle brackets.
    pub name: String,
    /// It stands in angle brackets.
    pub is_system: bool,
    pub location: Location,
}

/// Some text of the file, such as a path, and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub name: String,
    pub location: Location,
}

/// A test function that the runner declares.
#[derive(Clone, Debug, serde::Serialize)]
struct Function {
    name: String,
    parameters: String,
}

/// Which of the functions around the tests the file has.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
struct Fixtures {
    setup: bool,
    teardown: bool,
    suite_setup: bool,
    suite_teardown: bool,
}

impl TestFile {
    /// Reads a test file as it is written. Every branch of a conditional counts, but for tests under `#if 0`.
    pub fn scan(source: &Source, options: &RunnerOptions) -> Result<Self> {
        scan::as_written(source, options)
    }

    /// Reads what is left after preprocessing, with the lines of the original.
    ///
    /// A mock that is not on the include path yet is read as the header that it mocks. So this finds the
    /// includes before the mocks exist; scan again for the tests once they do.
    pub fn scan_active(source: &Source, options: &RunnerOptions, compiler: Compiler) -> Result<Self> {
        active::scan(source, options, compiler)
    }

    /// Preprocesses if `settings` ask for it, or if macros hide tests or includes from a plain reading.
    pub fn scan_as_needed(source: &Source, options: &RunnerOptions, settings: &Options) -> Result<Self> {
        let active =
            || Self::scan_active(source, options, Compiler::for_file(&settings.compiler, &source.path)?);
        if settings.preprocess {
            return active();
        }
        let mut file = Self::scan(source, options)?;
        let Some(cause) = file.cause_to_preprocess() else { return Ok(file) };
        let advice = "give the file's `-I` and `-D` flags, with Unity's folder";
        match active() {
            Ok(active) => file.merge(active),
            Err(error) if cause.is_error() => {
                return Err(error.with_help(format!("{}: {advice}", cause.message)));
            }
            Err(_) => file.notices.push(cause.with_help(advice)),
        }
        Ok(file)
    }

    /// What a plain reading misses. It is an error if a test would not run or a mock would not be verified.
    fn cause_to_preprocess(&self) -> Option<Diagnostic> {
        let is_mock = |include: &Mention| include.name.to_lowercase().contains("mock");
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
        let included: HashSet<_> = self.includes.iter().map(|include| include.name.clone()).collect();
        self.includes.extend(active.includes.into_iter().filter(|include| !included.contains(&include.name)));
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

    /// The includes that Unity takes for mocks, for which the case of the prefix does not matter.
    pub fn mocks(&self, options: &RunnerOptions) -> Vec<String> {
        let names = self.includes.iter().filter(|include| !include.is_system).map(|include| &include.name);
        names.filter(|name| options.mocked_header(name).is_some()).cloned().collect()
    }
}
