//! Flags and defines, for every test or for those that a matcher picks.

use std::path::Path;

use super::ceedling::literal;
use crate::base::diagnostic::Result;
use crate::config::{Node, Pattern, split_words};
use crate::suite::selection::occurs_in;

#[derive(Clone)]
enum Part {
    /// For tests whose path holds this text, in which `*` stands for anything.
    Containing(String, Vec<String>),
    Matching(Pattern, Vec<String>),
    /// `-D_TEST_A_` for `test_a.c`.
    TestName,
}

#[derive(Clone, Default)]
pub struct FlagList(Vec<Part>);

impl FlagList {
    /// Adds flags for every test.
    pub fn add(&mut self, words: impl IntoIterator<Item = String>) {
        self.0.push(Part::Containing(String::new(), words.into_iter().collect()));
    }

    pub fn add_test_name(&mut self) {
        self.0.push(Part::TestName);
    }

    /// Adds a list, or a map from matchers to lists. `take` turns an item into words.
    pub fn read(&mut self, node: &Node, take: fn(&Node) -> Result<Vec<String>>) -> Result<()> {
        if !node.is_map() {
            self.add(node.list(take)?.concat());
            return Ok(());
        }
        for entry in node.entries()? {
            let words = entry.value.list(take)?.concat();
            self.0.push(match entry.name.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
                Some(source) => {
                    Part::Matching(Pattern::new(source).map_err(|error| entry.key.blame(error))?, words)
                }
                None => Part::Containing(entry.name.clone(), words),
            });
        }
        Ok(())
    }

    pub fn for_test(&self, test: &Path) -> Result<Vec<String>> {
        let path = test.to_string_lossy().replace('\\', "/");
        let mut flags = Vec::new();
        for part in &self.0 {
            match part {
                Part::Containing(text, words) if occurs_in(text, &path) => flags.extend_from_slice(words),
                Part::Matching(pattern, words) if pattern.is_found_in(&path)? => {
                    flags.extend_from_slice(words)
                }
                Part::TestName => {
                    let stem = test.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
                    flags.push(format!(
                        "-D_{}_",
                        stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
                    ));
                }
                Part::Containing(..) | Part::Matching(..) => {}
            }
        }
        Ok(flags)
    }
}

/// The words that a shell would make of an item, such as `-include board.h`.
pub fn words(item: &Node) -> Result<Vec<String>> {
    split_words(literal(item)?).map_err(|cause| item.error(format!("cannot read this flag: {cause}")))
}

/// An item of `:defines` as a flag.
pub fn define(item: &Node) -> Result<Vec<String>> {
    Ok(vec![format!("-D{}", unquoted_define(literal(item)?))])
}

/// Projects are written for a shell that gets `-D"TEXT"`. What would not survive that is taken as it stands.
pub fn unquoted_define(text: &str) -> String {
    match shell_words::split(&format!("\"{text}\"")).as_deref() {
        Ok([word]) => word.clone(),
        _ => text.into(),
    }
}
