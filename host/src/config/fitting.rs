//! What `cmock-host test` asks of one mock beyond the options, so that it fits the rest of an executable.

use std::collections::BTreeSet;

use crate::c::flags::Flag;

pub type Names = BTreeSet<String>;

#[derive(Clone, Debug, Default, Hash)]
pub struct Fitting {
    /// Functions that are mocked whatever `:treat_externs` says.
    pub externs: Names,
    /// The same for `:treat_inlines`.
    pub inlines: Names,
    /// No other function is mocked.
    pub just: Option<Names>,
    /// The functions that the executable needs. A mock that is cut down to them is compiled as part of its test.
    pub trimmed_to: Option<Names>,
    /// Functions that another mock has.
    pub left_out: Names,
    /// Functions that a source defines. The mock has all but their bodies.
    pub defined_elsewhere: Names,
    /// The variables to define.
    pub variables: Names,
    /// What the mock's C names start with, if its file's name is another mock's too.
    pub identifier: Option<String>,
    pub is_system_header: bool,
    /// The mock comes with its model.
    pub keeps_model: bool,
    /// Its tables describe results too, for the last calls of a test that fails.
    pub shows_results: bool,
    /// The flags that choose the functions, where those differ from the flags that the mock is compiled with.
    pub choosing_flags: Option<Vec<Flag>>,
}
