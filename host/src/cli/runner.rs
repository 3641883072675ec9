//! `cmock-host runner`: writes the runner of a test file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::c::is_header;
use cmock_host::config::Config;
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::runner::{Job, RunnerOptions};
use cmock_host::suite::cmake::{Parts, Target};

use super::options::OptionArgs;
use super::side_file::SideFile;

#[derive(Args)]
#[command(
    override_usage = "cmock-host runner [-o FILE] [--KEY=VALUE]... [OPTIONS] <TEST.c> [OUT.c]",
    after_help = "Examples:
  cmock-host runner test_pump.c
  cmock-host runner -o cmock.yml test/test_pump.c build/test_pump_runner.c
  cmock-host runner --use_param_tests=1 --setup_name=prepare test_pump.c"
)]
pub struct Arguments {
    /// The test file, then the runner [default: TEST_Runner.c]. As with Unity's script, a .yml file among them
    /// gives options, and a .h file is included
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Write a Make rule that lists every file that was read
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    depfile: Option<PathBuf>,
    /// The header of a mock to verify if it is linked, although the test file does not include it
    #[arg(long, value_name = "HEADER")]
    possible_mock: Vec<String>,
    #[command(flatten)]
    cmake: ForCMake,
    // Unity's script spells two flags `-cexception` and `-externc`.
    #[arg(short = 'c', hide = true, value_parser = ["exception"])]
    cexception: Option<String>,
    #[arg(short = 'e', hide = true, value_parser = ["xternc"])]
    externc: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
}

#[derive(Args)]
struct ForCMake {
    /// The runner includes the test. This file lists its tests, and beside it go the target's flags
    #[arg(long, hide = true)]
    listing: Option<PathBuf>,
    /// The program has no operating system
    #[arg(long, hide = true)]
    bare_metal: bool,
    #[arg(long, hide = true)]
    target_source: Vec<PathBuf>,
    #[arg(long, hide = true)]
    library_source: Vec<PathBuf>,
    #[arg(long, hide = true)]
    manifest: Vec<PathBuf>,
}

impl ForCMake {
    fn target<'a>(&'a self, test: &'a Path) -> Option<Target<'a>> {
        let Self { target_source: sources, library_source: library_sources, manifest: manifests, .. } = self;
        let parts = Parts { test, sources, library_sources, manifests };
        Some(Target { listing: self.listing.as_deref()?, is_hosted: !self.bare_metal, parts })
    }
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        SideFile::Depfile.check(self.depfile.as_deref())?;
        let mut config = Config::default();
        let (mut headers, mut sources) = (Vec::new(), Vec::new());
        for path in &self.files {
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("yml" | "yaml") => config.read_file(path)?,
                _ if is_header(path) => headers.push(path.to_string_lossy().into_owned()),
                _ => sources.push(path.as_path()),
            }
        }
        let (test, output) = test_and_output(&sources)?;
        let (config, console) = self.options.load_onto(config)?;
        let (target, depfile) = (self.cmake.target(test), self.depfile.as_deref());
        if let Some(adapter) = config.options.adapter() {
            target.ok_or_else(|| adapter.refusal())?.write_without_runner(&config.options, depfile)?;
            return Ok(ExitCode::SUCCESS);
        }
        let mut options = RunnerOptions::from_config(&config)?;
        options.includes.extend(headers);
        options.cexception |= self.cexception.is_some();
        options.externc |= self.externc.is_some();
        let job = Job {
            config: &config,
            options,
            test,
            output: &output,
            possible_mocks: &self.possible_mock,
            depfile,
        };
        let mut notices = Vec::new();
        let outcome = match target {
            Some(target) => target.write_runner(job, &mut notices),
            None => job.run(&mut notices),
        };
        console.report_all(&notices);
        outcome.map(|()| ExitCode::SUCCESS)
    }
}

fn test_and_output<'a>(sources: &[&'a Path]) -> Result<(&'a Path, PathBuf)> {
    match *sources {
        [test, output] => Ok((test, output.into())),
        [test] => {
            let mut name = test.file_stem().unwrap_or_default().to_owned();
            name.push("_Runner.");
            name.push(test.extension().unwrap_or("c".as_ref()));
            Ok((test, test.with_file_name(name)))
        }
        _ => Err(Diagnostic::error(format!(
            "expected one test file and at most one runner, found {} files",
            sources.len()
        ))
        .with_help("run the command once for each test file")),
    }
}
