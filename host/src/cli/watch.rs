//! `cmock-host test --watch`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::suite::{Cause, Watch};

use super::console::{self, Console};

/// How many changed files are named.
const MOST_NAMED: usize = 3;

/// Calls `run` again after each change. It returns only if watching fails.
pub fn repeat(mut run: impl FnMut(&mut Watch) -> Result<ExitCode>) -> Result<ExitCode> {
    let home = super::project::absolute(Path::new("."))?;
    let mut watch = Watch::start()?;
    loop {
        if let Err(error) = run(&mut watch) {
            if watch.is_blind() {
                return Err(error);
            }
            Console::new(0).report(&error);
            watch.note_failure(&error);
        }
        let kept = match watch.kept_count() {
            0 => String::new(),
            1 => "1 test file was not affected, and keeps its results. ".into(),
            count => format!("{count} test files were not affected, and keep their results. "),
        };
        let is_ready = || say(&format!("{kept}Waiting for a change; Enter runs all."));
        let ignores = |file: &Path| {
            say(&format!("{} changes in each run, so it is taken for an output.", file.display()))
        };
        match watch.wait(is_ready, ignores)? {
            Cause::Changed(paths) => say(&format!("\n---- Changed: {}", listed(&paths))),
            Cause::Everything => say("\n---- Running all tests"),
        }
        // The command line's paths start from there, and a run may have entered a project.
        std::env::set_current_dir(&home).map_err(|cause| Diagnostic::io("enter", &home, &cause))?;
    }
}

fn listed(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().take(MOST_NAMED).map(|path| path.to_string_lossy()).collect();
    match paths.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

fn say(line: &str) {
    console::print(&format!("{line}\n"));
}
