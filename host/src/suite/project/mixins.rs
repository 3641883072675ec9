//! Reads a configuration file for `test`: a Ceedling project gets its mixins and its own defaults.

use std::path::Path;

use super::ceedling::literal;
use super::flags::unquoted_define;
use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::config::{Config, Define, Node, is_project, read_yaml};
use crate::suite::disk::{find_in, folder_of};

/// Applies a file as [`Config::read_file`] does, but a project as Ceedling would.
pub fn read_config(config: &mut Config, path: &Path) -> Result<()> {
    let mut document = read_yaml(&Source::read(path)?)?;
    if !is_project(&document) {
        return config.read_file(path);
    }
    for mixin in enabled_mixins(&document, &folder_of(path))? {
        document.merge(mixin);
    }
    for entry in document.get("cmock").map_or(Ok(&[][..]), Node::entries)? {
        let single_values = entry.value.items().into_iter().filter(|item| !item.is_map());
        if entry.name != "mock_path" && entry.name != "vendor_path" {
            single_values.into_iter().try_for_each(|item| literal(&item).map(drop))?;
        }
    }
    if !config.documents.iter().any(is_project) {
        config.options.enforce_strict_ordering = true;
    }
    let has_defines = document.get("cmock").is_some_and(|options| options.get("defines").is_some());
    config.apply_document(document, path)?;
    for define in config.options.defines.iter_mut().filter(|_| has_defines) {
        if let Define::Set(text) = define {
            *text = unquoted_define(text);
        }
    }
    Ok(())
}

fn enabled_mixins(project: &Node, root: &Path) -> Result<Vec<Node>> {
    let list =
        |key| project.get("mixins").and_then(|mixins| mixins.get(key)).map(Node::items).unwrap_or_default();
    let read = |name: &Node| {
        let folders = list("load_paths")
            .iter()
            .map(|folder| Ok(root.join(literal(folder)?)))
            .collect::<Result<Vec<_>>>()?;
        let text = literal(name)?;
        let path = find_in(&folders, format!("{text}.yml")).or_else(|| find_in([&root.to_owned()], text));
        let path =
            path.ok_or_else(|| name.error(format!("cannot find the mixin `{text}` in `:load_paths`")))?;
        read_yaml(&Source::read(&path)?)
    };
    list("enabled").iter().map(read).collect()
}
