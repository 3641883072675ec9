//! What an object defines, and what it needs.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use object::{
    Architecture, BinaryFormat, File, Object, ObjectSection, ObjectSymbol, Relocation, RelocationKind,
    RelocationTarget, SectionKind,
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
    /// Those whose symbols have the prefix of a replacement for the C library.
    pub renamed: HashSet<String>,
    /// Declared `dllimport`, so that their calls go straight to a DLL.
    pub imported: HashSet<String>,
    /// For each weak definition that GNU's linker for Windows cannot find, a flag that leads it there.
    pub weak_link_flags: BTreeMap<String, String>,
    pub format: Option<BinaryFormat>,
}

impl Symbols {
    pub fn read(path: &Path) -> Self {
        Self::of(&fs::read(path).unwrap_or_default())
    }

    pub fn of(object: &[u8]) -> Self {
        let mut symbols = Self::default();
        let Ok(file) = File::parse(object) else { return symbols };
        symbols.format = Some(file.format());
        let weak_bodies = weak_bodies(&file);
        for symbol in file
            .symbols()
            .chain(file.dynamic_symbols())
            .filter(|symbol| symbol.is_global() || symbol.is_undefined())
        {
            let raw = symbol.name().unwrap_or_default();
            if let Some(imported) = raw.strip_prefix("__imp_").filter(|_| symbol.is_undefined()) {
                symbols.imported.extend(undecorated(&file, imported).map(String::from));
            }
            let Some(name) = c_name(&file, &symbol) else { continue };
            if raw.contains(REPLACEMENT) {
                symbols.renamed.insert(name.into());
            }
            let body = weak_bodies.get(raw);
            if let Some(body) = body.filter(|body| !body.starts_with(&format!(".weak.{raw}.default"))) {
                symbols.weak_link_flags.insert(name.into(), format!("-Wl,--defsym={raw}={body}"));
            }
            let is_weak_reference = file.format() == BinaryFormat::Coff && symbol.is_weak() && body.is_none();
            let set = match (symbol.is_undefined() || is_weak_reference, symbol.is_weak()) {
                (true, true) => &mut symbols.optional,
                (true, false) => &mut symbols.needed,
                (false, true) => &mut symbols.weak,
                (false, false) => &mut symbols.strong,
            };
            set.insert(name.into());
        }
        symbols
    }

    pub fn defines(&self, name: &str) -> bool {
        self.strong.contains(name) || self.weak.contains(name)
    }
}

/// In COFF, a weak `f` only refers to its body. gcc calls that `.weak.f.SUFFIX`, and clang `.weak.f.default.SUFFIX`.
fn weak_bodies<'d>(file: &File<'d>) -> BTreeMap<&'d str, &'d str> {
    let defined = file
        .symbols()
        .filter(|symbol| file.format() == BinaryFormat::Coff && symbol.section_index().is_some());
    let names = defined.filter_map(|symbol| symbol.name().ok());
    names.filter_map(|body| Some((body.strip_prefix(".weak.")?.split('.').next()?, body))).collect()
}

/// Whether an object calls one of its own functions, or takes its address, outside of that function.
///
/// COFF shows that only if each function has its own section.
pub fn uses_own_function(path: &Path, name: &str) -> bool {
    let bytes = fs::read(path).unwrap_or_default();
    let Ok(file) = File::parse(&*bytes) else { return false };
    let weak_bodies = weak_bodies(&file);
    let is_it = |symbol: &object::Symbol<'_, '_>| symbol.is_global() && c_name(&file, symbol) == Some(name);
    let Some(function) = file.symbols().find(is_it) else { return false };
    let weak_body =
        weak_bodies.get(function.name().unwrap_or_default()).and_then(|body| file.symbol_by_name(body));
    let home = weak_body.as_ref().unwrap_or(&function).section_index();
    let is_coff = file.format() == BinaryFormat::Coff;
    let body = if is_coff { 0..u64::MAX } else { function.address()..function.address() + function.size() };
    let is_use = |relocation: &Relocation, from: SectionKind| {
        let RelocationTarget::Symbol(target) = relocation.target() else { return false };
        // There gcc names the section instead. So do its tables for unwinding and for `switch`, but by an offset.
        let is_call_or_address = from == SectionKind::Text || relocation.kind() == RelocationKind::Absolute;
        let is_in_home = || file.symbol_by_index(target).is_ok_and(|symbol| symbol.section_index() == home);
        target == function.index() || (is_coff && is_call_or_address && is_in_home())
    };
    let is_loaded = |section: &object::Section<'_, '_>| {
        let kinds = [
            SectionKind::Text,
            SectionKind::Data,
            SectionKind::ReadOnlyData,
            SectionKind::ReadOnlyDataWithRel,
        ];
        kinds.contains(&section.kind()) && !section.name().is_ok_and(|name| name.starts_with(".debug"))
    };
    file.sections().filter(is_loaded).any(|section| {
        section.relocations().any(|(offset, relocation)| {
            is_use(&relocation, section.kind()) && !(home == Some(section.index()) && body.contains(&offset))
        })
    })
}

pub fn c_name<'d>(file: &File<'d>, symbol: &object::Symbol<'d, '_>) -> Option<&'d str> {
    undecorated(file, symbol.name().ok()?)
}

fn undecorated<'n>(file: &File<'_>, symbol: &'n str) -> Option<&'n str> {
    let is_32_bit_windows = file.format() == BinaryFormat::Coff && file.architecture() == Architecture::I386;
    let has_underscore = is_32_bit_windows || file.format() == BinaryFormat::MachO;
    let name = if has_underscore { symbol.strip_prefix('_').unwrap_or(symbol) } else { symbol };
    // A `__stdcall` function has the size of its arguments after an `@`.
    let name = name.split_once('@').filter(|_| is_32_bit_windows).map_or(name, |(name, _)| name);
    Some(name.strip_prefix(REPLACEMENT).unwrap_or(name)).filter(|name| !name.is_empty())
}

/// What the linker needs to find the weak definitions that no other replaces.
pub fn weak_link_flags(objects: &[&Symbols]) -> Vec<String> {
    let mut flags = BTreeMap::new();
    for (name, flag) in objects.iter().flat_map(|symbols| &symbols.weak_link_flags) {
        if !objects.iter().any(|symbols| symbols.strong.contains(name)) {
            flags.entry(name).or_insert(flag);
        }
    }
    flags.into_values().cloned().collect()
}
