//! Reads a header into an [`Interface`].

mod compile_commands;
pub mod compiler;
pub mod ctype;
pub mod interface;
pub mod outline;
mod spell;
pub mod token;

use std::path::Path;

pub use interface::Interface;

use crate::config::Options;
use crate::diagnostic::Result;
use crate::source::Source;

/// Finds the functions of a header that are to be mocked, and what is known of their types.
pub fn read_header(path: &Path, _options: &Options) -> Result<Interface> {
    Source::read(path)?;
    Ok(Interface::default())
}
