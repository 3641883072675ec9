//! `cmock-host init [FILE]`

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::diagnostic::{Diagnostic, Result};

use super::console;

const STARTER: &str = include_str!("starter.yml");
const NAME: &str = "cmock.yml";

#[derive(Args)]
pub struct Arguments {
    /// The file to write, or the folder for it. An existing file is never overwritten
    #[arg(default_value = NAME, value_hint = ValueHint::AnyPath)]
    file: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let path = if self.file.is_dir() { self.file.join(NAME) } else { self.file };
        let mut file = File::create_new(&path).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => Diagnostic::error(format!("{} already exists", path.display()))
                .with_help("it was left as it is; name another file to start afresh"),
            _ => Diagnostic::io("write", &path, &cause),
        })?;
        if let Err(cause) = file.write_all(STARTER.as_bytes()) {
            // Half a file would block the next attempt.
            let _ = fs::remove_file(&path);
            return Err(Diagnostic::io("write", &path, &cause));
        }
        let path = path.display();
        console::print(
            format!("Wrote {path}. Next: `cmock-host -o {path} HEADER`, or `cmock-host test`.\n").as_bytes(),
        );
        Ok(ExitCode::SUCCESS)
    }
}
