//! Writes the figures for other tools: `lcov.info`, and through gcovr the reports that a project asks for.

use std::collections::HashSet;
use std::fmt::Write;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::{Files, write_file};
use crate::base::paths::{folder_of, resolved};
use crate::base::source::Source;
use crate::suite::disk::replace_contents;
use crate::suite::project::{CoverageOptions, Project};
use crate::suite::{Coverage, FileCoverage, Measure};

/// Below the build root.
pub fn lcov_path(project: &Project) -> PathBuf {
    project.build_root.join("coverage").join("lcov.info")
}

pub fn write_lcov(coverage: &Coverage, path: &Path) -> Result<()> {
    write_file(path, coverage.files.iter().map(lcov_record).collect::<String>())
}

fn lcov_record(file: &FileCoverage) -> String {
    let mut rows = vec!["TN:".into(), format!("SF:{}", resolved(&file.path).display())];
    let totals = |measure, found: &str, hit: &str| {
        let share = file.share(measure);
        format!("{found}:{}\n{hit}:{}", share.total, share.covered)
    };
    // A name must be unique, but each branch of an `#if` may have its own function.
    let (mut seen, mut calls) = (HashSet::new(), Vec::new());
    for ((line, name), count) in &file.functions {
        let name = if seen.insert(name) { name.clone() } else { format!("{name}.{line}") };
        rows.push(format!("FN:{line},{name}"));
        calls.push(format!("FNDA:{count},{name}"));
    }
    rows.extend(calls);
    rows.push(totals(Measure::Functions, "FNF", "FNH"));
    for (number, line) in &file.lines {
        for (block, branches) in line.branches.iter().enumerate() {
            for (branch, taken) in branches.iter().enumerate() {
                let taken = if line.count == 0 { "-".into() } else { taken.to_string() };
                rows.push(format!("BRDA:{number},{block},{branch},{taken}"));
            }
        }
    }
    rows.push(totals(Measure::Branches, "BRF", "BRH"));
    rows.extend(file.lines.iter().map(|(number, line)| format!("DA:{number},{}", line.count)));
    rows.push(totals(Measure::Lines, "LF", "LH"));
    rows.join("\n") + "\nend_of_record\n"
}

/// Has gcovr make the project's reports from the merged figures, which it gets as `.gcov` files in `scratch`.
///
/// Without gcovr the error is a warning, as our own figures and limits do not need it.
pub fn run_gcovr(
    coverage: &Coverage,
    project: &Project,
    options: &CoverageOptions,
    scratch: &Path,
) -> Result<()> {
    let mut inputs = Files::default();
    for (index, file) in coverage.files.iter().enumerate() {
        inputs.add(scratch.join(format!("{index}.gcov")), annotated(file)?)?;
    }
    replace_contents(scratch, &inputs)?;

    let mut command = Command::new("gcovr");
    // The files have been chosen, and gcovr would keep only those below its root.
    command
        .args(["--use-gcov-files", "--keep", "--filter", ".*"])
        .args(&options.gcovr_arguments)
        .arg(scratch);
    for (flag, path) in &options.reports {
        let folder = folder_of(path);
        std::fs::create_dir_all(folder).map_err(|cause| Diagnostic::io("write to", folder, &cause))?;
        command.arg(flag).arg(path);
    }
    match command.envs(project.environment.iter().cloned()).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => {
            let said = String::from_utf8_lossy(&output.stderr);
            Err(Diagnostic::error(format!("gcovr has failed ({}):\n{}", output.status, said.trim_end())))
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            Err(Diagnostic::warning("the reports under `:gcov:` are not written, as gcovr is not installed")
                .with_help("install it with `pip install gcovr`, or use `--html FILE`"))
        }
        Err(cause) => Err(Diagnostic::io("run", Path::new("gcovr"), &cause)),
    }
}

/// A file as `gcov -b -c` would print it. Unlike gcovr's JSON, that format is the same for each of its versions.
fn annotated(file: &FileCoverage) -> Result<String> {
    let source = Source::read(&file.path)?;
    let mut text = format!("{:>9}:{:>5}:Source:{}\n", "-", 0, resolved(&file.path).display());
    for (number, code) in (1..).zip(String::from_utf8_lossy(&source.bytes).lines()) {
        for ((_, name), calls) in file.functions.range((number, String::new())..(number + 1, String::new())) {
            let part = if *calls > 0 { 100 } else { 0 };
            let _ = writeln!(text, "function {name} called {calls} returned {part}% blocks executed {part}%");
        }
        let line = file.lines.get(&number);
        let mark = match line.map(|line| line.count) {
            None => "-".into(),
            Some(0) => "#####".into(),
            Some(count) => count.to_string(),
        };
        let _ =
            writeln!(text, "{mark:>9}:{number:>5}:{}", code.replace(|letter: char| letter.is_control(), " "));
        for (branch, taken) in line.iter().flat_map(|line| line.branches.iter().flatten()).enumerate() {
            let _ = writeln!(text, "branch {branch:>2} taken {taken}");
        }
    }
    Ok(text)
}
