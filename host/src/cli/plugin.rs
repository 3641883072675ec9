//! `cmock-host plugin list|new|test|export`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgGroup, Subcommand, ValueHint};
use cmock_host::authoring::{self, Language, Listing};
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::mock::plugin::Plugin;

use super::console;
use super::options::OptionArgs;
use super::test_report::Terminal;

#[derive(Subcommand)]
pub enum Arguments {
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
        let done = match self {
            Self::List { options } => return list(&options),
            Self::Test { folder, no_build, options } => return test(&folder, no_build, &options),
            Self::New { name, rust, .. } => {
                authoring::scaffold(&name, if rust { Language::Rust } else { Language::Lua })?.write()?;
                format!("Wrote {0}. Next: `cmock-host plugin test {0}`.\n", name.display())
            }
            Self::Export { name, folder } => {
                let path = authoring::export(&name, &folder)?;
                format!(
                    "Wrote {}. It replaces the builtin under `--plugin-path {}`.\n",
                    path.display(),
                    folder.display()
                )
            }
        };
        console::print(&done);
        Ok(ExitCode::SUCCESS)
    }
}

fn list(options: &OptionArgs) -> Result<ExitCode> {
    let (options, console) = options.load()?;
    let Listing { plugins, notices } = authoring::list(&options);
    console.report_all(&notices);
    let status = console::status(!notices.iter().any(Diagnostic::is_error));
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
    let (config, console) = options.load_onto(authoring::read_config(folder)?)?;
    if !no_build {
        console.report_all(&authoring::build(folder)?);
    }
    let suite = authoring::find_tests(folder, config)?;
    console.report_all(suite.notices());
    let report = authoring::run_tests(&suite, &Terminal::new(console, Path::new(""), false))?;
    Ok(console::status(report.is_success()))
}
