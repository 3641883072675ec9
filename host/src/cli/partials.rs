//! `cmock-host partials`: the Partials of one test, for another build system.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::paths::folder_of;
use cmock_host::base::paths::with_slashes;
use cmock_host::base::source::Source;
use cmock_host::c::CFile;
use cmock_host::c::flags::read_flags;
use cmock_host::config::Options;
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::generate::Generator;
use cmock_host::partials::{self, Partials, Request};
use cmock_host::templates::Templates;

use super::options::OptionArgs;
use super::side_file::SideFile;
use super::{console, depfile};

#[derive(Args)]
pub struct Arguments {
    /// The test file that holds the directives
    #[arg(value_name = "TEST.c", value_hint = ValueHint::FilePath)]
    test: PathBuf,
    /// Look for the modules' sources in this folder, or take this file [default: the include paths]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    source: Vec<PathBuf>,
    /// Write the files here. Each test needs its own folder [default: partials/TEST]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
    /// Print the changes to the build as JSON
    #[arg(long)]
    json: bool,
    /// Write a Make rule that lists every file that was read
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    depfile: Option<PathBuf>,
    /// The test's other compiler flags, such as -std=c11
    #[arg(last = true, value_name = "FLAG")]
    flags: Vec<String>,
    #[command(flatten)]
    options: OptionArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        SideFile::Depfile.check(self.depfile.as_deref())?;
        let (mut options, console) = self.options.load()?;
        options.include_paths.push(folder_of(&self.test).to_owned());
        options.compiler_flags.extend(read_flags(&self.flags)?);
        let default_folder = || Path::new("partials").join(self.test.file_stem().unwrap_or_default());
        let folder = self.out_dir.clone().unwrap_or_else(default_folder);
        let request = Request {
            test: &self.test,
            options: &options,
            templates: &Templates::load(&options)?,
            sources: if self.source.is_empty() { &options.include_paths } else { &self.source },
            source_extension: ".c",
            header_extension: ".h",
            folder: &folder,
            is_enabled: true,
        };
        let mut partials =
            partials::generate(&CFile::new(&Source::read(&self.test)?), &request)?.unwrap_or_default();
        console.report_all(&partials.notices);
        // The interfaces are read from disk.
        partials.files.write()?;
        let mock_options =
            Options { mock_path: folder.clone(), ..partials::mock_options(request.options, &partials) };
        let (mocks, link_flags) = mock(&mut partials, mock_options, console)?;
        if let Some(path) = &self.depfile {
            let targets: Vec<_> = partials.files.iter().map(|(output, _)| output).collect();
            let rule = depfile::rule(&targets, &[&options.files_read[..], &partials.inputs].concat())?;
            partials.files.add(path, rule)?;
        }
        partials.files.write()?;

        if !partials.include_folders.is_empty() {
            partials.include_folders.extend(options.include_paths.iter().cloned());
        }
        let spelled =
            |paths: &[PathBuf]| paths.iter().map(|path| with_slashes(path).display().to_string()).collect();
        let changes = [
            ("add", spelled(&partials.add_sources)),
            ("add-mock", spelled(&mocks)),
            ("drop", spelled(&partials.drop_sources)),
            ("include-path", spelled(&partials.include_folders)),
            ("force-include", spelled(&partials.forced_includes)),
            ("flag", partials.flags),
            ("link-flag", link_flags),
        ];
        console::emit(report(&changes, self.json).as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Adds the mocks of the interfaces to the files, and returns their sources and what their plugins need for linking.
fn mock(
    partials: &mut Partials,
    options: Options,
    console: console::Console,
) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let (mut sources, mut link_flags) = (Vec::new(), Vec::new());
    if partials.interfaces.is_empty() {
        return Ok((sources, link_flags));
    }
    let generator = Generator::new(options)?;
    for interface in &partials.interfaces {
        let mock = generator.generate(interface)?;
        let (errors, notices): (Vec<_>, Vec<_>) = mock.notices.into_iter().partition(Diagnostic::is_error);
        console.report_all(&notices);
        errors.into_iter().try_for_each(Err)?;
        let paths = mock.files.iter().map(|(path, _)| path.to_owned());
        sources.extend(paths.filter(|path| path.extension().is_some_and(|extension| extension == "c")));
        partials.inputs.extend(mock.inputs);
        link_flags.extend(mock.link_flags);
        partials.files.merge(mock.files)?;
    }
    Ok((sources, link_flags))
}

fn report(changes: &[(&str, Vec<String>)], as_json: bool) -> String {
    if as_json {
        let fields = changes.iter().map(|(kind, items)| (kind.to_string(), items.clone().into()));
        return format!("{:#}\n", serde_json::Value::Object(fields.collect()));
    }
    changes
        .iter()
        .flat_map(|(kind, items)| items.iter().map(move |item| format!("{kind} {item}\n")))
        .collect()
}
