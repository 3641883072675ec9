//! Finds a plugin by its name or path, and loads it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::Plugin;
use super::contract::API_VERSION;
use super::lua::LuaPlugin;
use crate::config::PluginChoice;
use crate::diagnostic::{Diagnostic, Result};

static BUILTINS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/plugins-builtin");

/// Which plugin each value of `:syntax` switches on.
#[derive(Deserialize)]
pub struct SyntaxPlugins {
    pub legacy: String,
    pub fluent: String,
}

pub static SYNTAX_PLUGINS: LazyLock<SyntaxPlugins> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../plugins-builtin/syntaxes.json"))
        .expect("a test reads this file")
});

/// The names and sources of the builtin plugins.
pub fn builtins() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILTINS
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".lua")?, file.contents_utf8()?)))
}

pub fn load(choice: &PluginChoice, folders: &[PathBuf]) -> Result<Box<dyn Plugin>> {
    let in_folder =
        |folder: &PathBuf| Some(folder.join(format!("{}.lua", choice.name))).filter(|path| path.is_file());
    let plugin: Box<dyn Plugin> = match choice.path.clone().or_else(|| folders.iter().find_map(in_folder)) {
        Some(path) => load_file(&path)?,
        None => {
            let (name, source) =
                builtins().find(|(name, _)| *name == choice.name).ok_or_else(|| unknown(choice))?;
            Box::new(LuaPlugin::builtin(name, source)?)
        }
    };
    let manifest = plugin.manifest();
    if manifest.api_version != API_VERSION {
        let older = if manifest.api_version < API_VERSION { "the plugin" } else { "cmock-host" };
        let (name, theirs) = (&manifest.name, manifest.api_version);
        let message =
            format!("plugin `{name}` is for API version {theirs}, and this is version {API_VERSION}");
        return Err(Diagnostic::error(message)
            .at(choice.location.clone())
            .with_help(format!("upgrade {older}")));
    }
    Ok(plugin)
}

fn load_file(path: &Path) -> Result<Box<dyn Plugin>> {
    Ok(Box::new(LuaPlugin::from_file(path)?))
}

fn unknown(choice: &PluginChoice) -> Diagnostic {
    let names: Vec<_> = builtins().map(|(name, _)| name).collect();
    Diagnostic::error(format!("there is no plugin `{}`", choice.name))
        .at(choice.location.clone())
        .with_help(format!("the builtin ones are {}", names.join(", ")))
        .suggesting(&choice.name, names)
}
