//! Finds a module's files, and names files in `#include` lines.

use std::path::{Path, PathBuf};

use super::Request;
use crate::paths::{first_in, folder_of, lead_to_one_file, resolved};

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
        Self { header: search(&format!("{module}{}", request.header_extension), request), source }
    }
}

/// The first file of that name on the include paths.
fn search(name: &str, request: &Request<'_>) -> Option<PathBuf> {
    first_in(request.options.compiler.include_folders(), name)
}

/// Names are compared first, as most differ and the disk need not be asked.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name() && (one == other || lead_to_one_file(one, other))
}

/// A path as the operand of `#include`, which knows no escapes.
pub fn include_name(path: &Path) -> String {
    format!("\"{}\"", path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

/// The operand by which a generated file includes `target`: a short name if the include paths lead there.
pub fn include_name_from_generated(target: &Path, written: &str, request: &Request<'_>) -> String {
    let file_name = target.file_name().unwrap_or_default().to_string_lossy();
    let leads_there = |name: &&str| search(name, request).is_some_and(|found| is_same_file(&found, target));
    if let Some(name) = [written, &file_name].into_iter().find(leads_there) {
        return include_name(Path::new(name));
    }
    let target = resolved(folder_of(target)).join(&*file_name);
    include_name(&pathdiff::diff_paths(&target, resolved(request.folder)).unwrap_or(target))
}
