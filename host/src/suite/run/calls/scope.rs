//! Which variables and functions of an executable a test file can name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::c::{CFile, IncludePath};
use crate::suite::run::image::Symbol;

pub struct Scope<'a> {
    pub test: &'a Path,
    pub has_name: &'a dyn Fn(&str) -> bool,
}

impl Scope<'_> {
    pub fn holds(&self, symbol: &Symbol<'_>) -> bool {
        // A test that is compiled with its runner goes by the runner's name, which starts with its own.
        let stem = self.test.file_stem().unwrap_or_default().to_string_lossy();
        symbol.private_to.is_none_or(|source| source.contains(&*stem)) && (self.has_name)(symbol.name)
    }
}

/// The words outside all brackets in a file and in all that it includes. What it declares is among them.
pub fn names_at_file_scope(test: &Path, folders: &[PathBuf]) -> HashSet<String> {
    let mut names = HashSet::new();
    for file in IncludePath::new(folders.to_vec()).reach([test], |_| true) {
        add_outer_words(&CFile::new(&file.source), &mut names);
    }
    names
}

fn add_outer_words(file: &CFile<'_>, names: &mut HashSet<String>) {
    let mut depth = 0_usize;
    for (before, token) in file.tokens.iter().zip(file.tokens.iter().skip(1)) {
        match &*token.text {
            // `extern "C" {`
            "{" if before.text.starts_with('"') => {}
            "{" | "(" => depth += 1,
            "}" | ")" => depth = depth.saturating_sub(1),
            // The system's headers are not read.
            "<stdbool.h>" | "\"stdbool.h\"" => names.extend(["true", "false"].map(String::from)),
            word if depth == 0 && token.is_word() => drop(names.insert(word.to_owned())),
            _ => {}
        }
    }
}
