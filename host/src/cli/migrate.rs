//! `cmock-host migrate [--write] PATH...`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use cmock_host::base::paths::shown_below;
use cmock_host::diagnostic::{Diagnostic, Result, Severity};
use cmock_host::migrate::migrate;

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
        for file in &mut migration.files {
            let shown = shown_below(&root, &file.path);
            for note in &mut file.left {
                note.location.iter_mut().for_each(|place| place.path.clone_from(&shown));
                console.report_briefly(note);
            }
            if !self.write && file.rewritten > 0 {
                console::emit(&file.diff(&shown))?;
            }
        }
        if self.write {
            migration.write()?;
        }

        console.report_all(&migration.errors);
        let (rewritten, left) = migration.counts();
        let verb = if self.write { "rewrote" } else { "`--write` would rewrite" };
        let summary = format!("{verb} {rewritten} of {} legacy calls", rewritten + left);
        console.report_briefly(&Diagnostic::new(Severity::Note, summary));
        migration.warnings.iter().for_each(|warning| console.report(&Diagnostic::warning(warning)));
        Ok(console::status(migration.errors.is_empty()))
    }
}
