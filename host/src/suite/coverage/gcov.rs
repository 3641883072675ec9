//! Reads an object's counters, through the `gcov` that goes with the compiler.
//!
//! The annotated source is the one format that gcc's and LLVM's tools share.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::c::Compiler;
use crate::c::words::words_of_variable;
use crate::suite::project::CoverageOptions;
use crate::suite::{FileCoverage, LineCoverage};

const HELP: &str = "name the `gcov` or `llvm-cov gcov` of your compiler's version in the GCOV variable";

pub struct Gcov<'a> {
    command: Vec<String>,
    environment: &'a [(String, String)],
    counts_throws: bool,
    pub is_for_clang: bool,
}

impl<'a> Gcov<'a> {
    /// It is `GCOV`, else the project's, else the compiler's own.
    pub fn find(
        compiler: &Compiler,
        options: &CoverageOptions,
        environment: &'a [(String, String)],
    ) -> Result<Self> {
        let version = compiler.ask("--version")?;
        let (is_for_clang, version) = (version.contains("clang"), version.lines().next().unwrap_or_default());
        let major =
            version.rsplit_once(") ").and_then(|(_, number)| number.split('.').next()?.parse::<u32>().ok());
        if !is_for_clang && major.is_some_and(|major| major < 9) {
            let message = format!("coverage needs gcc 9 or later, or clang, and the compiler is {version}");
            return Err(Diagnostic::error(message));
        }
        let chosen =
            Some(words_of_variable("GCOV")?).filter(|words| !words.is_empty()).or(options.gcov.clone());
        let command = match chosen {
            Some(command) => command,
            None if is_for_clang => vec![compiler.ask("-print-prog-name=llvm-cov")?, "gcov".into()],
            None => vec![beside_gcc(compiler).unwrap_or("gcov".into())],
        };
        Ok(Self { command, environment, counts_throws: options.counts_throws, is_for_clang })
    }

    /// Each file that has code in an object, under the compiler's spelling of its path.
    pub fn read(&self, object: &Path) -> Result<Vec<FileCoverage>> {
        let name = self.command.join(" ");
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(["-b", "-c", "-t"]).arg(object).stdin(Stdio::null());
        command.envs(self.environment.iter().cloned()).env("LC_ALL", "C").env_remove("LANGUAGE");
        let output = command
            .output()
            .map_err(|cause| Diagnostic::error(format!("cannot run `{name}`: {cause}")).with_help(HELP))?;
        let said = String::from_utf8_lossy(&output.stderr);
        // After some complaints they go on, with wrong figures or none.
        let is_harmless = |line: &str| {
            ["assuming not executed", "no functions found", "newer than", "message is displayed"]
                .iter()
                .any(|phrase| line.contains(phrase))
        };
        if !output.status.success() || !said.lines().all(is_harmless) {
            let message =
                format!("`{name}` cannot read the counters of {}:\n{}", object.display(), said.trim_end());
            return Err(Diagnostic::error(message).with_help(HELP));
        }
        Ok(parse(&String::from_utf8_lossy(&output.stdout), self.counts_throws))
    }
}

/// `arm-none-eabi-gcov-12` for `arm-none-eabi-gcc-12`, also if that is reached through a link such as `cc`.
fn beside_gcc(compiler: &Compiler) -> Option<String> {
    let programs = compiler.program_names().flat_map(|name| compiler.installations(name));
    programs
        .filter_map(|program| {
            let name = program.file_name()?.to_str()?;
            let (start, end) = name.rsplit_once("gcc").or_else(|| name.rsplit_once("g++"))?;
            let gcov = program.with_file_name(format!("{start}gcov{end}"));
            gcov.is_file().then(|| gcov.to_string_lossy().into_owned())
        })
        .next()
}

fn parse(text: &str, counts_throws: bool) -> Vec<FileCoverage> {
    let mut files: Vec<FileCoverage> = Vec::new();
    let (mut number, mut functions) = (0, Vec::new());
    for row in text.lines() {
        let source_row = source_row(row);
        if let Some(path) = source_row.filter(|row| row.1 == 0).and_then(|row| row.2.strip_prefix("Source:"))
        {
            files.push(FileCoverage { path: path.into(), ..FileCoverage::default() });
        }
        let Some(file) = files.last_mut() else { continue };
        if let Some((mark, line, _)) = source_row {
            number = line;
            file.functions.extend(functions.drain(..).map(|(name, calls)| ((line, name), calls)));
            if mark != "-" {
                // Where functions share a line, it comes first with the sum, and then again for each.
                file.lines
                    .entry(line)
                    .or_insert(LineCoverage { count: count_of(mark), branches: Vec::new() });
            }
            continue;
        }
        match row.split_whitespace().collect::<Vec<_>>()[..] {
            ["function", name, "called", calls, ..] => functions.push((name.to_owned(), count_of(calls))),
            ["branch", .., "(throw)"] if !counts_throws => {}
            ["branch", _, _, taken, ..] => {
                let Some(line) = file.lines.get_mut(&number) else { continue };
                line.branches.resize_with(1, Vec::new);
                line.branches[0].push(count_of(taken));
            }
            _ => {}
        }
    }
    files
}

/// The count, number and text of `   12:  34:text`.
fn source_row(row: &str) -> Option<(&str, usize, &str)> {
    let (mark, rest) = row.split_once(':')?;
    let (number, text) = rest.split_once(':')?;
    Some((mark.trim(), number.trim().parse().ok()?, text))
}

/// Anything but a number means never. So does a negative one, which a jump past the counters can leave.
fn count_of(mark: &str) -> u64 {
    mark.trim_end_matches('*').parse::<i64>().map_or(0, |count| count.max(0).unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_that_share_a_line_count_it_once() {
        let text = "  -: 0:Source:C:/a.c\n -: 1:/* branch 0 taken 1 */\n 3*: 2:TWO(q)\n------------------\nqb:\n\
            function qb called 0 returned 0% blocks executed 0%\n #####: 2:TWO(q)\nbranch  0 never executed\n\
            ------------------\nqa:\nfunction qa called 3 returned 100% blocks executed 80%\n 3*: 2:TWO(q)\n\
            branch  0 taken 3 (fallthrough)\ncall    1 returned 3\nbranch  2 taken 1 (throw)\n -1: 3:f();\n";
        let [file] = &parse(text, false)[..] else { panic!() };
        assert_eq!(file.path, Path::new("C:/a.c"));
        assert_eq!(file.lines[&2], LineCoverage { count: 3, branches: vec![vec![0, 3]] });
        assert_eq!(file.missed(), [(3, 3)]);
        assert_eq!(Vec::from_iter(file.functions.values()), [&3, &0]);
    }
}
