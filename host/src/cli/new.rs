//! `cmock-host new SOURCE`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::paths::shown_below;
use cmock_host::diagnostic::Result;
use cmock_host::suite::scaffold::write_test;

use super::project::ProjectArgs;

#[derive(Args)]
pub struct Arguments {
    /// A source, by its path or its name. If there is none, it is written too, with its header
    #[arg(value_name = "SOURCE", value_hint = ValueHint::FilePath)]
    source: PathBuf,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (request, console, root) = self.project.request(vec![self.source])?;
        // Only a path that exists has been made to start from the project's folder.
        let source = request.paths.first().cloned().unwrap_or_default();
        let written = write_test(source.strip_prefix(&root).unwrap_or(&source), request)?;
        console.report_all(&written.notices);
        for path in written.module.iter().chain([&written.test]) {
            console.say(&format!("Wrote {}", shown_below(&root, path).display()));
        }
        let test = shown_below(&root, &written.test);
        let command = shell_words::join(["cmock-host", "test", &test.to_string_lossy()]);
        console.say(&format!("Next: put a call in one of its tests, and run `{command}`."));
        Ok(ExitCode::SUCCESS)
    }
}
