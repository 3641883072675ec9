//! `cmock-host runtime`: writes the C files that mocks are compiled with.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::diagnostic::Result;
use cmock_host::output::Files;
use cmock_host::runtime;

#[derive(Args)]
pub struct Arguments {
    /// The folder to write to
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Also write a compact stand-in for Unity and CException
    #[arg(long)]
    harness: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut files = Files::default();
        let harness = if self.harness { runtime::harness() } else { Vec::new() };
        for (name, content) in runtime::engine().into_iter().chain(harness) {
            files.add(self.folder.join(name), content)?;
        }
        files.write()?;
        Ok(ExitCode::SUCCESS)
    }
}
