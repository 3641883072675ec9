//! The manual's examples are real, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Project;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let is_ours =
        |entry: &walkdir::DirEntry| !matches!(entry.file_name().to_str(), Some("target" | ".git" | "build"));
    let entries = walkdir::WalkDir::new(ROOT).into_iter().filter_entry(|it| it.depth() == 0 || is_ours(it));
    let paths = entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A block that follows `<!-- from: PATH -->` quotes that file, which another test runs. Every block of C must.
#[test]
fn examples_quote_tested_files() {
    let mut quoted = 0;
    for (page, text) in pages() {
        let mut lines = text.lines().map(str::trim);
        while let Some(line) = lines.next() {
            assert!(line != "```c", "{} has C that is from no tested file", page.display());
            let Some(path) = line.strip_prefix("<!-- from: ").and_then(|rest| rest.strip_suffix(" -->"))
            else {
                continue;
            };
            let file = fs::read_to_string(Path::new(ROOT).join(path))
                .unwrap_or_else(|cause| panic!("{path}: {cause}"));
            let mut remaining = file.lines().map(str::trim);
            for line in
                lines.by_ref().skip(1).take_while(|line| *line != "```").filter(|line| !line.is_empty())
            {
                assert!(
                    remaining.any(|own| own == line),
                    "{} quotes `{line}`, which is not next in {path}",
                    page.display()
                );
            }
            quoted += 1;
        }
    }
    assert!(quoted > 20);
}

#[test]
fn links_lead_to_files_and_headings() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|it| it.is_alphanumeric() || " -_".contains(*it));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (page, text) in pages() {
        let prose: String =
            text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&path)
                    .unwrap()
                    .lines()
                    .any(|it| it.starts_with('#') && anchor(it) == heading)
            };
            assert!(
                path.exists() && (heading.is_empty() || has_heading()),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn the_tour_passes() {
    let outcome = Project::copy_of("docs/examples/tour").host(["test", "--raw"]).succeeds();
    outcome.says("11 Tests 0 Failures 0 Ignored").says("3 Tests 0 Failures 0 Ignored");
}
