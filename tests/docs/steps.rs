//! Follows the tutorial and the guides word for word, as a reader would.
//!
//! | In a page | Means |
//! |---|---|
//! | `<!-- in: FOLDER -->` | What follows happens in a new copy of the folder, or with `an empty folder`, in that. |
//! | `<!-- write: FILE -->` | The reader puts the next block in the file, in place of what it held. |
//! | `<!-- append: FILE -->` | The reader adds the next block to the file. |
//! | `<!-- edit: FILE -->` | The reader applies the next block, which is a diff. |
//! | `<!-- shows: FILE -->` | The next block has lines of the file, in their order. |
//! | A `console` block | The reader types each line that has a `$`, and sees the lines below it. |
//! | `<!-- runs -->` | Each `- run:` step in the next block succeeds. |
//! | `<!-- fails -->` | The commands of the next block exit with status 1, and not 0. |
//!
//! A page may leave out lines of output. With `...`, it leaves out the rest of one.

use std::fs;
use std::path::Path;

use super::{ROOT, assert_quotes, pages};
use crate::support::{HOST, Outcome, Project, run};

const START: &str = "<!-- in: ";

fn follow(page: &str) {
    let text = fs::read_to_string(Path::new(ROOT).join("docs").join(page)).unwrap();
    let mut lines = text.lines();
    let mut project = Project::new();
    let mut mark = ("", "");
    let mut commands = 0;
    while let Some(line) = lines.next() {
        if let Some(comment) = line.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->")) {
            mark = comment.split_once(": ").unwrap_or((comment, ""));
            match mark {
                ("in", "an empty folder") => project = Project::new(),
                ("in", folder) => project = Project::copy_of(folder),
                _ => {}
            }
        } else if let Some(language) = line.strip_prefix("```") {
            let block: Vec<_> = lines.by_ref().take_while(|line| *line != "```").collect();
            let content = block.join("\n") + "\n";
            match std::mem::take(&mut mark) {
                ("write", file) => project.write(file, content),
                ("append", file) => project.write(file, project.read(file) + "\n" + &content),
                ("edit", file) => project.write(file, edited(&project.read(file), &block)),
                ("shows", file) => assert_quotes(page, block, file, &project.read(file)),
                ("runs", _) => {
                    for command in block.iter().filter_map(|line| line.strip_prefix("- run: ")) {
                        enter(&project, command).succeeds();
                    }
                }
                (mark, _) if language == "console" => {
                    for step in block.chunk_by(|_, next| !next.starts_with("$ ")) {
                        let outcome = enter(&project, step[0].trim_start_matches("$ "))
                            .exits_with(i32::from(mark == "fails"));
                        assert_shows(&outcome, &step[1..]);
                        commands += 1;
                    }
                }
                _ => {}
            }
        }
    }
    assert!(commands > 0, "{page} has no command to run");
}

fn edited(text: &str, diff: &[&str]) -> String {
    let without = |sign: char| -> String {
        let kept = diff.iter().filter(|line| !line.starts_with(sign));
        kept.map(|line| format!("{}\n", line.get(1..).unwrap_or_default())).collect()
    };
    let (before, after) = (without('+'), without('-'));
    let text = text.replace("\r\n", "\n");
    assert_eq!(text.matches(&before).count(), 1, "this should stand once:\n{before}in:\n{text}");
    text.replace(&before, &after)
}

fn enter(project: &Project, line: &str) -> Outcome {
    let arguments = line.strip_prefix("cmock-host ").unwrap_or_else(|| panic!("cannot run `{line}`"));
    run(project.command(HOST).args(shell_words::split(arguments).unwrap()))
}

/// The gcc under Wine gives a macro of several lines the number of its last.
fn comparable(line: &str) -> String {
    match line.split_once(".c:").filter(|_| cfg!(windows)) {
        Some((file, rest)) => [file, rest.trim_start_matches(char::is_numeric)].concat(),
        None => line.into(),
    }
}

/// Each shown line must come, in its order, in one of the two streams. A warning may not be left out.
fn assert_shows(outcome: &Outcome, shown: &[&str]) {
    let mut streams = [&outcome.stdout, &outcome.stderr].map(|stream| stream.lines());
    for line in shown.iter().filter(|line| !line.is_empty()) {
        let wanted = comparable(line);
        let fits = |printed: &str| match wanted.strip_suffix("...") {
            Some(start) => comparable(printed).starts_with(start),
            None => comparable(printed).trim_end() == wanted,
        };
        let Some(stream) = streams.iter_mut().find(|stream| (*stream).clone().any(fits)) else {
            panic!("the page shows `{line}`, which does not come next\n{outcome}");
        };
        stream.find(|printed| fits(printed));
    }
    let warns = |line: &str| line.to_lowercase().contains("warning:");
    let is_shown = shown.iter().any(|line| warns(line));
    assert!(is_shown || !outcome.text().lines().any(warns), "the page hides a warning\n{outcome}");
}

#[test]
fn the_tutorial() {
    follow("tutorial.md");
}

#[test]
#[cfg(not(target_os = "macos"))] // It has no room for the registers.
fn the_guide_to_a_vendor_hal() {
    follow("guides/vendor-hal.md");
}

#[test]
fn the_guide_to_an_rtos_task() {
    follow("guides/rtos-task.md");
}

#[test]
fn the_guide_to_a_driver() {
    follow("guides/driver.md");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))] // It names the parameters of glibc.
fn the_guide_to_posix_calls() {
    follow("guides/posix.md");
}

#[test]
fn the_guide_to_legacy_code() {
    follow("guides/legacy-code.md");
}

#[test]
#[ignore = "needs gcc, gcov and the sanitizers"]
fn the_guide_to_ci() {
    follow("guides/ci.md");
}

#[test]
fn every_page_with_steps_is_followed() {
    let tests = include_str!("steps.rs");
    for (page, _) in pages().iter().filter(|(_, text)| text.contains(START) || text.contains("```console")) {
        let name = page.file_name().unwrap().to_string_lossy();
        assert!(tests.contains(&format!("{name}\")")), "no test follows {}", page.display());
    }
}
