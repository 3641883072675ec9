//! Which functions some objects and libraries would take from elsewhere.

use std::collections::HashSet;
use std::path::PathBuf;

use object::read::archive::ArchiveFile;

use super::symbols::Symbols;

#[derive(Default)]
pub struct References {
    /// Undefined, or defined weakly.
    symbols: HashSet<String>,
    /// Objects whose symbols cannot be read, as under `-flto`.
    opaque: Vec<Vec<u8>>,
}

impl References {
    pub fn of(files: &[PathBuf]) -> Self {
        let mut references = Self::default();
        for bytes in files.iter().flat_map(std::fs::read) {
            let Ok(archive) = ArchiveFile::parse(&*bytes) else {
                references.add(&bytes);
                continue;
            };
            for object in archive.members().flatten().flat_map(|member| member.data(&*bytes)) {
                references.add(object);
            }
        }
        references
    }

    fn add(&mut self, object: &[u8]) {
        let Symbols { strong, weak, needed, .. } = Symbols::of(object);
        if weak.is_empty() && needed.is_empty() && strong.iter().all(|name| name == "__gnu_lto_slim") {
            self.opaque.push(object.into());
        }
        self.symbols.extend(needed.into_iter().chain(weak));
    }

    /// Whether a function that one of the files defines is wanted by another.
    pub fn want(&self, function: &str) -> bool {
        let name = function.strip_prefix("__wrap_").unwrap_or(function);
        let mangled = format!("{}{name}", name.len());
        let mentions =
            |bytes: &&Vec<u8>| bytes.windows(name.len().max(1)).any(|text| text == name.as_bytes());
        self.symbols.contains(name)
            || self.symbols.iter().any(|symbol| symbol.starts_with("_Z") && symbol.contains(&mangled))
            || self.opaque.iter().filter(mentions).count() > 1
    }
}
