//! `cmock-host templates export DIR`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand, ValueHint};
use cmock_host::authoring::write_new;
use cmock_host::diagnostic::Result;
use cmock_host::output::Files;
use cmock_host::templates::{EXTENSION, replaceable};

use super::console;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write the default templates into a folder, to start from
    Export {
        /// The folder to write to. A file that is there is never overwritten
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Command::Export { folder } = self.command;
        let mut files = Files::default();
        for (name, text) in replaceable() {
            files.add(folder.join(format!("{name}.{EXTENSION}")), text)?;
        }
        write_new(&files)?;
        let next = "Keep only those that you change, so that the rest follow upgrades";
        console::print(
            format!("Wrote the templates. {next}, and use `--templates {}`.\n", folder.display()).as_bytes(),
        );
        Ok(ExitCode::SUCCESS)
    }
}
