//! From a plan to an executable: compiles, checks the objects against the plan, links, and explains what goes wrong.

mod apart;
mod compile;
mod compiled;
mod gold;
mod link;
mod mistakes;
mod objects;
mod references;
mod review;
mod symbols;
mod trimmed;
mod undefined;
mod warnings;

pub use apart::compile_apart;
pub use compile::compile_all;
pub use compiled::Compiled;
use compiled::Part;
pub use link::{Linker, keep_objects, named_inputs, sweep};
pub use mistakes::{explain_set_ups, shortened};
pub use objects::Objects;
pub use references::References;
pub use symbols::c_name;
pub use undefined::{help_for_missing, missing_symbols};
pub use warnings::Warnings;

use super::plan::Plan;
use super::workspace::Workspace;
use super::workspace::layout::Places;
use super::workspace::toolchain::TestFlags;

/// One plan of a test file, with the objects that were compiled from it.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub workspace: &'a Workspace<'a>,
    pub places: &'a Places,
    pub flags: &'a TestFlags,
    pub plan: &'a Plan,
    pub compiled: &'a Compiled,
}
