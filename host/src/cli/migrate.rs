//! `cmock-host migrate [--write] PATH...`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::paths::shown_below;
use cmock_host::diagnostic::{Diagnostic, Result, Severity};
use cmock_host::migrate::migrate;
use cmock_host::output::Files;

use super::console;
use super::project::ProjectArgs;

#[derive(Args)]
pub struct Arguments {
    /// Test files, folders of tests, or a project's folder
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Change the files, rather than print a diff
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (request, console, root) = self.project.request(self.paths)?;
        let mut migration = migrate(request)?;
        let mut files = Files::default();
        for file in &mut migration.files {
            let shown = shown_below(&root, &file.path);
            for note in &mut file.left {
                note.location.iter_mut().for_each(|place| place.path.clone_from(&shown));
                console.report_briefly(note);
            }
            if file.rewritten == 0 {
                continue;
            }
            if !self.write {
                console::emit(&file.diff(&shown))?;
            } else if file.path.metadata().is_ok_and(|about| about.permissions().readonly()) {
                return Err(
                    Diagnostic::io("write", &shown, &"it is read-only").with_help("no file was changed")
                );
            } else {
                files.add(&file.path, file.text())?;
            }
        }
        files.write()?;

        console.report_all(&migration.errors);
        let (rewritten, left) = migration.counts();
        let verb = if self.write { "rewrote" } else { "`--write` would rewrite" };
        let summary = format!("{verb} {rewritten} of {} legacy calls", rewritten + left);
        console.report_briefly(&Diagnostic::new(Severity::Note, summary));
        migration.warnings.iter().for_each(|warning| console.report(&Diagnostic::warning(warning)));
        Ok(if migration.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
