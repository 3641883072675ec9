//! Runs plugins, which turn the model into fragments of C.
//!
//! [`contract`] says what a plugin is, whatever its language. The host knows no plugin by name.

pub mod catalogue;
pub mod clause;
pub mod contract;
mod limits;
mod lua;
pub mod roles;
mod set;
mod validate;
#[cfg(feature = "wasm")]
mod wasm;

use std::cell::OnceCell;
use std::path::Path;

pub use catalogue::{builtin_clauses, builtins};
pub use set::PluginSet;
pub(crate) use validate::check_plugin_name;

use crate::base::diagnostic::Diagnostic;
use crate::mock::model::{AddedPrototype, Module};
use contract::{Manifest, Output, PluginOptions};

/// A loaded plugin.
pub trait Plugin: Send + Sync {
    fn manifest(&self) -> &Manifest;

    /// Its file, unless it is built in.
    fn path(&self) -> Option<&Path>;

    /// A pure function of the module and the options.
    fn generate(&self, job: &Job<'_>, options: &PluginOptions) -> Answer<Output>;

    /// Whether it has the hook below.
    fn adds_prototypes(&self) -> bool;

    /// The functions that it wants mocked besides the header's. They are asked for before anything is generated.
    fn prototypes(&self, job: &Job<'_>, options: &PluginOptions) -> Answer<Vec<AddedPrototype>>;
}

/// One header on its way through the plugins.
pub struct Job<'a> {
    pub module: &'a Module,
    /// The module as the builtin Lua plugins see it. Converting it costs more than any of them does.
    shared_lua_module: OnceCell<mlua::Table>,
}

impl<'a> Job<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, shared_lua_module: OnceCell::new() }
    }
}

pub type Answer<T> = Result<T, Failure>;

/// Why a plugin gave no output.
#[derive(Debug)]
pub struct Failure {
    pub cause: Diagnostic,
    /// The index of the function that it was working on.
    pub function: Option<usize>,
    /// It was stopped for taking too long.
    pub is_runaway: bool,
}

/// Puts the plugin's name, and the function or else the header, in front of a cause.
pub(crate) fn failed_on(
    plugin: &str,
    module: &Module,
    function: Option<usize>,
    cause: Diagnostic,
) -> Diagnostic {
    let subject = function.map_or(&module.header, |index| &module.functions[index].name);
    Diagnostic { message: format!("plugin `{plugin}` failed on `{subject}`: {}", cause.message), ..cause }
}
