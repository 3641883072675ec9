//! Builds a plugin that is written in Rust.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::base::paths::canonical;
use crate::mock::plugin::catalogue::file_in;

const TARGET: &str = "wasm32-unknown-unknown";

/// A line of cargo's report.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

/// If the folder is a cargo project, builds it and puts the component there, named after the folder.
///
/// Without the tools for that, a component that is already there stays, and a warning is returned.
pub fn build(folder: &Path) -> Result<Option<Diagnostic>> {
    if !folder.join("Cargo.toml").is_file() {
        return Ok(None);
    }
    if !has_target(folder) {
        let problem =
            format!("{} cannot be built, as Rust's target {TARGET} is not installed", folder.display());
        let help = format!("install it with `rustup target add {TARGET}`");
        return match file_in(folder) {
            Ok(built) => {
                let message = format!("{problem}; {} is tested as it is", built.display());
                Ok(Some(Diagnostic::warning(message).with_help(help)))
            }
            Err(_) => Err(Diagnostic::error(problem).with_help(help)),
        };
    }
    let report = Command::new("cargo")
        .args(["build", "--release", "--target", TARGET, "--message-format=json-render-diagnostics"])
        .current_dir(folder)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|cause| Diagnostic::error(format!("cannot run cargo: {cause}")))?;
    if !report.status.success() {
        return Err(Diagnostic::error(format!("cargo could not build {}", folder.display())));
    }
    let artifacts = report.stdout.split(|byte| *byte == b'\n').flat_map(serde_json::from_slice::<Artifact>);
    let built = artifacts
        .flat_map(|artifact| artifact.filenames)
        .rfind(|path| path.extension().is_some_and(|extension| extension == "wasm"));
    let built = built.ok_or_else(|| {
        Diagnostic::error(format!("building {} gave no .wasm file", folder.display()))
            .with_help("put `crate-type = [\"cdylib\"]` under `[lib]` in its Cargo.toml")
    })?;

    let whole = canonical(folder).map_err(|cause| Diagnostic::io("read", folder, &cause))?;
    let mut name = whole.file_name().unwrap_or_default().to_owned();
    name.push(".wasm");
    let component = std::fs::read(&built).map_err(|cause| Diagnostic::io("read", &built, &cause))?;
    let mut files = Files::default();
    files.add(folder.join(name), component)?;
    files.write().map(|()| None)
}

fn has_target(folder: &Path) -> bool {
    let asked = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .current_dir(folder)
        .output();
    asked.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}
