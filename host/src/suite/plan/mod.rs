//! What a test's executable is made of.

mod context;
pub mod library;
mod mock_all;
mod mocked_header;
mod mocks;
mod planner;
mod prepare;
mod rewritten;
mod runner;
mod sources;
mod store;
mod subject;
mod system;
pub mod trimming;
mod units;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use planner::Planner;
use serde::{Deserialize, Serialize};

use crate::c::flags::Flag;
use crate::config::Names;
use crate::mock::generate::{Generated, MockedFunction};
use crate::mock::model::PatternUse;
use crate::suite::TestResult;
use crate::test_file::{Invocation, Test, TestFile, Uncalled};

/// What a test calls the `main` of a source.
pub const PRODUCT_MAIN: &str = "product_main";

#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    /// As the runner numbers them.
    pub tests: Vec<PlannedTest>,
    pub uncalled: Vec<Uncalled>,
    pub test: Compilation,
    pub runner: Compilation,
    /// The source that all runners share, unless this one has that in it.
    pub driver: Option<PathBuf>,
    /// The test and its runner may be compiled as one.
    pub can_join: bool,
    /// The runner uses names that only the test file has.
    pub must_join: bool,
    /// The other sources, but for the mocks and the frameworks.
    pub units: Vec<Compilation>,
    pub mocks: Vec<PlannedMock>,
    /// What the frameworks are compiled with besides.
    pub framework_flags: Vec<Flag>,
    /// The headers whose inline functions are mocked. The compiler must read their copies instead.
    pub rewritten: Vec<PathBuf>,
    /// Each of the user's files that has a copy, with that.
    pub copies: Vec<(PathBuf, PathBuf)>,
    pub patterns: Vec<PatternUse>,
    /// Each is linked only if another object names its symbol.
    pub spare_units: Vec<(String, Compilation)>,
    /// The first part of the include path.
    pub generated_folders: Vec<PathBuf>,
    /// The rest of it.
    pub folders: Vec<PathBuf>,
    /// Each framework with one of these is linked, as is any whose header a source includes.
    pub needed_headers: Vec<String>,
    pub link_flags: Vec<String>,
    /// The executable can be told to run only some tests.
    pub can_select: bool,
    pub is_shuffled: bool,
}

/// What building an executable has shown, for its next plan to act on.
#[derive(Clone, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Findings {
    /// The mocked functions that a source defines.
    pub defined: Names,
    /// The symbols that the linker has found in no object and no library.
    pub missing: Names,
    /// Those of [`library::NEEDED`] that a source defines.
    pub replaced: Names,
    /// Of those, each that a source defines with no prototype before it. gcc's pragma does not rename that.
    pub undeclared: BTreeSet<(PathBuf, String)>,
    /// The sources that have a `main`.
    pub mains: BTreeSet<PathBuf>,
    /// The sources in which the optimiser or the assembler could hide a call of a wrapped function.
    pub unoptimised: BTreeSet<PathBuf>,
    /// The mocks that do not compile without the includes before them.
    pub dependent_mocks: Names,
    /// Files through which the compiler came to a rewritten header, although no text shows that.
    pub includers: BTreeSet<PathBuf>,
    /// What a trimmed mock must have, although the test's text does not name it.
    pub called: Names,
    /// Trimmed mocks have not served.
    pub needs_whole_mocks: bool,
}

#[derive(Serialize, Deserialize)]
pub struct PlannedMock {
    /// As it is included.
    pub name: String,
    pub header: PathBuf,
    pub units: Vec<Compilation>,
    pub functions: Vec<MockedFunction>,
    /// If it is trimmed, the names and symbols of the functions that it lacks. It has no units then.
    pub omitted: Option<Names>,
    /// The real functions stay linked.
    pub keeps_real: bool,
    /// It has not been given all the includes that come before it.
    pub has_more_context: bool,
    /// Empty in a plan from an earlier run.
    #[serde(skip)]
    pub made: Arc<Generated>,
}

#[derive(Serialize, Deserialize)]
pub struct PlannedTest {
    pub name: String,
    pub line: usize,
    /// The runner only says why it cannot be called.
    pub is_excused: bool,
}

impl PlannedTest {
    pub fn all_of(file: &TestFile) -> Vec<Self> {
        let plan = |test: &Test| Self {
            name: test.name.clone(),
            line: test.line,
            is_excused: matches!(test.invocation, Invocation::Impossible(_)),
        };
        file.tests.iter().map(plan).collect()
    }
}

/// A source, with what it alone needs.
#[derive(Default, Serialize, Deserialize)]
pub struct Compilation {
    pub source: PathBuf,
    pub flags: Vec<Flag>,
    pub forced_includes: Vec<PathBuf>,
}

impl Plan {
    pub fn has_trimmed_mocks(&self) -> bool {
        self.mocks.iter().any(|mock| mock.omitted.is_some())
    }

    pub fn trimmed_functions(&self) -> impl Iterator<Item = &MockedFunction> {
        self.mocks.iter().filter(|mock| mock.omitted.is_some()).flat_map(|mock| &mock.functions)
    }

    /// Whether the test's object is to have the trimmed mocks in it. It lacks the flags that mocks share with the engine.
    pub fn can_hold_mocks(&self) -> bool {
        self.has_trimmed_mocks() && self.framework_flags.is_empty()
    }

    /// Whether a file that the compiler has read is the project's, and not the system's.
    pub fn is_in_project(&self, file: &Path) -> bool {
        file.is_relative() || self.folders.iter().any(|folder| file.starts_with(folder))
    }

    /// The name of the mocked header of each function that some tests have called.
    pub fn headers_of_calls(&self, results: &[TestResult]) -> HashMap<String, String> {
        let called: HashSet<_> =
            results.iter().flat_map(|result| &result.calls.list).map(|call| &call.function).collect();
        let mut headers = HashMap::new();
        for mock in &self.mocks {
            let header = mock.header.file_name().unwrap_or_default().to_string_lossy();
            let names =
                mock.functions.iter().map(|function| &function.name).filter(|name| called.contains(name));
            headers.extend(names.map(|name| (name.clone(), header.to_string())));
        }
        headers
    }

    /// The user's file that a compiled one stands for.
    pub fn original_of<'p>(&'p self, file: &'p PathBuf) -> &'p PathBuf {
        self.copies.iter().find(|(_, copy)| copy == file).map_or(file, |(original, _)| original)
    }
}

impl Compilation {
    pub fn new(source: PathBuf) -> Self {
        Self { source, flags: Vec::new(), forced_includes: Vec::new() }
    }
}
