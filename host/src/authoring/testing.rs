//! Finds and runs the C tests in a plugin's folder.

use std::path::Path;

use super::marks::apply_marks;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::{Config, PluginChoice};
use crate::mock::plugin::catalogue;
use crate::suite::{Event, Report, Reporter, Request, Suite};

/// The folder's `cmock.yml`, or the defaults if it has none.
pub fn read_config(folder: &Path) -> Result<Config> {
    if !folder.is_dir() {
        return Err(Diagnostic::error(format!("{} is no folder", folder.display()))
            .with_help("name the folder that holds the plugin and its tests"));
    }
    let mut config = Config::default();
    let file = folder.join("cmock.yml");
    if file.is_file() {
        config.read_file(&file)?;
    }
    Ok(config)
}

/// The folder's tests, with its plugin switched on.
pub fn find_tests(folder: &Path, mut config: Config) -> Result<Suite> {
    let has_only_templates = config.options.templates.is_some() && catalogue::files_in(folder).is_empty();
    if !has_only_templates {
        let path = catalogue::file_in(folder)?;
        let choice = PluginChoice { name: path.display().to_string(), path: Some(path), location: None };
        config.options.plugins.push(choice);
    }
    let build_root = Some(folder.join("build"));
    Suite::find(Request { paths: vec![folder.into()], build_root, ..Request::new(config) })
}

/// Runs them, and tells `reporter` of each file as it ends. A test below `// fails: TEXT` has to fail with that text.
pub fn run_tests(suite: &Suite, reporter: &dyn Reporter) -> Result<Report> {
    suite.run(&[&Marked(reporter)]).map(|report| with_marks(&report))
}

fn with_marks(report: &Report) -> Report {
    Report { files: report.files.iter().map(apply_marks).collect(), ..report.clone() }
}

/// Passes on each result as its mark judges it.
struct Marked<'a>(&'a dyn Reporter);

impl Reporter for Marked<'_> {
    fn hear(&self, event: Event<'_>) -> Result<()> {
        match event {
            Event::Started { .. } => self.0.hear(event),
            Event::FileEnded(file) => self.0.hear(Event::FileEnded(&apply_marks(file))),
            Event::Ended(report) => self.0.hear(Event::Ended(&with_marks(report))),
        }
    }
}
