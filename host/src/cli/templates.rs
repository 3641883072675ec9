//! `cmock-host templates export DIR`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Subcommand, ValueHint};
use cmock_host::authoring::export_templates;
use cmock_host::diagnostic::Result;

use super::console;

#[derive(Subcommand)]
pub enum Arguments {
    /// Write the default templates into a folder, to start from
    Export {
        /// The folder to write to. A file that is there is never overwritten
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let Self::Export { folder } = self;
        export_templates(&folder)?;
        let next = "Keep only those that you change, so that the rest follow upgrades";
        console::print(&format!(
            "Wrote the templates. {next}, and use `--templates {}`.\n",
            folder.display()
        ));
        Ok(ExitCode::SUCCESS)
    }
}
