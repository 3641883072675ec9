//! What a test's executable is made of.

mod mock_all;
mod mocks;
mod planner;
mod prepare;
mod units;

use std::path::PathBuf;

pub use planner::Planner;
use serde::{Deserialize, Serialize};

use crate::c::flags::Flag;
use crate::test_file::{Invocation, Test, TestFile, Uncalled};

#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    /// As the runner numbers them.
    pub tests: Vec<PlannedTest>,
    pub uncalled: Vec<Uncalled>,
    pub test: Compilation,
    pub runner: Compilation,
    /// The two may be compiled as one.
    pub can_join: bool,
    /// The runner uses names that only the test file has.
    pub must_join: bool,
    /// The other sources, but for the frameworks.
    pub units: Vec<Compilation>,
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

impl Compilation {
    pub fn new(source: PathBuf) -> Self {
        Self { source, flags: Vec::new(), forced_includes: Vec::new() }
    }
}
