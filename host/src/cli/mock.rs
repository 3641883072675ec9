//! The default command: mocks headers.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory, ValueHint};
use cmock_host::c::depfile;
use cmock_host::diagnostic::{Diagnostic, Result, nearest};
use cmock_host::generate::{Generated, Generator};
use cmock_host::model::PatternUse;
use cmock_host::output::Files;
use cmock_host::suite::cmake::{Manifest, doubt_about_order, doubtful_source};
use rayon::prelude::*;

use super::options::OptionArgs;
use super::side_file::SideFile;
use super::{Cli, Console};

#[derive(Args)]
pub struct Arguments {
    /// The headers to mock
    #[arg(required = true, value_name = "HEADER", value_hint = ValueHint::FilePath)]
    headers: Vec<PathBuf>,
    /// Write empty functions to fill in, rather than mocks
    // It is declared for the help alone, as it arrives among the options.
    #[arg(long)]
    skeleton: bool,
    /// Write a Make rule that lists every file that was read
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    depfile: Option<PathBuf>,
    /// The target of that rule, such as a stamp file [default: the generated files]
    #[arg(long, value_name = "FILE", requires = "depfile")]
    depfile_target: Option<PathBuf>,
    /// For the CMake module: a file in the mocks' folder that says what they hold
    #[arg(long, hide = true)]
    manifest: Option<PathBuf>,
    #[command(flatten)]
    options: OptionArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        SideFile::Depfile.check(self.depfile.as_deref())?;
        let (options, console) = self.options.load()?;
        let product = if options.skeleton { "skeleton" } else { "mock" };
        let mut inputs = [&options.files_read[..], &options.unity_helper_path, &self.headers].concat();
        inputs.extend(options.compile_commands.clone());
        let (given, folder, mut manifest) = (inputs.clone(), options.mock_path.clone(), Manifest::default());
        let generator = Generator::new(options.clone())?;

        let mut files = Files::default();
        let (mut has_failed, mut patterns, mut doubtful) = (false, Vec::new(), Vec::new());
        for (header, outcome) in self.headers.iter().zip(generate_all(&generator, &self.headers, console)) {
            let name = header.file_stem().unwrap_or_default().display();
            console.say(&format!("Creating {product} for {name}..."));
            let kept = outcome.map_err(|error| hint_at_command(error, header)).and_then(|generated| {
                console.report_all(&generated.own_notices());
                has_failed |= generated.notices.iter().any(Diagnostic::is_error);
                if self.manifest.is_some() {
                    manifest.add(&generated, &folder);
                    doubtful.extend(
                        doubtful_source(header, &generated).map(|source| (header, source.to_owned())),
                    );
                }
                inputs.extend(generated.inputs);
                patterns.extend(generated.patterns);
                files.merge(generated.files).map_err(|clash| {
                    clash.with_help(
                        "mock headers of the same name in separate runs, each with its own `--subdir`",
                    )
                })
            });
            if let Err(error) = kept {
                console.report(&error);
                has_failed = true;
            }
        }
        console.report_all(&PatternUse::warnings(&patterns));
        if has_failed {
            return Ok(ExitCode::FAILURE);
        }
        if let Some(path) = &self.manifest {
            files.add(path, manifest.json()?)?;
        }
        if let Some(path) = &self.depfile {
            depfile::add_to(&mut files, path, self.depfile_target.as_deref(), &inputs)?;
        }
        // An empty prefix, the copy of a header for its inline functions, or a depfile could land on one.
        if let Some(input) = files.first_replaced(&given) {
            return Err(Diagnostic::error(format!(
                "{} is an input, and would be overwritten",
                input.display()
            ))
            .with_help("choose another place for the output, such as `:mock_path`"));
        }
        files.write()?;
        for (header, source) in doubtful {
            console.report_all(&doubt_about_order(header, &source, &options));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The outcomes, in the order of the headers.
fn generate_all(generator: &Generator, headers: &[PathBuf], console: Console) -> Vec<Result<Generated>> {
    // Build systems run us once per header, and starting threads would be much of that time.
    if let [header] = headers {
        return vec![generator.generate(header)];
    }
    let bar = console.progress_bar(headers.len());
    let generate = |header: &PathBuf| {
        bar.set_message(header.display().to_string());
        let outcome = generator.generate(header);
        bar.inc(1);
        outcome
    };
    headers.par_iter().map(generate).collect()
}

/// A misspelt or misplaced command is taken for a header.
fn hint_at_command(error: Diagnostic, header: &Path) -> Diagnostic {
    let cli = Cli::command();
    let word = header.to_str().filter(|_| header.extension().is_none() && !header.is_file());
    match word.and_then(|word| nearest(word, cli.get_subcommands().map(clap::Command::get_name))) {
        Some(command) => {
            error.with_help(format!("did you mean `cmock-host {command}`? Options go after a command"))
        }
        None => error,
    }
}
