//! The manual's examples are real, and its links lead somewhere.

#[cfg(target_os = "linux")] // It draws what Linux prints.
mod picture;
mod steps;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Project;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_ours = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !matches!(entry.file_name().to_str(), Some("target" | ".git" | "build"))
    };
    let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_ours);
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files_below(Path::new(ROOT)).filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[track_caller]
fn assert_quotes<'a>(
    page: impl AsRef<Path>,
    block: impl IntoIterator<Item = &'a str>,
    file: &str,
    text: &str,
) {
    let mut remaining = text.lines().map(str::trim);
    for line in block.into_iter().map(str::trim).filter(|line| !line.is_empty()) {
        let is_next = remaining.any(|own| own == line);
        assert!(is_next, "{} quotes `{line}`, which is not next in {file}", page.as_ref().display());
    }
}

/// A block that follows `<!-- from: PATH -->` quotes that file, which another test runs.
/// Every block of C must, unless it is one of the [`steps`] of a page.
#[test]
fn examples_quote_tested_files() {
    let mut quoted = 0;
    for (page, text) in pages() {
        let mut lines = text.lines().map(str::trim);
        while let Some(line) = lines.next() {
            assert!(line != "```c", "{} has C that is from no tested file", page.display());
            let comment = line.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->"));
            match comment.and_then(|comment| comment.split_once(": ")) {
                Some(("from", path)) => {
                    let file = fs::read_to_string(Path::new(ROOT).join(path))
                        .unwrap_or_else(|cause| panic!("{path}: {cause}"));
                    let block = lines.by_ref().skip(1).take_while(|line| *line != "```");
                    assert_quotes(&page, block, path, &file);
                    quoted += 1;
                }
                Some(("write" | "append" | "shows", _)) => drop(lines.next()),
                _ => {}
            }
        }
    }
    assert!(quoted > 20);
}

/// Whether a link such as `fluent.md#checks` leads to a file, and to a heading in it.
fn leads_somewhere(from: &Path, target: &str) -> bool {
    let anchor = |heading: &str| {
        let letters = heading.trim_start_matches('#').trim().chars();
        let kept = letters.filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let (file, heading) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { from.into() } else { from.with_file_name(file) };
    let has_heading = || {
        let text = fs::read_to_string(&path).unwrap();
        text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
    };
    path.exists() && (heading.is_empty() || has_heading())
}

#[test]
fn links_lead_to_files_and_headings() {
    for (page, text) in pages() {
        let prose: String =
            text.split("```").step_by(2).flat_map(|part| part.split('`').step_by(2)).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(leads_somewhere(&page, target), "{} links to {target}", page.display());
        }
    }
}

#[test]
fn messages_help_and_comments_name_pages_that_exist() {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "/-_.#".contains(letter);
    let mut named = 0;
    for folder in ["host", "c_runtime", "plugins-builtin", "sdk"] {
        for file in files_below(&Path::new(ROOT).join(folder)) {
            let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
            let words = text.split(|letter| !is_in_path(letter)).map(|word| word.trim_end_matches('.'));
            for page in words.filter(|word| word.starts_with("docs/")) {
                assert!(leads_somewhere(&Path::new(ROOT).join("README.md"), page), "{file:?} names {page}");
                named += 1;
            }
        }
    }
    assert!(named > 0);
}

#[test]
fn the_index_links_to_every_page() {
    let docs = Path::new(ROOT).join("docs");
    let index = fs::read_to_string(docs.join("README.md")).unwrap();
    for (page, _) in pages() {
        let Ok(name) = page.strip_prefix(&docs) else { continue };
        let name = name.to_string_lossy().replace('\\', "/");
        assert!(
            name.ends_with("README.md") || index.contains(&format!("]({name})")),
            "docs/README.md lacks {name}"
        );
    }
}

#[test]
fn the_tour_passes() {
    let outcome = Project::copy_of("docs/examples/tour").host(["test", "--raw"]).succeeds();
    outcome.says("11 Tests 0 Failures 0 Ignored").says("3 Tests 0 Failures 0 Ignored");
}
