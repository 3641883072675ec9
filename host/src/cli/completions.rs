//! `cmock-host completions SHELL`

use std::process::ExitCode;

use clap::{Arg, ArgAction, Args, Command, CommandFactory};
use clap_complete::Shell;
use cmock_host::config::KEYS;
use cmock_host::diagnostic::Result;

use super::{Cli, console};

#[derive(Args)]
pub struct Arguments {
    /// The shell that will load the script
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_keys(Cli::command()), "cmock-host", &mut script);
        console::emit(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Adds the `--KEY=VALUE` flags, which clap otherwise never sees, wherever options are taken.
fn with_keys(command: Command) -> Command {
    let has = |id: &str| command.get_arguments().any(|argument| argument.get_id() == id);
    let missing = KEYS.iter().filter(|key| has("plugins") && !has(key.name));
    let action = |is_switch| if is_switch { ArgAction::SetTrue } else { ArgAction::Set };
    let flags: Vec<_> =
        missing.map(|key| Arg::new(key.name).long(key.name).action(action(key.is_switch))).collect();
    command.args(flags).mut_subcommands(with_keys)
}
