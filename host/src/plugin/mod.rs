//! Runs plugins, which turn the model into fragments of C.
//!
//! [`contract`] says what a plugin is, whatever its language. The host knows no plugin by name.

mod catalogue;
pub mod contract;
mod lua;
mod set;

use std::cell::OnceCell;
use std::path::Path;

pub use catalogue::builtins;
pub use set::PluginSet;

use crate::diagnostic::Result;
use crate::model::Module;
use contract::{Manifest, Output, PluginOptions};

/// A loaded plugin.
pub trait Plugin: Send + Sync {
    fn manifest(&self) -> &Manifest;

    /// Its file, unless it is built in.
    fn path(&self) -> Option<&Path>;

    /// A pure function of the module and the options.
    fn generate(&self, job: &Job<'_>, options: &PluginOptions) -> Result<Output>;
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
