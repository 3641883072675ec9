//! Runs each folder below this one that holds a `test.c`. README.md gives the format.

#[allow(dead_code, unused_imports, reason = "the cases need only a part of it")]
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;

use libtest_mimic::{Arguments, Trial};
use support::Project;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join("cases");
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let trials = entries.filter(|entry| entry.file_name() == "test.c").filter_map(|entry| {
        let folder = entry.path().parent().unwrap().to_owned();
        let name = folder.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let source = String::from_utf8_lossy(&std::fs::read(entry.path()).unwrap()).into_owned();
        if cfg!(windows) && source.contains("\n// not-on-windows: ") {
            return None;
        }
        let trial = Trial::test(name, move || {
            Project::copy_of(folder).holds();
            Ok(())
        });
        Some(trial.with_ignored_flag(source.contains("-x c++")))
    });
    // A trial's panic is reported with its failure, and need not be printed twice.
    let trials = trials.collect();
    std::panic::set_hook(Box::new(|_| {}));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
