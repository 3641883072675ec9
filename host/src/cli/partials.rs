//! `cmock-host partials`: the Partials of one test, for another build system.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::paths::folder_of;
use cmock_host::c::flags::read_flags;
use cmock_host::diagnostic::Result;
use cmock_host::partials::{BuildChanges, Request, write_for_build};
use cmock_host::templates::Templates;

use super::console;
use super::options::OptionArgs;
use super::side_file::SideFile;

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
        let mut notices = Vec::new();
        let changes = write_for_build(&request, self.depfile.as_deref(), &mut notices);
        console.report_all(&notices);
        console::emit(report(&changes?, self.json).as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn report(changes: &BuildChanges, as_json: bool) -> String {
    if as_json {
        let fields = changes.iter().map(|(kind, items)| (kind.to_string(), items.clone().into()));
        return format!("{:#}\n", serde_json::Value::Object(fields.collect()));
    }
    changes
        .iter()
        .flat_map(|(kind, items)| items.iter().map(move |item| format!("{kind} {item}\n")))
        .collect()
}
