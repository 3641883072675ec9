//! `cmock-host check`: reports mistakes in `MOCK_EXPECT` before compiling.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::c::is_header;
use cmock_host::check::FileChecker;
use cmock_host::config::Config;
use cmock_host::diagnostic::{Diagnostic, Result};

use super::console::status;
use super::options::OptionArgs;

#[derive(Args)]
pub struct Arguments {
    /// Test files, and any headers that they mock. Headers beside a test or on a -I path are found anyway
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: OptionArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (config, console) = self.options.load_onto(Config::default())?;
        let (headers, tests): (Vec<_>, Vec<_>) = self.files.into_iter().partition(|file| is_header(file));
        if tests.is_empty() {
            return Err(Diagnostic::error("there is no test file to check")
                .with_help("name one, as in `check test_pump.c pump.h`"));
        }
        let (mut checker, mut has_errors) = (FileChecker::new(config, headers)?, false);
        for test in &tests {
            for diagnostic in checker.check(test)? {
                has_errors |= diagnostic.is_error();
                console.report_briefly(&diagnostic);
            }
        }
        Ok(status(!has_errors))
    }
}
