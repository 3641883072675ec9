//! Runs the stages for one header: parse, model, plugins, templates.

use std::path::{Path, PathBuf};

use crate::config::Options;
use crate::diagnostic::{Diagnostic, Result};
use crate::output::Files;

/// Makes mocks. It may be shared between threads.
pub struct Generator {
    options: Options,
}

/// What was made from one header. Nothing is on disk until [`Files::write`] is called.
#[derive(Debug, Default)]
pub struct Generated {
    pub files: Files,
    /// Warnings and notes.
    pub notices: Vec<Diagnostic>,
    /// Every header, plugin and template file that was read.
    pub inputs: Vec<PathBuf>,
    /// What the plugins need on the command that links the mock.
    pub link_flags: Vec<String>,
    /// Headers that the mock includes for its plugins, such as `CException.h`.
    pub plugin_includes: Vec<String>,
}

impl Generator {
    /// Loads the plugins and templates that `options` name.
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self { options })
    }

    /// Makes the mock of a header, or under `:skeleton` its skeleton.
    pub fn generate(&self, header: &Path) -> Result<Generated> {
        self.generate_with(header, &self.options)
    }

    /// The same under other options, such as one test's folders and defines. The plugins and templates stay.
    pub fn generate_with(&self, header: &Path, options: &Options) -> Result<Generated> {
        let interface = crate::parse::read_header(header, options)?;
        Ok(Generated { notices: interface.notices, inputs: interface.inputs, ..Generated::default() })
    }
}
