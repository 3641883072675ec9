//! The command line. It only parses and reports.
//!
//! Each command is a file with its `Arguments`, whose `run` calls the library and reports the outcome.
//! One that takes the generator's options flattens [`options::OptionArgs`] into it.

mod check;
mod completions;
mod console;
mod coverage_report;
mod ctest;
mod debugger;
mod init;
mod man;
mod migrate;
mod mock;
mod model;
mod new;
mod options;
mod partials;
mod plugin;
mod project;
mod rerun;
mod runner;
mod runtime;
mod side_file;
mod templates;
mod test;
mod test_report;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use cmock_host::diagnostic::Result;

use console::Console;

#[derive(Subcommand)]
enum Command {
    /// Find tests, generate their mocks and runners, then compile, link and run them
    Test(test::Arguments),
    /// Write a first test file for a source, or start a new module
    New(new::Arguments),
    /// Rewrite legacy calls, such as f_Expect(...), as fluent ones
    Migrate(migrate::Arguments),
    /// Write the main file that runs the tests of a test file
    Runner(runner::Arguments),
    /// Write the Partials that a test file asks for, and say how its build changes
    Partials(partials::Arguments),
    /// Report mistakes in MOCK_EXPECT before compiling
    Check(check::Arguments),
    /// Write the C engine that mocks are compiled with
    Runtime(runtime::Arguments),
    /// Print what plugins are told about a header, as JSON
    Model(model::Arguments),
    /// List plugins, or start, test or export one
    #[command(subcommand)]
    Plugin(plugin::Arguments),
    /// Export the templates that mocks, skeletons, runners and Partials are made from
    #[command(subcommand)]
    Templates(templates::Arguments),
    /// Write a short, commented cmock.yml with this project's folders
    Init(init::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
    /// Print the manual page
    Man(man::Arguments),
    /// Steps of the CMake module
    #[command(subcommand, hide = true)]
    Ctest(ctest::Arguments),
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Test(arguments) => arguments.run(),
            Self::New(arguments) => arguments.run(),
            Self::Migrate(arguments) => arguments.run(),
            Self::Runner(arguments) => arguments.run(),
            Self::Partials(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Runtime(arguments) => arguments.run(),
            Self::Model(arguments) => arguments.run(),
            Self::Plugin(arguments) => arguments.run(),
            Self::Templates(arguments) => arguments.run(),
            Self::Init(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
            Self::Ctest(arguments) => arguments.run(),
            Self::Man(arguments) => arguments.run(),
        }
    }
}

/// Generates mocks for C unit tests, and builds and runs the tests.
///
/// Given headers, it writes a mock of each: mocks/MockNAME.h and mocks/MockNAME.c for NAME.h.
/// It reads CMock's configuration files and flags as they are.
#[derive(Parser)]
#[command(
    name = "cmock-host",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    override_usage = "cmock-host [-o FILE] [--KEY=VALUE]... [OPTIONS] <HEADER>...\n       cmock-host <COMMAND> [ARGUMENTS]",
    after_help = include_str!("examples.txt"),
    after_long_help = concat!(include_str!("examples.txt"), "\n", include_str!("keys.txt")),
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    mock: mock::Arguments,
}

/// Exits with 0 on success, 1 on a failure, and 2 if the command line cannot be parsed.
pub fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        Console::new(0).report(&error);
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let mut command = Cli::command();
    // On Windows no shell expands `src\*.h`.
    let words = options::normalize(&command, wild::args_os());
    if words.len() <= 1 {
        // CMock answers so too.
        console::print(&command.render_help().ansi().to_string());
        return Ok(ExitCode::FAILURE);
    }
    let cli = Cli::from_arg_matches(&command.get_matches_from(words)).unwrap_or_else(|error| error.exit());
    cli.command.map_or_else(|| cli.mock.run(), Command::run)
}
