//! Finds a plugin by its name or path, and loads it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::Plugin;
use super::clause::Clause;
use super::contract::Manifest;
use super::lua::LuaPlugin;
use super::validate::check_manifest;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::paths::canonical;
use crate::config::PluginChoice;
use crate::mock::model::OutlinedClause;

static BUILTINS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/plugins-builtin");

const EXTENSIONS: [&str; 2] = ["lua", "wasm"];

/// The names and sources of the builtin plugins.
pub fn builtins() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILTINS
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".lua")?, file.contents_utf8()?)))
}

/// What each builtin plugin says of itself.
pub fn builtin_manifests() -> &'static [Manifest] {
    static MANIFESTS: LazyLock<Vec<Manifest>> = LazyLock::new(|| {
        let plugins = builtins().filter_map(|(name, source)| LuaPlugin::builtin(name, source).ok());
        plugins.map(|plugin| plugin.manifest().clone()).collect()
    });
    &MANIFESTS
}

/// The clauses of all builtin plugins, for where nothing says which are on.
pub fn builtin_clauses() -> &'static [OutlinedClause] {
    static CLAUSES: LazyLock<Vec<OutlinedClause>> = LazyLock::new(|| {
        builtin_manifests().iter().flat_map(|manifest| &manifest.clauses).map(Clause::outline).collect()
    });
    &CLAUSES
}

/// Every name that can be chosen, with these folders as `:plugin_paths`.
pub fn names(folders: &[PathBuf]) -> BTreeSet<String> {
    let mut names: BTreeSet<_> = builtins().map(|(name, _)| name.to_owned()).collect();
    for folder in folders {
        let stems = children(folder).filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        // A name with a dot, such as that of cmock.d.lua, would be taken for a path.
        names.extend(stems.filter(|name| !name.contains('.') && !files_named(folder, name).is_empty()));
    }
    names
}

pub fn load(choice: &PluginChoice, folders: &[PathBuf]) -> Result<Box<dyn Plugin>> {
    find_and_load(choice, folders).map_err(|error| match error.location {
        None => error.at(choice.location.clone()),
        Some(_) => error,
    })
}

fn find_and_load(choice: &PluginChoice, folders: &[PathBuf]) -> Result<Box<dyn Plugin>> {
    let name = &choice.name;
    if let Some(path) = &choice.path {
        return load_file(&if path.is_dir() { file_in(path)? } else { path.clone() });
    }
    let Some(files) = folders.iter().map(|folder| files_named(folder, name)).find(|files| !files.is_empty())
    else {
        let (name, source) = builtins().find(|(own, _)| own == name).ok_or_else(|| unknown(name, folders))?;
        return Ok(Box::new(LuaPlugin::builtin(name, source)?));
    };
    let path = only(files)?;
    let plugin = load_file(&path)?;
    let stated = &plugin.manifest().name;
    if stated != name {
        let message =
            format!("{} should be the plugin `{name}`, but calls itself `{stated}`", path.display());
        return Err(Diagnostic::error(message).with_help("give the file and the plugin the same name"));
    }
    Ok(plugin)
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// `NAME.lua` and `NAME.wasm`, in the folder itself or in its folder `NAME`.
fn files_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    let files = |place: PathBuf| EXTENSIONS.map(|extension| place.join(format!("{name}.{extension}")));
    [folder.to_owned(), folder.join(name)].into_iter().flat_map(files).filter(|path| path.is_file()).collect()
}

/// The files in a folder that could be plugins.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_plugin = |path: &PathBuf| {
        path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
            && path.file_stem().is_some_and(|stem| !stem.to_string_lossy().contains('.'))
    };
    let mut files: Vec<_> = children(folder).filter(is_plugin).collect();
    files.sort();
    files
}

/// The plugin in a folder of its own: the file that is named after the folder, or else the only one.
pub fn file_in(folder: &Path) -> Result<PathBuf> {
    let mut files = files_in(folder);
    let whole = canonical(folder).map_err(|cause| Diagnostic::io("read", folder, &cause))?;
    let is_namesake = |path: &PathBuf| path.file_stem() == whole.file_name();
    if files.iter().any(is_namesake) {
        files.retain(is_namesake);
    }
    if files.is_empty() {
        return Err(Diagnostic::error(format!("{} holds no .lua or .wasm file", folder.display()))
            .with_help("a plugin in Rust has to be built first, which `cmock-host plugin test` does"));
    }
    only(files)
}

fn only(mut files: Vec<PathBuf>) -> Result<PathBuf> {
    if let [one, other, ..] = &files[..] {
        let message = format!("both {} and {} could be the plugin", one.display(), other.display());
        return Err(Diagnostic::error(message).with_help("name one by its path, or remove the other"));
    }
    Ok(files.remove(0))
}

fn load_file(path: &Path) -> Result<Box<dyn Plugin>> {
    let load = || -> Result<Box<dyn Plugin>> {
        let plugin: Box<dyn Plugin> = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "lua" => Box::new(LuaPlugin::from_file(path)?),
            Some(extension) if extension == "wasm" => load_component(path)?,
            _ => {
                return Err(Diagnostic::error("it is no .lua file, .wasm file or folder")
                    .with_help("a plugin is written in Lua, or compiled to a WebAssembly component"));
            }
        };
        check_manifest(plugin.manifest()).map(|()| plugin)
    };
    load().map_err(|cause| Diagnostic {
        message: format!("cannot load the plugin {}: {}", path.display(), cause.message),
        ..cause
    })
}

#[cfg(feature = "wasm")]
fn load_component(path: &Path) -> Result<Box<dyn Plugin>> {
    Ok(Box::new(super::wasm::WasmPlugin::from_file(path)?))
}

#[cfg(not(feature = "wasm"))]
fn load_component(_: &Path) -> Result<Box<dyn Plugin>> {
    Err(Diagnostic::error("this cmock-host was built without the `wasm` feature")
        .with_help("install it again without `--no-default-features`"))
}

pub(crate) fn unknown(name: &str, folders: &[PathBuf]) -> Diagnostic {
    const SHOWN: usize = 3;
    let mut others = names(folders);
    let mut close = Vec::new();
    while let Some(next) = nearest(name, others.iter().map(String::as_str)).filter(|_| close.len() < SHOWN) {
        let next = next.to_owned();
        others.remove(&next);
        close.push(format!("`{next}`"));
    }
    let mut help = match &close[..] {
        [] => format!("the plugins are {}", Vec::from_iter(others).join(", ")),
        _ => format!("did you mean {}?", close.join(" or ")),
    };
    for folder in folders {
        if !folder.is_dir() {
            help += &format!("\nthe plugin path {} is no folder", folder.display());
        } else if folder.join(name).is_dir() {
            help += &format!("\n{} holds no {name}.lua or {name}.wasm", folder.join(name).display());
        }
    }
    if !files_named(Path::new(""), name).is_empty() {
        help = "it is in the working folder: add `--plugin-path .`, or give its path".into();
    }
    Diagnostic::error(format!("there is no plugin `{name}`")).with_help(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_builtin_meets_the_rules_for_users_plugins() {
        for (name, source) in builtins() {
            let plugin = LuaPlugin::builtin(name, source).unwrap();
            assert_eq!(plugin.manifest().name, name);
            check_manifest(plugin.manifest()).unwrap();
        }
    }
}
