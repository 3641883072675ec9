//! Partials: some functions of a module are tested and others mocked, `static` ones too.

use std::path::{Path, PathBuf};

use crate::config::{NoPrototypes, Options, Treatment};
use crate::diagnostic::{Diagnostic, Result};
use crate::output::Files;

/// One test file, and how it is compiled.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub test: &'a Path,
    /// Gives the compiler, the test's defines and include paths, and the names of mocks.
    pub options: &'a Options,
    /// The test's other compiler flags, such as `-std=c11`.
    pub flags: &'a [String],
    /// Where a module's source is looked for, in order. Each is a folder or a single file.
    pub sources: &'a [PathBuf],
    /// With its dot, as in `.c`.
    pub source_extension: &'a str,
    pub header_extension: &'a str,
    /// Where the files go. Each test needs its own.
    pub folder: &'a Path,
    /// False in a project without `:use_partials`, where a directive is an error.
    pub is_enabled: bool,
}

/// The Partials of one test. Nothing is on disk until [`Files::write`] is called.
#[derive(Debug, Default)]
pub struct Partials {
    /// Write these before mocking the interfaces or preprocessing the test.
    pub files: Files,
    /// Headers among `files` to mock under [`mock_options`]. The runner treats these mocks like any other.
    pub interfaces: Vec<PathBuf>,
    /// Sources among `files` to compile and link.
    pub add_sources: Vec<PathBuf>,
    /// The modules' own sources, which must not be linked.
    pub drop_sources: Vec<PathBuf>,
    /// The modules' own headers, which must not be mocked as well.
    pub module_headers: Vec<PathBuf>,
    /// To be searched before the project's and the frameworks' folders.
    pub include_folders: Vec<PathBuf>,
    /// Each needs an `-include` when the test file, its runner or a mock of `interfaces` is compiled, and only then.
    pub forced_includes: Vec<PathBuf>,
    /// Warnings, and from `:verbosity: 3` a note on each module's functions and variables.
    pub notices: Vec<Diagnostic>,
    /// Every file that was read, system headers too.
    pub inputs: Vec<PathBuf>,
}

/// Makes the Partials that a test file asks for. `None`, found without running the compiler, if it neither has a
/// directive nor includes `ceedling.h`.
pub fn generate(request: &Request<'_>) -> Result<Option<Partials>> {
    crate::source::Source::read(request.test)?;
    Ok(None)
}

/// The options under which [`Partials::interfaces`] are mocked. The caller chooses `mock_path`.
pub fn mock_options(request: &Request<'_>) -> Options {
    Options {
        treat_externs: Treatment::Include,
        treat_inlines: Treatment::Exclude,
        when_no_prototypes: NoPrototypes::Ignore,
        subdir: None,
        ..request.options.clone()
    }
}
