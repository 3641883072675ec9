//! `cmock-host model`: prints what plugins are told about a header.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::generate::Generator;

use super::console;
use super::options::OptionArgs;

#[derive(Args)]
pub struct Arguments {
    /// The header to describe
    #[arg(value_name = "HEADER", value_hint = ValueHint::FilePath)]
    header: PathBuf,
    #[command(flatten)]
    options: OptionArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (options, console) = self.options.load()?;
        let (module, notices) = Generator::new(options)?.model(&self.header)?;
        console.report_all(&notices);
        let json =
            serde_json::to_string_pretty(&module).map_err(|cause| Diagnostic::error(cause.to_string()))?;
        console::emit((json + "\n").as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}
