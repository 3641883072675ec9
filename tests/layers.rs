//! Each module of the host uses only those before it, so that the code can be read from the first to the last.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 15] = [
    "base",
    "c",
    "header",
    "config",
    "templates",
    "mock",
    "runtime",
    "test_file",
    "runner",
    "check",
    "partials",
    "suite",
    "migrate",
    "authoring",
    "cli",
];

/// The first word of each path in a file that starts at the crate's root. `depth` is that of the file's module.
fn roots_used(text: &str, depth: usize) -> Vec<&str> {
    let above_layer = "super::".repeat(depth);
    let code = text.split("#[cfg(test)]").next().unwrap();
    let rests = ["crate::", &above_layer].map(|start| code.split(start).skip(1).collect::<Vec<_>>());
    rests
        .concat()
        .into_iter()
        .map(|rest| rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap())
        .collect()
}

#[test]
fn no_module_uses_one_that_comes_after_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("host/src");
    let mut uses = 0;
    for entry in walkdir::WalkDir::new(&source).min_depth(2) {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let inside = path.strip_prefix(&source).unwrap();
        let own = LAYERS.iter().position(|layer| inside.starts_with(layer)).expect("each module has a layer");
        let depth = inside.iter().count() - usize::from(inside.ends_with("mod.rs"));
        for used in roots_used(&fs::read_to_string(&path).unwrap(), depth) {
            assert!(LAYERS[..=own].contains(&used), "{} uses `crate::{used}`", inside.display());
            uses += 1;
        }
    }
    assert!(uses > 100);
}

#[test]
fn a_use_is_seen_however_it_is_written() {
    assert_eq!(
        roots_used("use crate::suite::x; super::super::cli::y(); super::own(); use crate::{a};", 2),
        ["suite", "", "cli"]
    );
}
