//! Reads the configuration: YAML files and `--KEY=VALUE` flags, of which a later one replaces an earlier one.

mod adapter;
mod anchors;
mod edit;
mod fitting;
mod headers;
mod keys;
mod memory_map;
mod misplaced;
mod mock_names;
mod node;
mod options;
mod yaml;

use std::path::Path;

pub use adapter::Adapter;
pub use edit::ListMerge;
#[doc(hidden)]
pub use fitting::{Fitting, Names};
pub use headers::HeaderOptions;
pub use keys::{KEYS, Key, RUNNER_KEYS, find_key};
pub use memory_map::MemoryRegion;
pub(crate) use mock_names::{MockNames, MockedHeader};
pub use node::{Entry, Node};
pub use options::{NoPrototypes, Options, PluginChoice, Syntax, Treatment, WhenPtr};
pub use yaml::parse as read_yaml;

use crate::base::diagnostic::{Diagnostic, Result};
pub use crate::base::pattern::Pattern;
use crate::base::source::Source;
pub use crate::c::flags::Define;
pub use crate::c::words::split_words;

/// The sections that mark a file as a Ceedling project.
const PROJECT_SECTIONS: [&str; 2] = ["project", "paths"];

/// The sections with options for the runner generator.
const RUNNER_SECTIONS: [&str; 2] = ["unity", "test_runner"];

/// Everything that has been configured so far.
///
/// ```
/// let mut config = cmock_host::config::Config::default();
/// config.set("plugins", "ignore;callback")?;
/// assert_eq!(config.options.plugins.len(), 2);
/// # Ok::<(), cmock_host::diagnostic::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub options: Options,
    /// For the runner generator, in order: the [`RUNNER_KEYS`] among the options, and all of `:unity` and `:test_runner`.
    pub runner: Vec<Entry>,
    /// Each file as a whole.
    pub documents: Vec<Node>,
    /// Warnings, such as of unknown keys.
    pub notices: Vec<Diagnostic>,
}

impl Config {
    /// Applies the options under `:cmock:` in a YAML file.
    pub fn read_file(&mut self, path: &Path) -> Result<()> {
        self.read(&Source::read(path)?)
    }

    /// The same for a file in memory.
    pub fn read(&mut self, source: &Source) -> Result<()> {
        self.apply_document(read_yaml(source)?, &source.path)
    }

    /// The same for a file that has been parsed.
    pub fn apply_document(&mut self, document: Node, path: &Path) -> Result<()> {
        let sections = document.entries()?;
        let has_any = |names: &[&str]| sections.iter().any(|section| names.contains(&section.name.as_str()));
        if !has_any(&PROJECT_SECTIONS) && !has_any(&["cmock", "gcov"]) && !has_any(&RUNNER_SECTIONS) {
            let message = format!("{} has no `:cmock:` section", path.display());
            return Err(Diagnostic::error(message)
                .at(sections.first().and_then(|first| first.key.location()))
                .with_help("put the options, indented, under a line that says `:cmock:`"));
        }
        self.notices.extend(misplaced::warnings(&document));
        for entry in document.get("cmock").map_or(Ok(&[][..]), Node::entries)? {
            self.apply(entry)?;
        }
        for section in RUNNER_SECTIONS.iter().filter_map(|name| document.get(name)) {
            self.runner.extend_from_slice(section.entries()?);
        }
        self.documents.push(document);
        self.options.files_read.push(path.into());
        Ok(())
    }

    /// Applies `--name=value`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        self.apply(&Entry::from_flag(name, value))
    }

    fn apply(&mut self, entry: &Entry) -> Result<()> {
        let name = entry.name.replace('-', "_");
        if let Some(key) = find_key(&name) {
            key.apply(&mut self.options, &entry.value).map_err(|mut error| {
                if error.location.is_some() {
                    error.message = format!("`:{name}`: {}", error.message);
                }
                error
            })?;
        } else if RUNNER_KEYS.contains(&name.as_str()) {
            self.runner.push(Entry { name, ..entry.clone() });
        } else if !keys::IDLE_KEYS.contains(&name.as_str()) {
            let warning = Diagnostic::warning(format!("unknown option `:{name}` has no effect"));
            let known = KEYS.iter().map(|key| key.name).chain(RUNNER_KEYS.iter().copied());
            self.notices.push(entry.key.blame(warning).suggesting(&name, known));
        }
        Ok(())
    }
}

/// Whether a document is a Ceedling project, rather than options alone.
pub fn is_project(document: &Node) -> bool {
    PROJECT_SECTIONS.iter().any(|section| document.get(section).is_some())
}
