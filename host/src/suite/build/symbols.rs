//! What an object defines, and what it needs.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use object::{
    Architecture, BinaryFormat, File, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind,
};

use crate::suite::plan::library::REPLACEMENT;

/// By their names in the user's C. All are empty for a format that we cannot read, and the linker has the last word.
#[derive(Debug, Default)]
pub struct Symbols {
    pub strong: HashSet<String>,
    pub weak: HashSet<String>,
    pub needed: HashSet<String>,
    /// Used if another object has them, and otherwise null.
    pub optional: HashSet<String>,
}

impl Symbols {
    pub fn read(path: &Path) -> Self {
        Self::of(&fs::read(path).unwrap_or_default())
    }

    pub fn of(object: &[u8]) -> Self {
        let mut symbols = Self::default();
        let Ok(file) = File::parse(object) else { return symbols };
        for symbol in file
            .symbols()
            .chain(file.dynamic_symbols())
            .filter(|symbol| symbol.is_global() || symbol.is_undefined())
        {
            let set = match (symbol.is_undefined(), symbol.is_weak()) {
                (true, true) => &mut symbols.optional,
                (true, false) => &mut symbols.needed,
                (false, true) => &mut symbols.weak,
                (false, false) => &mut symbols.strong,
            };
            set.extend(c_name(&file, &symbol).map(String::from));
        }
        symbols
    }

    pub fn defines(&self, name: &str) -> bool {
        self.strong.contains(name) || self.weak.contains(name)
    }
}

/// Whether an object calls one of its own functions, or takes its address, outside of that function.
pub fn uses_own_function(path: &Path, name: &str) -> bool {
    let bytes = fs::read(path).unwrap_or_default();
    let Ok(file) = File::parse(&*bytes) else { return false };
    let is_it = |symbol: &object::Symbol<'_, '_>| symbol.is_global() && c_name(&file, symbol) == Some(name);
    let Some(function) = file.symbols().find(is_it) else { return false };
    let body = function.address()..function.address() + function.size();
    let is_loaded = |kind| {
        matches!(
            kind,
            SectionKind::Text
                | SectionKind::Data
                | SectionKind::ReadOnlyData
                | SectionKind::ReadOnlyDataWithRel
        )
    };
    file.sections().filter(|section| is_loaded(section.kind())).any(|section| {
        section.relocations().any(|(offset, relocation)| {
            relocation.target() == RelocationTarget::Symbol(function.index())
                && !(function.section_index() == Some(section.index()) && body.contains(&offset))
        })
    })
}

pub fn c_name<'d>(file: &File<'d>, symbol: &object::Symbol<'d, '_>) -> Option<&'d str> {
    let has_underscore = file.format() == BinaryFormat::MachO
        || (file.format() == BinaryFormat::Coff && file.architecture() == Architecture::I386);
    let name = symbol.name().ok().filter(|name| !name.is_empty())?;
    let name = if has_underscore { name.strip_prefix('_').unwrap_or(name) } else { name };
    Some(name.strip_prefix(REPLACEMENT).unwrap_or(name))
}
