//! Does once what every run would otherwise start with. Build systems run the generator for each header, so for a
//! small one that work would be half of the time.

mod link;
mod lua;
mod templates;

use std::env;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Cargo would not notice a file that is added to one of these.
const EMBEDDED: [&str; 7] =
    ["c_runtime", "plugins-builtin", "host/templates", "sdk/scaffold", "sdk/lua", "sdk/rust-src", "sdk/wit"];

fn main() -> Result<()> {
    for path in EMBEDDED.into_iter().chain([lua::PRELUDE]) {
        println!("cargo::rerun-if-changed={path}");
    }
    link::set_flags();
    let out = PathBuf::from(env::var("OUT_DIR")?);
    lua::write_bytecode(&out)?;
    templates::write_parsed(&out)
}

/// The stems and texts of the files in a folder that have this extension, in order.
fn read_all(folder: &str, extension: &str) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in Path::new(folder).read_dir()? {
        let path = entry?.path();
        if let Some(stem) = path.file_stem().filter(|_| path.extension().is_some_and(|it| it == extension)) {
            files.push((stem.display().to_string(), fs::read_to_string(&path)?));
        }
    }
    files.sort();
    Ok(files)
}
