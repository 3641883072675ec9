//! The folder of a new plugin. It has its own copy of the SDK, so it needs nothing but this binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::mock::plugin::catalogue::builtins;
use crate::mock::plugin::check_plugin_name;

static COMMON: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sdk/scaffold/common");
static LUA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sdk/scaffold/lua");
static RUST: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sdk/scaffold/rust");
static LUA_SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sdk/lua");
static RUST_SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sdk/rust-src");
static WIT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/sdk/wit");

/// Stands for the plugin's name in the scaffold's files and their names.
const PLACEHOLDER: &str = "my_plugin";

/// Ends the name of a file that cargo or git would otherwise act on in this repository.
const DISGUISE: &str = ".in";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Lua,
    Rust,
}

/// The files of a working clause plugin that is named after its folder.
pub fn scaffold(folder: &Path, language: Language) -> Result<Files> {
    let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy();
    check_plugin_name(&name)?;
    if builtins().any(|(builtin, _)| builtin == name) {
        return Err(Diagnostic::error(format!("`{name}` is a builtin plugin")).with_help(format!(
            "choose another name, or start from it with `cmock-host plugin export {name} DIR`"
        )));
    }
    if folder.read_dir().map_or(folder.exists(), |mut entries| entries.next().is_some()) {
        return Err(Diagnostic::error(format!("{} already exists", folder.display()))
            .with_help("it was left as it is; choose another name"));
    }
    let parts: &[(&str, &Dir<'_>)] = match language {
        Language::Lua => &[("", &COMMON), ("", &LUA), ("sdk", &LUA_SDK)],
        Language::Rust => &[("", &COMMON), ("", &RUST), ("sdk/rust-src", &RUST_SDK), ("sdk/wit", &WIT)],
    };
    let mut files = Files::default();
    for (place, part) in parts {
        add_all(&mut files, &folder.join(place), part, &name)?;
    }
    Ok(files)
}

fn add_all(files: &mut Files, folder: &Path, part: &Dir<'_>, name: &str) -> Result<()> {
    for file in part.files() {
        let path = file.path().to_string_lossy();
        let path = path.strip_suffix(DISGUISE).unwrap_or(&path).replace(PLACEHOLDER, name);
        files.add(folder.join(path), String::from_utf8_lossy(file.contents()).replace(PLACEHOLDER, name))?;
    }
    part.dirs().try_for_each(|inner| add_all(files, folder, inner, name))
}
