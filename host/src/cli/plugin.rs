//! `cmock-host plugin list|new|test|export`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgGroup, Args, Subcommand, ValueHint};
use cmock_host::config::{Config, PluginChoice};
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::plugin::authoring::{self, Language};
use cmock_host::plugin::{Plugin, catalogue};
use cmock_host::test::{Request, Suite};

use super::console;
use super::options::OptionArgs;
use super::test_report::Reporter;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show the builtin plugins and those that the options find, with their summaries and origins
    List {
        #[command(flatten)]
        options: OptionArgs,
    },
    /// Make a folder with a working clause plugin and its tests
    #[command(group = ArgGroup::new("language").required(true))]
    New {
        /// The folder to make, after which the plugin is named
        #[arg(value_hint = ValueHint::DirPath)]
        name: PathBuf,
        /// Write it in Lua
        #[arg(long, group = "language")]
        lua: bool,
        /// Write it in Rust, to be built as a WebAssembly component
        #[arg(long, group = "language")]
        rust: bool,
    },
    /// Generate with the plugin in a folder, then compile and run that folder's C tests
    ///
    /// A plugin in Rust is built first. A test below a comment `// fails: TEXT` has to fail with that text.
    Test {
        /// The plugin's folder. Its cmock.yml is read, if it has one
        #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
        /// Test the .wasm file that is there, without building it again
        #[arg(long)]
        no_build: bool,
        #[command(flatten)]
        options: OptionArgs,
    },
    /// Write a builtin's source into a folder, to start from
    Export {
        /// The builtin's name
        name: String,
        /// The folder to write to. A file that is there is never overwritten
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let done = match self.command {
            Command::List { options } => return list(&options),
            Command::Test { folder, no_build, options } => return test(&folder, no_build, &options),
            Command::New { name, rust, .. } => {
                authoring::scaffold(&name, if rust { Language::Rust } else { Language::Lua })?.write()?;
                format!("Wrote {0}. Next: `cmock-host plugin test {0}`.\n", name.display())
            }
            Command::Export { name, folder } => {
                let path = authoring::export(&name, &folder)?;
                format!(
                    "Wrote {}. It replaces the builtin under `--plugin-path {}`.\n",
                    path.display(),
                    folder.display()
                )
            }
        };
        console::print(done.as_bytes());
        Ok(ExitCode::SUCCESS)
    }
}

/// A plugin that cannot be loaded is reported, and the others are still listed.
fn list(options: &OptionArgs) -> Result<ExitCode> {
    let (options, console) = options.load()?;
    let folders = &options.plugin_paths;
    let mut status = ExitCode::SUCCESS;
    for folder in folders.iter().filter(|folder| !folder.is_dir()) {
        console.report(&Diagnostic::warning(format!("the plugin path {} is no folder", folder.display())));
    }
    let names =
        catalogue::names(folders).into_iter().map(|name| PluginChoice { name, path: None, location: None });
    let mut plugins = BTreeMap::new();
    for choice in names.chain(options.plugins.iter().filter(|choice| choice.path.is_some()).cloned()) {
        match catalogue::load(&choice, folders) {
            Ok(plugin) => drop(plugins.insert(plugin.manifest().name.clone(), plugin)),
            Err(error) => {
                console.report(&error);
                status = ExitCode::FAILURE;
            }
        }
    }
    let origin =
        |plugin: &dyn Plugin| plugin.path().map_or("builtin".into(), |path| path.display().to_string());
    let name_width = plugins.keys().map(String::len).max().unwrap_or_default();
    let origin_width =
        plugins.values().map(|plugin| origin(&**plugin).chars().count()).max().unwrap_or_default();
    let mut text = String::new();
    for (name, plugin) in &plugins {
        let manifest = plugin.manifest();
        text += format!("{name:name_width$}  {:origin_width$}  {}", origin(&**plugin), manifest.summary)
            .trim_end();
        for (option, spec) in &manifest.options {
            let margin = name_width + origin_width + 6;
            text += format!("\n{:margin$}:{option}: {}  {}", "", spec.default, spec.summary).trim_end();
        }
        text.push('\n');
    }
    console::emit(text.as_bytes()).map(|()| status)
}

fn test(folder: &Path, no_build: bool, options: &OptionArgs) -> Result<ExitCode> {
    if !folder.is_dir() {
        return Err(Diagnostic::error(format!("{} is no folder", folder.display()))
            .with_help("name the folder that holds the plugin and its tests"));
    }
    let mut config = Config::default();
    if let Some(file) = Some(folder.join("cmock.yml")).filter(|file| file.is_file()) {
        config.read_file(&file)?;
    }
    let (mut config, console) = options.load_onto(config)?;
    if !no_build {
        console.report_all(&authoring::build(folder)?);
    }
    // A folder may hold templates alone.
    if config.options.templates.is_none() || !catalogue::files_in(folder).is_empty() {
        let path = catalogue::file_in(folder)?;
        let choice = PluginChoice { name: path.display().to_string(), path: Some(path), location: None };
        config.options.plugins.push(choice);
    }

    let build_root = Some(folder.join("build"));
    let suite = Suite::find(Request { paths: vec![folder.into()], build_root, ..Request::new(config) })?;
    console.report_all(suite.notices());
    let reporter = Reporter::new(console, Path::new(""), false, suite.files().len());
    let mut report = suite.run(&|file| reporter.file(&authoring::apply_marks(file)))?;
    report.files = report.files.iter().map(authoring::apply_marks).collect();
    reporter.summary(&report);
    Ok(if report.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
