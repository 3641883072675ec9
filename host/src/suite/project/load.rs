//! Reads a configuration file for `test`. A Ceedling project becomes one document in the style of 1.x, with its
//! imports and mixins merged and its inline Ruby evaluated.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::settings::{DERIVED, literal};
use super::version::Version;
use super::{old_style, plugins, ruby};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::identity;
use crate::base::source::Source;
use crate::config::{Config, ListMerge, Node, is_project, read_yaml};
use crate::suite::disk::{find_in, tidy};

/// Applies a file as [`Config::read_file`] does, but a project as Ceedling would in the folder `root`.
///
/// `mixins` are the arguments of `--mixin`.
pub fn read_config(config: &mut Config, path: &Path, root: &Path, mixins: &[String]) -> Result<()> {
    let mut document = read_yaml(&Source::read(path)?)?;
    if !is_project(&document) && document.get("mixins").is_none() && document.get("import").is_none() {
        return config.apply_document(document, path);
    }
    let version = Version::of(&document, root);
    if version.is_old_style {
        document = old_style::with_imports(document, root, &mut config.options.files_read)?;
    }
    for (path, mixin) in chosen_mixins(&document, root, mixins)? {
        config.options.files_read.extend(Some(path).filter(|path| path.is_file()));
        document.merge(mixin, mixin_rule);
    }
    ruby::evaluate(&mut document, root)?;
    if version.is_old_style {
        old_style::translate(&mut document, root)?;
    }
    if version.is_before((1, 2)) {
        document.put(&[DERIVED, "links_first_namesake"], document.with_text("true"));
    }
    if version.number == Some((1, 0)) {
        document.put(&[DERIVED, "links_only_bare_names"], document.with_text("true"));
    }
    plugins::configure_mocks(&mut document);

    // They have their place among the compiler's flags.
    if let Some(defines) = document.take(&["cmock", "defines"]) {
        document.put(&[DERIVED, "cmock_defines"], defines);
    }
    for entry in document.get("cmock").map_or(Ok(&[][..]), Node::entries)? {
        let single_values = entry.value.items().into_iter().filter(|item| !item.is_map());
        if entry.name != "mock_path" && entry.name != "vendor_path" {
            single_values.into_iter().try_for_each(|item| literal(&item).map(drop))?;
        }
    }
    if !config.documents.iter().any(is_project) {
        config.options.enforce_strict_ordering = true;
        config.options.compare_void_byte |= version.is_before((1, 1));
    }
    config.apply_document(document, path)
}

fn mixin_rule(keys: &[&str]) -> ListMerge {
    match keys {
        ["tools", _, "arguments"] => ListMerge::Append,
        ["defines", _] | ["flags", _, _] => ListMerge::Matchers,
        _ => ListMerge::Prepend,
    }
}

/// In the order of their merging. A file that is named twice counts where it is named last.
fn chosen_mixins(project: &Node, root: &Path, arguments: &[String]) -> Result<IndexMap<PathBuf, Node>> {
    let mut project = project.clone();
    project.rewrite(&|text| ruby::substitute(text, &[], root));
    let list = |key| project.at(&["mixins", key]).map(Node::items).unwrap_or_default();
    let folders =
        list("load_paths").iter().map(|folder| Ok(root.join(literal(folder)?))).collect::<Result<_>>();
    let unity = std::env::var_os("UNITY_DIR").map(|unity| Path::new(&unity).join("test/targets"));
    let folders: Vec<_> = [folders?, vec![root.to_owned()], Vec::from_iter(unity)].concat();
    let extension = project.at(&["extension", "yaml"]).map_or(Ok(".yml"), literal)?;
    let find = |name: &str, base: &Path| {
        let found =
            find_in(&folders, format!("{name}{extension}")).or_else(|| find_in([&base.to_owned()], name));
        found.ok_or_else(|| {
            Diagnostic::error(format!("cannot find the mixin `{name}`"))
                .with_help("give its path, or add its folder under `:mixins: :load_paths:`")
        })
    };

    let mut chosen = IndexMap::new();
    let mut add = |key: PathBuf, source: Source| {
        let mixin = read_yaml(&source)?;
        mixin.entries()?;
        chosen.shift_remove(&key);
        chosen.insert(key, mixin);
        Ok::<_, Diagnostic>(())
    };
    for name in list("enabled") {
        let path = find(literal(&name)?, root).map_err(|error| name.blame(error))?;
        add(identity(&path), Source::read(&path)?)?;
    }
    for path in mixins_of_variables() {
        add(identity(&path), Source::read(&path)?)?;
    }
    for argument in arguments {
        if let Some(yaml) = argument.strip_prefix('=') {
            add(argument.into(), Source::new("--mixin", yaml))?;
        } else {
            let path = find(argument.strip_prefix('@').unwrap_or(argument), Path::new(""))?;
            add(identity(&path), Source::read(&path)?)?;
        }
    }
    Ok(chosen)
}

/// `CEEDLING_MIXIN_1` and so on, by rising number.
fn mixins_of_variables() -> impl Iterator<Item = PathBuf> {
    let numbered = std::env::vars_os().filter(|(_, path)| !path.is_empty()).filter_map(|(name, path)| {
        let number = name.to_str()?.strip_prefix("CEEDLING_MIXIN_")?.parse::<u64>().ok()?;
        (number > 0).then(|| (number, tidy(Path::new(&path))))
    });
    BTreeMap::from_iter(numbered).into_values()
}
