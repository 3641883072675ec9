//! Looks up a project's keys.

use crate::base::diagnostic::Result;
use crate::config::Node;

/// A section that no user writes. It holds what loading has worked out, and what 1.x has no key for.
pub const DERIVED: &str = "(derived)";

/// The configuration files, of which the last to give a key wins.
pub struct Settings<'a>(pub &'a [Node]);

impl<'a> Settings<'a> {
    /// The value at a path of keys. Something other than a map on the way is an error.
    pub fn get(&self, keys: &[&str]) -> Result<Option<&'a Node>> {
        let find = |document: &'a Node| {
            keys.iter().try_fold(Some(document), |node, key| match node {
                Some(node) => node.entries().map(|_| node.get(key)),
                None => Ok(None),
            })
        };
        self.0.iter().rev().map(find).find_map(Result::transpose).transpose()
    }

    pub fn flag(&self, keys: &[&str]) -> Result<Option<bool>> {
        self.get(keys)?.map(Node::flag).transpose()
    }

    pub fn text(&self, keys: &[&str]) -> Result<Option<&'a str>> {
        self.get(keys)?.map(literal).transpose()
    }

    pub fn items(&self, keys: &[&str]) -> Result<Vec<Node>> {
        Ok(self.get(keys)?.map(Node::items).unwrap_or_default())
    }

    /// A list of texts, or `default` if the key is not there.
    pub fn texts(&self, keys: &[&str], default: &[&str]) -> Result<Vec<String>> {
        match self.get(keys)? {
            Some(node) => node.list(|item| literal(item).map(String::from)),
            None => Ok(default.iter().map(|text| (*text).into()).collect()),
        }
    }
}

/// The text of a value that the build needs, which therefore cannot be left to Ruby.
pub fn literal(node: &Node) -> Result<&str> {
    let text = node.text()?;
    if text.contains("#{") {
        let message = format!("`{}` holds inline Ruby, which cannot be evaluated", node.key_path());
        return Err(node.error(message).with_help("write the value out, or take it from `#{ENV['NAME']}`"));
    }
    Ok(text)
}
