//! Finds a module's files, and names files in `#include` lines.

use std::path::{Path, PathBuf};

use super::Request;
use crate::base::paths::is_same_file;

#[derive(Clone, Debug)]
pub struct ModuleFiles {
    pub header: Option<PathBuf>,
    pub source: Option<PathBuf>,
}

impl ModuleFiles {
    pub fn find(module: &str, request: &Request<'_>) -> Self {
        let source_name = format!("{module}{}", request.source_extension);
        let source = request.sources.iter().find_map(|place| {
            let path = if place.ends_with(&source_name) { place.clone() } else { place.join(&source_name) };
            // In a plain folder, module `test` must not find the test itself.
            (path.is_file() && !is_same_file(&path, request.test)).then_some(path)
        });
        let header_name = format!("{module}{}", request.header_extension);
        Self { header: request.options.compiler().include_path().search(&header_name), source }
    }
}

/// The operand by which a generated file includes `target`.
pub fn name_from_generated(target: &Path, written: Option<&str>, request: &Request<'_>) -> String {
    request.options.compiler().include_path().name_from(request.folder, target, written).to_string()
}
