//! `cmock-host runner`: writes the runner of a test file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::paths::folder_of;
use cmock_host::base::source::Source;
use cmock_host::c::CFile;
use cmock_host::config::{Config, is_project};
use cmock_host::diagnostic::{Diagnostic, Result, Severity};
use cmock_host::output::Files;
use cmock_host::runner::{
    CRASH_FUNCTIONS, Drive, PROGRESS_FUNCTIONS, Runner, RunnerOptions, TestPlace, refuse_to_replace,
};
use cmock_host::suite::cmake::{Fit, Listing, Parts, refuse_system_mocks};
use cmock_host::templates::Templates;
use cmock_host::test_file::{Flaw, TestFile, Uncalled};

use super::depfile;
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
    fn fit(&self, test: &Path, config: &Config, runner: Option<&Runner<'_>>) -> Result<Fit> {
        let Self { target_source: sources, library_source: library_sources, manifest: manifests, .. } = self;
        let parts = Parts { test, sources, library_sources, manifests };
        Fit::find(&parts, &config.options.compiler().whole_include_path(), runner)
    }

    /// Another framework runs the test, but its calls have to reach the mocks all the same.
    fn fit_without_runner(
        &self,
        test: &Path,
        listing: &Path,
        depfile: Option<&Path>,
        config: &Config,
    ) -> Result<ExitCode> {
        let (fit, mut files) = (self.fit(test, config, None)?, Files::default());
        fit.add_files(folder_of(listing), &mut files)?;
        files.add(listing, Listing::of_hazards(test, &fit).json()?)?;
        if let Some(path) = depfile {
            files.add(
                path,
                depfile::rule(&[listing], &[&fit.inputs[..], &config.options.files_read].concat())?,
            )?;
        }
        files.write()?;
        Ok(ExitCode::SUCCESS)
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
                Some("h" | "H" | "hh" | "hpp") => headers.push(path.to_string_lossy().into_owned()),
                _ => sources.push(path.as_path()),
            }
        }
        let (test, output) = test_and_output(&sources)?;
        let (config, console) = self.options.load_onto(config)?;
        if let Some(adapter) = config.options.adapter() {
            let listing = self.cmake.listing.as_deref().ok_or_else(|| adapter.refusal())?;
            return self.cmake.fit_without_runner(test, listing, self.depfile.as_deref(), &config);
        }
        let mut options = RunnerOptions::from_config(&config)?;
        options.includes.extend(headers);
        options.cexception |= self.cexception.is_some();
        options.externc |= self.externc.is_some();
        let is_strict = !config.documents.iter().any(is_project);
        options.conventions.runs_static_tests = self.cmake.listing.is_some() && is_strict;

        let (source, include_path) = (Source::read(test)?, config.options.compiler().include_path());
        let (written, conventions) = (CFile::new(&source), &options.conventions);
        let mut file = TestFile::scan_as_needed(&written, conventions, &config.options)?;
        file.report_included_tests(&written, conventions, &include_path)?;
        file.find_indirect_mocks(conventions, &include_path)?;
        file.possible_mocks.extend(self.possible_mock);
        console.report_all(&file.notices);
        // Of the others, only the linker can tell whether something calls them.
        let is_lost = |lost: &&Uncalled| matches!(lost.flaw, Flaw::Static | Flaw::InIncludedFile);
        for lost in file.uncalled.iter().filter(is_lost).filter(|_| self.cmake.listing.is_none()) {
            console.report(&Diagnostic { severity: Severity::Warning, ..lost.error() });
        }

        let drive = self.cmake.listing.as_ref().map(|_| Drive {
            is_hosted: !self.cmake.bare_metal,
            sends_progress: !file.mocks_any(&PROGRESS_FUNCTIONS, conventions),
            reports_crashes: !file.mocks_any(&CRASH_FUNCTIONS, conventions),
            has_progress_apart: false,
            traces: false,
            test: TestPlace::Included(test),
            has_default_fixtures: false,
        });
        let templates = &Templates::load(&config.options)?;
        console.report_all(templates.notices());
        let runner =
            Runner { file: &file, options: &options, mocks: &file.mocks(conventions), drive, templates };
        let mut files = runner.files(&output)?;
        files.iter().try_for_each(|(path, _)| refuse_to_replace(path))?;
        let mut inputs = [&[test.into()], &config.options.files_read[..], &file.inputs].concat();
        if let Some(path) = &self.cmake.listing {
            refuse_system_mocks(&file, &config.options)?;
            let fit = self.cmake.fit(test, &config, Some(&runner))?;
            fit.add_files(folder_of(path), &mut files)?;
            files.add(path, Listing::of(&runner, &fit, is_strict).json()?)?;
            inputs.extend(fit.inputs);
        }
        if let Some(path) = &self.depfile {
            inputs.extend(config.options.compile_commands.clone());
            inputs.extend(templates.paths().map(PathBuf::from));
            let targets: Vec<_> = files.iter().map(|(output, _)| output).collect();
            files.add(path, depfile::rule(&targets, &inputs)?)?;
        }
        files.write()?;
        Ok(ExitCode::SUCCESS)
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
