//! `cmock-host ctest`: what the CMake module calls after a link, and for each entry of CTest.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use cmock_host::base::paths::folder_of;
use cmock_host::diagnostic::Result;
use cmock_host::output::Files;
use cmock_host::suite::cmake::Listing;
use cmock_host::suite::{Counts, end_tests_on_signal};

use super::console::{self, Console};

/// The module's `SKIP_RETURN_CODE`.
const SKIPPED: u8 = 77;

#[derive(Subcommand)]
pub enum Arguments {
    /// Write the entries of a linked executable, with their own listing beside them
    Register {
        /// From `runner --listing`
        listing: PathBuf,
        entries: PathBuf,
        #[arg(long, num_args = 0..)]
        objects: Vec<PathBuf>,
        #[arg(long, num_args = 0..)]
        libraries: Vec<PathBuf>,
    },
    /// Run one entry
    Run {
        listing: PathBuf,
        index: usize,
        /// The executable, after any emulator
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let console = Console::new(1);
        match self {
            Self::Register { listing, entries, objects, libraries } => {
                let (mut listing, mut files) = (Listing::read(&listing)?, Files::default());
                let errors = listing.review(&objects, &libraries);
                console.report_all(&errors);
                // The entries of a refused executable fail too.
                files.add(entries.with_extension("json"), listing.json()?)?;
                files.add(entries, listing.entries()?)?;
                files.write()?;
                Ok(console::status(errors.is_empty()))
            }
            Self::Run { listing, index, command } => {
                end_tests_on_signal()?;
                let report = Listing::read(&listing)?.run(index, &command, folder_of(&listing));
                console::emit(&report.raw)?;
                for crash in report.results.iter().filter_map(|result| result.crash.as_ref()) {
                    console::emit(crash.to_string().as_bytes())?;
                }
                console.report_all(&report.diagnostics);
                Ok(match report.counts() {
                    Counts { passed: 1, broken: 0, .. } => ExitCode::SUCCESS,
                    Counts { ignored: 1, broken: 0, .. } => SKIPPED.into(),
                    _ => ExitCode::FAILURE,
                })
            }
        }
    }
}
