//! All that bears on how a header is read.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::base::pattern::Pattern;
use crate::c::{CompilerOptions, Include};

/// A field without a comment is the option of that name.
#[derive(Clone, Debug, Hash)]
pub struct ReadOptions {
    pub compiler: CompilerOptions,
    pub preprocess: bool,
    /// What a mock includes before the header.
    pub includes_before: Vec<Include>,
    pub includes_after: Vec<Include>,
    /// Those may be found beside the mock.
    pub mock_path: PathBuf,

    pub only: Vec<String>,
    pub skip: Vec<String>,
    pub mocks_externs: bool,
    /// These are mocked even without `mocks_externs`.
    pub wanted_externs: BTreeSet<String>,
    pub mocks_inlines: bool,
    /// If there are any, `mocks_inlines` holds just for these.
    pub wanted_inlines: BTreeSet<String>,
    /// What the header's includes declare counts as its own, as with `<math.h>`. It needs `preprocess`.
    pub owns_includes: bool,

    /// Also finds what no mock needs: typedefs, structs, variables, comments, and all types that these lead to.
    pub reads_everything: bool,

    pub inline_function_patterns: Option<Vec<Pattern>>,
    pub strippables: Vec<Pattern>,
    pub attributes: Vec<String>,
    pub c_calling_conventions: Vec<String>,
    pub ct_assert_patterns: Option<Vec<Pattern>>,
    pub treat_as_void: Vec<String>,
    /// The element types under `:treat_as_array`, which no prototype need name.
    pub array_elements: Vec<String>,
}
