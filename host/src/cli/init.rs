//! `cmock-host init [FILE]`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::diagnostic::Result;
use cmock_host::suite::scaffold::write_configuration;

use super::{Console, console};

const NAME: &str = "cmock.yml";

#[derive(Args)]
pub struct Arguments {
    /// The file to write, or the folder for it. An existing file is never overwritten
    #[arg(default_value = NAME, value_hint = ValueHint::AnyPath)]
    file: PathBuf,
    /// List this folder, before those that are found
    #[arg(short = 'I', value_name = "DIR", value_hint = ValueHint::DirPath)]
    include_path: Vec<PathBuf>,
    /// List this macro
    #[arg(short = 'D', value_name = "NAME[=TEXT]")]
    define: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let path = if self.file.is_dir() { self.file.join(NAME) } else { self.file };
        Console::new(2).report_all(&write_configuration(&path, &self.include_path, &self.define)?);
        let path = path.display();
        let next = "`cmock-host new SOURCE.c`, and then `cmock-host test`";
        console::print(&format!("Wrote {path}. Next: {next}.\n"));
        Ok(ExitCode::SUCCESS)
    }
}
