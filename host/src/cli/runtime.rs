//! `cmock-host runtime`: writes the C files that mocks are compiled with, and the glue for other build systems.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueHint};
use cmock_host::config::{Adapter, Options};
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::runtime::Folder;

use super::Console;

#[derive(Args)]
#[command(after_help = "Examples:
  cmock-host runtime rt                        cmock.c and its headers
  cmock-host runtime --cmake --harness rt      The same, with CMockHost.cmake and a stand-in for Unity
  cmock-host runtime --framework cmocka rt     The engine and its adapter for cmocka
  cmock-host runtime --drop-in vendor/CMock    A folder to point CMOCK_DIR at
  cmock-host runtime --ceedling plugins        A plugin for Ceedling's :load_paths")]
pub struct Arguments {
    /// The folder to write to
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// The test framework to write the engine and an adapter for
    #[arg(long, value_name = "NAME", default_value = "unity", conflicts_with_all = ["drop_in", "ceedling"])]
    #[arg(value_parser = PossibleValuesParser::new(["unity"].into_iter().chain(Adapter::ALL.map(Adapter::name))))]
    framework: String,
    /// Also write a compact stand-in for Unity and CException, unless the folder holds the real ones
    #[arg(long)]
    harness: bool,
    /// Also write CMockHost.cmake
    #[arg(long)]
    cmake: bool,
    /// Write a folder shaped like a CMock checkout, or turn a checkout into one. If its vendor folder lacks Unity or
    /// CException, it gets the one in UNITY_DIR or CEXCEPTION_DIR, or else the stand-in
    #[arg(long, conflicts_with_all = ["cmake", "ceedling"])]
    drop_in: bool,
    /// Write only the Ceedling plugin, as DIR/cmock_host
    #[arg(long, conflicts_with_all = ["harness", "cmake"])]
    ceedling: bool,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut folder = Folder::new(self.folder);
        if self.drop_in {
            let given = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
            folder.add_drop_in(
                &program()?,
                given("UNITY_DIR").as_deref(),
                given("CEXCEPTION_DIR").as_deref(),
            )?;
        } else if self.ceedling {
            folder.add_ceedling(&program()?)?;
        } else {
            match Adapter::named(&self.framework) {
                Some(adapter) if self.harness => {
                    let message =
                        format!("--harness stands in for Unity, which {} does without", adapter.name());
                    return Err(Diagnostic::error(message).with_help("leave it out"));
                }
                Some(adapter) => folder.add_engine_for(adapter)?,
                None => folder.add_engine()?,
            }
            if self.harness {
                folder.add_harness()?;
            }
            if self.cmake {
                folder.add_cmake(&program()?)?;
            }
        }
        Console::new(Options::default().verbosity).report_all(&folder.write()?);
        Ok(ExitCode::SUCCESS)
    }
}

fn program() -> Result<PathBuf> {
    env::current_exe()
        .map_err(|cause| Diagnostic::error(format!("cannot find this program's own path: {cause}")))
}
