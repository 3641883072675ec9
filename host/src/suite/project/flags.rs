//! Flags and defines, for every test or for those that a matcher picks.

use std::path::Path;

use crate::base::diagnostic::Result;
use crate::base::paths::with_slashes;
use crate::config::{Node, Pattern};
use crate::suite::selection::occurs_in;

#[derive(Clone)]
enum Part {
    /// For tests whose path holds this text, in which `*` stands for anything.
    Containing(String, Vec<String>),
    Matching(Pattern, Vec<String>),
    Either(FlagList, FlagList),
    /// `-D_TEST_A_` for `test_a.c`, with what is at either end.
    TestName(String),
}

/// What a project gives one step of a build, besides the arguments of its tool.
#[derive(Clone, Default)]
pub struct StepFlags {
    pub flags: FlagList,
    /// Each is one word, with its `-D`.
    pub defines: FlagList,
}

#[derive(Clone, Default)]
pub struct FlagList(Vec<Part>);

impl FlagList {
    /// Adds flags for every test.
    pub fn add(&mut self, words: impl IntoIterator<Item = String>) {
        self.0.push(Part::Containing(String::new(), words.into_iter().collect()));
    }

    pub fn add_test_name(&mut self, edge: &str) {
        self.0.push(Part::TestName(edge.into()));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// From a list, or a map from matchers to lists. `take` turns an item into words.
    pub fn of(node: Option<&Node>, take: impl Fn(&Node) -> Result<Vec<String>>) -> Result<Self> {
        let mut list = Self::default();
        let Some(node) = node else { return Ok(list) };
        if !node.is_map() {
            list.add(node.list(take)?.concat());
            return Ok(list);
        }
        for entry in node.entries()? {
            let words = entry.value.list(&take)?.concat();
            list.0.push(match entry.name.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
                Some(source) => {
                    Part::Matching(Pattern::new(source).map_err(|error| entry.key.blame(error))?, words)
                }
                None => Part::Containing(entry.name.clone(), words),
            });
        }
        Ok(list)
    }

    /// The flags of `self` for a test that any of its matchers picks, and otherwise those of `other`.
    pub fn or(self, other: Self) -> Self {
        Self(vec![Part::Either(self, other)])
    }

    pub fn for_test(&self, test: &Path) -> Result<Vec<String>> {
        Ok(self.lists_for(test)?.concat())
    }

    /// A list for each part that applies.
    fn lists_for(&self, test: &Path) -> Result<Vec<Vec<String>>> {
        let path = with_slashes(test).to_string_lossy().into_owned();
        let mut lists = Vec::new();
        for part in &self.0 {
            match part {
                Part::Containing(text, words) if occurs_in(text, &path) => lists.push(words.clone()),
                Part::Matching(pattern, words) if pattern.is_found_in(&path)? => lists.push(words.clone()),
                Part::Either(first, second) => {
                    let own = first.lists_for(test)?;
                    lists.extend(if own.is_empty() { second.lists_for(test)? } else { own });
                }
                Part::TestName(edge) => {
                    let stem = test.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
                    let name = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
                    let name = name.strip_prefix(edge).unwrap_or(&name);
                    lists.push(vec![format!("-D{edge}{}{edge}", name.strip_suffix(edge).unwrap_or(name))]);
                }
                Part::Containing(..) | Part::Matching(..) => {}
            }
        }
        Ok(lists)
    }
}
