//! Which functions some objects and libraries would take from elsewhere.

use std::path::PathBuf;

use object::read::archive::ArchiveFile;
use object::{BinaryFormat, Object, ObjectSymbol};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct References {
    /// Undefined, or defined weakly.
    symbols: FxHashSet<String>,
    /// Files whose symbols cannot be read, as under `-flto`.
    opaque: Vec<Vec<u8>>,
}

impl References {
    pub fn of(files: &[PathBuf]) -> Self {
        let mut references = Self::default();
        for bytes in files.iter().flat_map(std::fs::read) {
            match ArchiveFile::parse(&*bytes) {
                Ok(archive) => {
                    archive
                        .members()
                        .flatten()
                        .flat_map(|member| member.data(&*bytes))
                        .for_each(|object| references.add(object));
                }
                Err(_) => references.add(&bytes),
            }
        }
        references
    }

    fn add(&mut self, bytes: &[u8]) {
        let parsed = object::File::parse(bytes).ok();
        let Some(file) = parsed.filter(|file| file.symbol_by_name("__gnu_lto_slim").is_none()) else {
            return self.opaque.push(bytes.into());
        };
        let prefix = if file.format() == BinaryFormat::MachO { "_" } else { "" };
        let symbols = file.symbols().chain(file.dynamic_symbols());
        let names = symbols
            .filter(|symbol| symbol.is_undefined() || symbol.is_weak())
            .flat_map(|symbol| symbol.name());
        self.symbols.extend(names.filter_map(|name| name.strip_prefix(prefix)).map(String::from));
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
