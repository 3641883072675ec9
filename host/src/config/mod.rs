//! Reads the configuration.

mod options;
mod pattern;

pub use options::{Define, NoPrototypes, Options, PluginChoice, Syntax, Treatment, WhenPtr};
pub use pattern::Pattern;
